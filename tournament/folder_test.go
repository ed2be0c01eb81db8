package tournament_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
}

// checkFolder wants each game once, with a replay that agrees with it.
func checkFolder(t *testing.T, dir string, games int) {
	t.Helper()
	ids := map[string]bool{}
	for game, err := range must(tournament.Open(dir)).Games() {
		ids[must(game, err).ID] = true
		r := must(replay.Read(bytes.NewReader(must(os.ReadFile(rundir.ReplayPath(dir, game.ID))))))
		if r.Result.Hash != game.Hash || r.Seed != game.Seed {
			t.Errorf("game %s has another game's replay", game.ID)
		}
	}
	if lines := bytes.Count(must(os.ReadFile(filepath.Join(dir, "games.jsonl"))), []byte("\n")); lines != games || len(ids) != games {
		t.Errorf("%d lines hold %d games, want %d", lines, len(ids), games)
	}
}

func TestResumeAfterACutAnywhere(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	want, _ := run(t, newTournament(dir))
	path := filepath.Join(dir, "games.jsonl")
	whole := must(os.ReadFile(path))
	for cut := len(whole); cut >= 0; cut -= 1 + (len(whole)-cut)/2 {
		write(t, path, whole[:cut])
		kept := bytes.Count(whole[:cut], []byte("\n"))
		if games := must(tournament.Open(dir)).Results().Games; games != kept {
			t.Errorf("cut at %d, the folder shows %d games, want %d", cut, games, kept)
		}
		got, played := run(t, newTournament(dir))
		if checkSame(t, want, got); played != 24-kept {
			t.Errorf("cut at %d, %d games were played, want %d", cut, played, 24-kept)
		}
		checkFolder(t, dir, 24)
	}

	// Before any game, the maps may be torn too.
	write(t, path, nil)
	write(t, filepath.Join(dir, "maps.jsonl"), must(os.ReadFile(filepath.Join(dir, "maps.jsonl")))[:900])
	run(t, newTournament(dir))
	checkSame(t, want, must(tournament.Open(dir)).Results())
}

func TestCancelledRunKeepsItsGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tour := newTournament(t.TempDir())
	tour.OnProgress = func(p tournament.Progress) {
		if p.Done == 5 {
			cancel()
		}
	}
	tour.Jobs = 2
	results, err := tour.Run(ctx)
	if !errors.Is(err, context.Canceled) || results.Games < 5 || results.Games > 6 {
		t.Fatalf("got %d games and error %v", results.Games, err)
	}
	checkFolder(t, tour.Dir, results.Games)
}

func TestAdditionsPlayOnlyWhatIsMissing(t *testing.T) {
	tour := newTournament(t.TempDir())
	run(t, tour)
	for _, step := range []struct {
		name   string
		change func()
		games  int
	}{
		{"a late bot", func() { tour.Bots = append(tour.Bots, gambler("d")) }, 24},
		{"another map", func() { tour.Maps = maps.Random(0, 5) }, 12},
		{"a renamed bot", func() { tour.Bots[0].Name, tour.Bots[0].Digest = "ada", "a" }, 0},
		{"a copy of a bot", func() { tour.Bots = append([]tournament.Bot{tour.Bots[0]}, tour.Bots...); tour.Bots[0].Name = "copy" }, 40},
		{"renamed and repeated maps", func() {
			all := slices.Collect(tour.Maps)
			all[0].Name, all[1].Name = all[1].Name, all[0].Name
			tour.Maps = slices.Values(append(all, all...))
		}, 0},
	} {
		step.change()
		got, played := run(t, tour)
		if played != step.games {
			t.Errorf("%s took %d games, want %d", step.name, played, step.games)
		}
		checkSame(t, got, must(tournament.Open(tour.Dir)).Results())
	}
	checkFolder(t, tour.Dir, 100)
}

