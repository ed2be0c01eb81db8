package tournament_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func verify(t *testing.T, dir string) *tournament.Verification {
	t.Helper()
	return must(must(tournament.NewFolder(dir)).Verify(t.Context(), nil))
}

// sampleFolder returns a copy of the first release's folder of 6 games, and the paths of the
// replays of its first two.
func sampleFolder(t *testing.T) (dir, first, second string) {
	t.Helper()
	dir = t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	return dir, rundir.ReplayPath(dir, "e620de6d8fd02c2c"), rundir.ReplayPath(dir, "61cef515d7c0ec22")
}

func replaceIn(t *testing.T, path, old, replacement string) {
	t.Helper()
	text := string(must(os.ReadFile(path)))
	if !strings.Contains(text, old) {
		t.Fatalf("%s lacks %q", path, old)
	}
	write(t, path, []byte(strings.Replace(text, old, replacement, 1)))
}

func expectProblem(t *testing.T, v *tournament.Verification, want string) {
	t.Helper()
	if all := errors.Join(v.Problems...); all == nil || !strings.Contains(all.Error(), want) {
		t.Errorf("the problems are %v, want %q", all, want)
	}
}

func TestVerifyPassesWhatRunsWrite(t *testing.T) {
	tour := newTournament(t.TempDir())
	tour.Bots = append(tour.Bots, fixed("<cheat é>", engine.Order{Source: -1}))
	tour.Bots[1].TurnTime, tour.Rules.TimeMargin = time.Nanosecond, time.Hour // so its turns are forgiven
	run(t, tour)
	tour.Bots[0].Name, tour.Bots[0].Digest = "renamed", "a"
	run(t, tour)
	for dir, games := range map[string]int{tour.Dir: 48, "testdata/v1": 6} {
		if diff := cmp.Diff(&tournament.Verification{Games: games, Sound: games}, verify(t, dir)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", dir, diff)
		}
	}
}

func TestVerifyCatchesAnEditToAnyFieldOfARow(t *testing.T) {
	edits := map[string]any{
		"id": "0000000000000000", "map": "other", "bots": []string{"b", "a"}, "winner": 2, "reason": "elimination", "turns": 19,
		"ships": []int{227, 160}, "faults": []replay.Fault{{Player: 2}}, "warnings": []int{0, 0}, "hash": "0000000000000000",
		"seed": 1, "round": 2, "map_id": "0000000000000000", "bot_ids": []string{"c4561e31d44f8883", "b0e8de8d4e6b1207"},
		"think_total_ms": []int{1, 1}, "think_max_ms": []int{1, 1}, "think_max_later_ms": []int{1, 1}, "forgiven": []int{1, 0},
	}
	var fields map[string]any
	full := rundir.Game{ThinkMaxLater: [2]float64{1}, Forgiven: [2]int{1}}
	if err := json.Unmarshal(must(json.Marshal(full)), &fields); err != nil {
		t.Fatal(err)
	}
	for field := range fields {
		t.Run(field, func(t *testing.T) {
			if edits[field] == nil {
				t.Fatal("the test has no edit for it")
			}
			dir, _, _ := sampleFolder(t)
			editLines(t, dir, "games.jsonl", func(lines [][]byte) {
				var row map[string]any
				if err := json.Unmarshal(lines[0], &row); err != nil {
					t.Fatal(err)
				}
				row[field] = edits[field]
				lines[0] = append(must(json.Marshal(row)), '\n')
			})
			v, want := verify(t, dir), " "+field+" "
			if slices.Contains([]string{"id", "round", "map_id", "bot_ids"}, field) {
				want = "games.jsonl:1: not a game of this tournament"
			} else if slices.Contains([]string{"winner", "reason", "faults"}, field) {
				want = "games.jsonl:1: the result contradicts itself"
			}
			expectProblem(t, v, want)
			if v.Sound != 5 {
				t.Errorf("%d games are sound, want 5", v.Sound)
			}
		})
	}
}

