package tournament_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// abandon begins a run, and stops it before its first game.
func abandon(t *testing.T, tour *tournament.Tournament) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tour.OnProgress = func(tournament.Progress) { cancel() }
	if _, err := tour.Run(ctx); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func withLatecomer(dir string, late tournament.Bot) *tournament.Tournament {
	tour := newTournament(dir)
	tour.Bots = append(tour.Bots, late)
	return tour
}

func TestAFolderIsUnfinishedUntilEveryRunIs(t *testing.T) {
	for name, test := range map[string]struct {
		change   func(*tournament.Tournament)
		unplayed int
	}{
		"a bot": {func(t *tournament.Tournament) { t.Bots = append(t.Bots, gambler("d")) }, 24},
		"a gauntlet": {func(t *tournament.Tournament) {
			t.Bots, t.Gauntlet = []tournament.Bot{gambler("d"), gambler("a"), gambler("b")}, 1
		}, 16},
		"other maps": {func(t *tournament.Tournament) { t.Maps = maps.Random(1, 1) }, 6},
		"rounds":     {func(t *tournament.Tournament) { t.Rounds = 3 }, 48},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			other := newTournament(dir)
			test.change(other)
			abandon(t, other)
			if r, _ := run(t, newTournament(dir)); r.Games != 24 || r.Unplayed != test.unplayed {
				t.Errorf("%d games, and %d unplayed", r.Games, r.Unplayed)
			}
			other.OnProgress = nil
			if r, played := run(t, other); played != test.unplayed || r.Unplayed != 0 {
				t.Errorf("it played %d, and left %d", played, r.Unplayed)
			}
		})
	}
}

func TestGamesAreNoLongerOwedIfDroppedOrImpossible(t *testing.T) {
	changed := gambler("d")
	changed.Digest = "mended"
	for name, change := range map[string]func(*tournament.Tournament){
		"dropped":         func(t *tournament.Tournament) { t.DropUnplayed = true },
		"the bot broke":   func(t *tournament.Tournament) { t.Absent = []rundir.Absence{{Name: "d", Cause: "it does not build"}} },
		"the bot changed": func(t *tournament.Tournament) { t.Bots = append(t.Bots, changed) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			abandon(t, withLatecomer(dir, gambler("d")))
			next := newTournament(dir)
			change(next)
			if r, _ := run(t, next); r.Unplayed != 0 || len(r.Standings)+len(r.Absent) != 4 {
				t.Errorf("%d are unplayed, %d ranked and %v absent", r.Unplayed, len(r.Standings), r.Absent)
			}
		})
	}
}

func TestALatecomerIsListedBeforeItPlays(t *testing.T) {
	dir := t.TempDir()
	run(t, newTournament(dir))
	abandon(t, withLatecomer(dir, gambler("d")))
	if diff := cmp.Diff([]rundir.Absence{{Name: "d", Cause: tournament.NotPlayed}}, openResults(t, dir).Absent); diff != "" {
		t.Error(diff)
	}
}

func TestStoredRequestsAreStillOwed(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "requests-v1"))); err != nil {
		t.Fatal(err)
	}
	if r, _ := run(t, newTournament(dir)); r.Unplayed != 24 {
		t.Errorf("%d are unplayed", r.Unplayed)
	}
}

// A run may be killed at any point, so the old report must be marked before the change.
func TestAReportSaysOnceThatItIsOutOfDate(t *testing.T) {
	dir := t.TempDir()
	report := rundir.ReportFile.In(dir)
	expectNotices := func(when string, want int) {
		t.Helper()
		if got := strings.Count(string(must(os.ReadFile(report))), "out of date"); got != want {
			t.Errorf("%s, the report has %d notices", when, got)
		}
		write(t, report, []byte("<p>Final</p>"))
	}
	run(t, newTournament(dir))
	write(t, report, []byte("<p>Final</p>"))
	run(t, newTournament(dir))
	expectNotices("after a run with nothing to do", 0)

	abandon(t, withLatecomer(dir, gambler("d")))
	expectNotices("after a bot was entered", 1)

	run(t, withLatecomer(dir, gambler("d")))
	expectNotices("after more games", 1)

	run(t, withLatecomer(dir, gambler("e")))
	expectNotices("after both", 1)

	editLines(t, dir, "games.jsonl", func(lines [][]byte) { lines[0][0] = '!' })
	must(tournament.Mend(t.Context(), dir, nil))
	expectNotices("after mending", 1)
}