func TestChangesAreRefusedAndLeaveTheFolderAlone(t *testing.T) {
	dir := t.TempDir()
	run(t, newTournament(dir))
	contents := func() (all string) {
		for _, name := range []string{"manifest.json", "maps.jsonl", "games.jsonl"} {
			all += string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return all
	}
	before := contents()
	for want, change := range map[string]func(*tournament.Tournament){
		`the bot "b" has changed`:                   func(t *tournament.Tournament) { t.Bots[1].Digest = "v2" },
		"the number of turns was 20 and is now 21":  func(t *tournament.Tournament) { t.Rules.Turns++ },
		"strict was false and is now true":          func(t *tournament.Tournament) { t.Rules.Strict = true },
		"the seed was 5 and is now 6":               func(t *tournament.Tournament) { t.Seed++ },
		`the turn time of "c" was 0s and is now 1s`: func(t *tournament.Tournament) { t.Bots[2].TurnTime = time.Second },
		`the map "seed:1000002" has changed`: func(t *tournament.Tournament) {
			all := slices.Collect(t.Maps)
			all[2].Start.Planets[0].Ships++
			t.Maps = slices.Values(all)
		},
	} {
		tour := newTournament(dir)
		change(tour)
		_, err := tour.Run(t.Context())
		if _, ok := errors.AsType[*tournament.ChangeError](err); !ok || !strings.Contains(err.Error(), want) || contents() != before {
			t.Errorf("got error %v, want %s and no change", err, want)
		}
	}
}

func TestASecondRunnerIsRefused(t *testing.T) {
	tour, refusals := newTournament(t.TempDir()), 0
	tour.OnProgress = func(tournament.Progress) {
		_, runErr := newTournament(tour.Dir).Run(t.Context())
		_, mendErr := tournament.Mend(t.Context(), tour.Dir, nil)
		if strings.Count(fmt.Sprint(runErr, mendErr), "in use") == 2 {
			refusals++
		}
	}
	if run(t, tour); refusals != 25 {
		t.Errorf("others were refused %d times, want before the 24 games and after each", refusals)
	}
}

func TestAFolderCanBeReadWhileBotsAndMapsAreAdded(t *testing.T) {
	tour := newTournament(t.TempDir())
	tour.Maps, tour.Rules.Turns, tour.NoReplays = maps.Random(0, 100), 1, true
	run(t, tour)
	added := false
	addOnce := func(string, int) {
		if !added {
			tour.Bots, tour.Maps = append(tour.Bots, gambler("late")), maps.Random(0, 101)
			run(t, tour)
			added = true
		}
	}
	folder := must(tournament.NewFolder(tour.Dir))
	folder.OnStep = addOnce
	if _, err := folder.Update(t.Context()); err != nil || !added {
		t.Fatalf("got error %v; the run added to it: %t", err, added)
	}
	games := 0
	for game, err := range folder.Games() {
		must(game, err)
		games++
	}
	if games != 600 || folder.Results().Games != 600 {
		t.Errorf("it lists %d games and counts %d, want the 600 from when it was opened", games, folder.Results().Games)
	}
}

// A power cut leaves the mark, and may leave the files after it empty or full of zeros.
func TestAPowerCutCostsOnlyUnsyncedGames(t *testing.T) {
	for name, damage := range map[string]func(dir string, lines [][]byte){
		"an empty replay": func(dir string, lines [][]byte) { write(t, rundir.ReplayPath(dir, idOn(lines[21])), nil) },
		"a lost replay":   func(dir string, lines [][]byte) { os.Remove(rundir.ReplayPath(dir, idOn(lines[21]))) },
		"zeros in a line": func(_ string, lines [][]byte) { clear(lines[21][:50]) },
	} {
		tour := newTournament(t.TempDir())
		markPath, marked := filepath.Join(tour.Dir, "unsynced.json"), false
		tour.OnProgress = func(tournament.Progress) {
			marked = bytes.Contains(must(os.ReadFile(markPath)), []byte(`"replays": true`))
		}
		want, _ := run(t, tour)
		if _, err := os.Stat(markPath); !marked || err == nil {
			t.Fatalf("the mark was there during the run: %t, and after it: %t", marked, err == nil)
		}
		editLines(t, tour.Dir, "games.jsonl", func(lines [][]byte) {
			write(t, markPath, fmt.Appendf(nil, `{"from_byte": %d, "replays": true}`, len(bytes.Join(lines[:20], nil))))
			damage(tour.Dir, lines)
		})
		got, played := run(t, newTournament(tour.Dir))
		if checkSame(t, want, got); played != 3 {
			t.Errorf("after %s, %d games were played, want the last 3", name, played)
		}
		checkFolder(t, tour.Dir, 24)
	}
}

func TestTheMarkMovesPastSyncedGamesWhileNoGameEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tour, checked := newTournament(t.TempDir()), 0
		tour.Jobs, tour.Maps = 1, maps.Random(0, 1)
		tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			time.Sleep(1500 * time.Millisecond)
			length := len(must(os.ReadFile(filepath.Join(tour.Dir, "games.jsonl"))))
			if bytes.Contains(must(os.ReadFile(filepath.Join(tour.Dir, "unsynced.json"))), fmt.Appendf(nil, ": %d,", length)) {
				checked++
			}
			return tournament.Local{}.Execute(ctx, job)
		})
		if must(tour.Run(t.Context())); checked != 6 {
			t.Errorf("the mark was up to date before %d games of 6", checked)
		}
	})
}

func TestDamagedFoldersAreExplained(t *testing.T) {
	for _, test := range []struct{ file, old, with, want string }{
		{"manifest.json", `"version": 1`, `"version": 1000`, "upgrade planetwars"},
		{"manifest.json", `planetwars-tournament`, `extension`, "not the manifest of a tournament"},
		{"manifest.json", `}`, ``, "damaged"},
		{"maps.jsonl", `P `, `P 1`, "maps.jsonl:1: the map does not match"},
		{"games.jsonl", "\n", "\n\x00\x00", "games.jsonl:2: invalid character"},
		{"games.jsonl", `"round":1`, `"round":2`, "games.jsonl:1: not a game of this tournament"},
		{"games.jsonl", `"winner":`, `"winnes":`, "games.jsonl:1: the game has no winner"},
		{"games.jsonl", `"winner":`, `"winner":3`, "games.jsonl:1: winner"},
	} {
		dir := t.TempDir()
		run(t, newTournament(dir))
		path := filepath.Join(dir, test.file)
		write(t, path, bytes.Replace(must(os.ReadFile(path)), []byte(test.old), []byte(test.with), 1))
		if _, err := newTournament(dir).Run(t.Context()); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got error %v, want %s", err, test.want)
		}
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "thesis.tex"), nil)
	if _, err := newTournament(dir).Run(t.Context()); err == nil || len(must(os.ReadDir(dir))) != 1 {
		t.Errorf("a foreign folder was used, with error %v", err)
	}
}

// testdata/v1 is a folder of format version 1. It must never change.
func TestVersion1OpensWholeAndResumes(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	checkFolder(t, dir, 6)
	tour := newTournament("")
	tour.Maps, tour.Absent = maps.Random(0, 1), []rundir.Absence{{Name: "d", Cause: "it does not build"}}
	want, _ := run(t, tour)
	folder := must(tournament.Open(dir))
	checkSame(t, want, folder.Results())
	for m, err := range folder.Maps() {
		if !must(m, err).Start.Equal(maps.Generate(1_000_000).Start) {
			t.Errorf("the stored map %s is not the one played", m.Name)
		}
	}
	if _, played := run(t, newTournament(dir)); played != 18 {
		t.Errorf("resuming played %d games, want 18", played)
	}
}
