package tournament_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func editLines(t *testing.T, dir, name string, edit func(lines [][]byte)) {
	t.Helper()
	lines := slices.Collect(bytes.Lines(must(os.ReadFile(filepath.Join(dir, name)))))
	edit(lines)
	write(t, filepath.Join(dir, name), bytes.Join(lines, nil))
}

func idOn(line []byte) string { return string(line[len(`{"id":"`):][:16]) }

func TestMendLosesNothingSound(t *testing.T) {
	t.Parallel()
	zeroed := func(lines [][]byte) { clear(lines[2][30:60]) }
	for name, test := range map[string]struct {
		file      string
		damage    func(lines [][]byte)
		noReplays bool
		want      tournament.Repair
	}{
		"nothing":                 {"games.jsonl", func([][]byte) {}, false, tournament.Repair{Games: 48}},
		"a map":                   {"maps.jsonl", zeroed, false, tournament.Repair{DamagedLines: 1, RestoredMaps: 1, Games: 48}},
		"a map, without replays":  {"maps.jsonl", zeroed, true, tournament.Repair{DamagedLines: 1, Games: 48}},
		"a game":                  {"games.jsonl", zeroed, false, tournament.Repair{DamagedLines: 1, RestoredGames: 1, Games: 48}},
		"a game, without replays": {"games.jsonl", zeroed, true, tournament.Repair{DamagedLines: 1, Games: 47}},
		"a newline": {"games.jsonl", func(lines [][]byte) { lines[5][len(lines[5])-1] = 0 }, true,
			tournament.Repair{DamagedLines: 1, Games: 48}},
		"a count that still reads": {"games.jsonl", func(lines [][]byte) { lines[5] = bytes.Replace(lines[5], []byte(`"turns":`), []byte(`"turns":1`), 1) }, false,
			tournament.Repair{DamagedLines: 1, RestoredGames: 1, Games: 48}},
		"a winner": {"games.jsonl", func(lines [][]byte) { lines[5][bytes.Index(lines[5], []byte(`"winner":`))+9] ^= 3 }, true,
			tournament.Repair{DamagedLines: 1, Games: 47}},
		"every game": {"games.jsonl", func(lines [][]byte) { clear(lines) }, false, tournament.Repair{RestoredGames: 48, Games: 48}},
	} {
		t.Run(name, func(t *testing.T) {
			tour := newTournament(t.TempDir())
			tour.Rounds, tour.NoReplays = 2, test.noReplays
			run(t, tour)
			tour.Bots[0].Name, tour.Bots[0].Digest = "renamed", "a"
			want, _ := run(t, tour)
			editLines(t, tour.Dir, test.file, test.damage)
			damaged := must(os.ReadFile(filepath.Join(tour.Dir, test.file)))

			got := must(tournament.Mend(t.Context(), tour.Dir, nil))
			if test.want.DamagedLines > 0 {
				test.want.KeptIn = filepath.Join(tour.Dir, "damaged.txt")
				if kept := must(os.ReadFile(test.want.KeptIn)); len(kept) < 100 || !bytes.Contains(damaged, kept) {
					t.Errorf("the line that was kept is %q", kept)
				}
			}
			if diff := cmp.Diff(&test.want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			results, played := run(t, tour)
			if checkSame(t, want, results); played != 48-test.want.Games {
				t.Errorf("the next run played %d games", played)
			}
			maps := 0
			for range must(tournament.Open(tour.Dir)).Maps() {
				maps++
			}
			if maps != 4 {
				t.Errorf("the folder has %d maps again, want 4", maps)
			}
		})
	}
}

func TestADamagedReplayIsNamedAndItsResultKept(t *testing.T) {
	tour := newTournament(t.TempDir())
	run(t, tour)
	path := rundir.ReplayPath(tour.Dir, idOn(must(os.ReadFile(filepath.Join(tour.Dir, "games.jsonl")))))
	write(t, path, nil)
	if diff := cmp.Diff(&tournament.Repair{DamagedReplays: []string{path}, Games: 24}, must(tournament.Mend(t.Context(), tour.Dir, nil))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	editLines(t, tour.Dir, "games.jsonl", func(lines [][]byte) { lines[3][0] = 'x' })
	if _, err := tournament.Open(tour.Dir); !errors.Is(err, tournament.ErrDamaged) {
		t.Errorf("got error %v", err)
	}
}