func TestVerifyCatchesDamageToFiles(t *testing.T) {
	rewrite := func(t *testing.T, path string, edit func(*replay.Replay)) {
		r := must(replay.Read(bytes.NewReader(must(os.ReadFile(path)))))
		edit(r)
		var file bytes.Buffer
		if err := r.Write(&file); err != nil {
			t.Fatal(err)
		}
		write(t, path, file.Bytes())
	}
	for want, damage := range map[string]func(t *testing.T, dir, first, second string){
		"the replay of another game": func(t *testing.T, _, first, second string) { write(t, first, must(os.ReadFile(second))) },
		"cut short":                  func(t *testing.T, _, first, _ string) { write(t, first, must(os.ReadFile(first))[:300]) },
		"corrupt": func(t *testing.T, _, first, _ string) {
			rewrite(t, first, func(r *replay.Replay) { r.Result.Winner = 2 })
		},
		`bots ["a","b"] where the replay has ["c","b"]`: func(t *testing.T, _, first, _ string) {
			rewrite(t, first, func(r *replay.Replay) { r.Result.Bots[0] = "c" })
		},
		"on another map": func(t *testing.T, _, first, _ string) {
			other := newTournament(t.TempDir())
			other.Maps = maps.Random(9, 1)
			other.OnReplay = func(_ *rundir.Game, r *replay.Replay) error {
				rewrite(t, first, func(stored *replay.Replay) { stored.Start, stored.Turns, stored.Result = r.Start, r.Turns, r.Result })
				return nil
			}
			other.Jobs = 1
			run(t, other)
		},
		"not played under the rules": func(t *testing.T, dir, _, _ string) {
			replaceIn(t, filepath.Join(dir, "manifest.json"), `"strict": false`, `"strict": true`)
		},
		"not played with the seed": func(t *testing.T, dir, _, _ string) {
			replaceIn(t, filepath.Join(dir, "manifest.json"), `"seed": 5`, `"seed": 6`)
		},
		"has no sound row": func(t *testing.T, dir, _, _ string) {
			editLines(t, dir, "games.jsonl", func(lines [][]byte) { lines[0] = lines[1] })
		},
		"maps.jsonl:1: the map does not match": func(t *testing.T, dir, _, _ string) {
			replaceIn(t, filepath.Join(dir, "maps.jsonl"), "P ", "P 1")
		},
		"lacks the map": func(t *testing.T, dir, _, _ string) { write(t, filepath.Join(dir, "maps.jsonl"), nil) },
	} {
		t.Run(want, func(t *testing.T) {
			dir, first, second := sampleFolder(t)
			damage(t, dir, first, second)
			expectProblem(t, verify(t, dir), want)
		})
	}
}

func TestVerifyListsMissingReplays(t *testing.T) {
	want := &tournament.Verification{Games: 7, Sound: 4, Missing: []string{"20409041436df236", "c9b3c3c800a70162", "0391e1a317adc91a"}}
	if diff := cmp.Diff(want, verify(t, "league/testdata/v2")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestVerifyFindsNothingWrongWithARunInProgress(t *testing.T) {
	tour := newTournament(t.TempDir())
	tour.Jobs = 4
	var early *tournament.Folder
	tour.OnProgress = func(p tournament.Progress) {
		if p.Done == 5 {
			early = must(tournament.NewFolder(tour.Dir))
		}
		v := verify(t, tour.Dir)
		if diff := cmp.Diff(&tournament.Verification{Games: p.Done, Sound: p.Done, Unplayed: p.Total - p.Done}, v); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
	run(t, tour)
	if v := must(early.Verify(t.Context(), nil)); v.Sound != 5 || v.Problems != nil {
		t.Errorf("a folder that was opened after 5 games gives %+v", v)
	}
}

func TestATuningsPartsAreOneBotWithValues(t *testing.T) {
	a := must(tournament.NewFolder("tune/testdata/v3"))
	if len(a.Bots()) != 2 || a.Bots()[0].Name != "basicbot --dist-factor {d}" || a.Bots()[1].Name != "basicbot" {
		t.Errorf("the bots are %+v", a.Bots())
	}
	for g := range a.Rows() {
		want := [2]tournament.Seat{{Bot: 1}, {Bot: 0, Params: referee.Params{"d": 20}}}
		if diff := cmp.Diff(want, must(a.Seats(g))); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
		g.Bots[1] = "basicbot (d=twenty)"
		if _, err := a.Seats(g); !errors.Is(err, tournament.ErrDamaged) {
			t.Errorf("a name without values gives the error %v", err)
		}
		break
	}
}
