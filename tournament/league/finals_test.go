package league_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// finals are between all the league's versions.
func (f fixture) finals(plan league.Finals) fixture {
	dir := filepath.Join(f.t.TempDir(), "finals")
	plan.Versions = must(rundir.ReadManifest(f.dir)).Bots
	return fixture{must(f.CreateFinals(f.t.Context(), dir, plan)), f.t, dir}
}

func rounds(maps, games int) league.Finals {
	return league.Finals{Finals: rundir.Finals{Round: maps, Games: games}, Seed: 5}
}

func (f fixture) ranges() (ranges []string) {
	for _, s := range f.results().Standings {
		ranges = append(ranges, fmt.Sprint(s.Name, " ", s.BestRank, "-", s.WorstRank))
	}
	return ranges
}

func TestFinalsEndWithTheRoundThatPartsEveryone(t *testing.T) {
	season := newLeague(t, nil, bot("a", 0), bot("c", 100), bot("b", 50))
	season.play(10)
	f := season.finals(rounds(5, 0))
	expect(t, "games at first", []int{f.results().Games, f.results().Unplayed}, []int{0, 30})
	f.play(0)
	r := f.results()
	expect(t, "ranks", f.ranges(), []string{"a 1-1", "b 2-2", "c 3-3"})
	if r.Maps%5 != 0 || r.Maps < 10 || r.Maps > 40 || r.Unplayed != 0 {
		t.Errorf("they took %d maps, and lack %d games", r.Maps, r.Unplayed)
	}

	var want, got []string
	for arena := range maps.Random(5, r.Maps) {
		for _, seats := range []string{"[a b]", "[a c]", "[b a]", "[b c]", "[c a]", "[c b]"} {
			want = append(want, arena.Name+seats)
		}
	}
	for _, g := range f.games() {
		got = append(got, fmt.Sprint(g.Map, g.Bots))
	}
	expect(t, "games", slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
}

func TestFinalsSpendTheirGamesOnWholeMapsAndCanBeGivenMore(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50), bot("b", 51), bot("c", 52)).finals(rounds(4, 65))
	f.play(0)
	expect(t, "games", []int{f.results().Games, f.results().Unplayed}, []int{60, 0})
	expect(t, "error", f.Amend(t.Context(), rounds(0, 80)), nil)
	expect(t, "games", []int{f.results().Games, f.results().Unplayed}, []int{60, 12})
	f.play(0)
	expect(t, "games", []int{f.results().Games, f.results().Standings[0].WorstRank}, []int{78, 3})

	expectError(t, f.Amend(t.Context(), rounds(3, 0)), "began with other maps")
	expectError(t, f.Amend(t.Context(), league.Finals{Seed: 6}), "began with the seed 5")
	expectError(t, f.Amend(t.Context(), rounds(0, 5)), "it takes 6")
	_, err := f.Add(t.Context(), []tournament.Bot{bot("d", 0)}, nil)
	expectError(t, err, "whose entrants are fixed")
	expectError(t, f.Retire(t.Context(), "b"), "whose entrants are fixed")
}

func TestInterruptedFinalsEndAsOthersDo(t *testing.T) {
	season := newLeague(t, nil, bot("a", 10), bot("b", 40), bot("c", 80))
	whole, broken := season.finals(rounds(3, 300)), season.finals(rounds(3, 300))
	whole.play(0)
	full := errors.New("the disk is full")
	for jobs := 1; ; jobs++ {
		var played atomic.Int32
		err := broken.Run(t.Context(), league.Run{Jobs: jobs, Find: find, NoReplays: true, Executor: executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			if played.Add(1) > 37 {
				return nil, full
			}
			return tournament.Local{}.Execute(ctx, job)
		})})
		if err == nil {
			break
		} else if !errors.Is(err, full) || broken.results().Unplayed == 0 {
			t.Fatalf("%v, with %d games to play", err, broken.results().Unplayed)
		}
	}
	expect(t, "ranks", broken.ranges(), whole.ranges())
	expect(t, "wins", broken.results().WinTable, whole.results().WinTable)
}

func TestFinalsPlayAListOfMapsOnce(t *testing.T) {
	f := newLeague(t, nil, bot("a", 0), bot("b", 50)).finals(league.Finals{Maps: slices.Collect(maps.Random(1, 3))})
	f.play(0)
	f.play(0)
	expect(t, "games", []int{f.results().Games, f.results().Unplayed}, []int{6, 0})
}

func TestFinalsLeaveNobodyOut(t *testing.T) {
	gone := bot("gone", 0)
	gone.Digest = "of another release"
	f := newLeague(t, nil, bot("a", 0), bot("b", 50), gone).finals(rounds(1, 0))
	expectError(t, f.Run(t.Context(), league.Run{Find: find}), "gone@1 cannot play")
	expect(t, "games", f.results().Games, 0)
}

// testdata/v5 holds hidden finals, of format version 5, that have played two of three maps. It must never change.
func TestVersion5OpensWholeAndRuns(t *testing.T) {
	f := fixture{t: t, dir: t.TempDir()}
	expect(t, "error", os.CopyFS(f.dir, os.DirFS("testdata/v5")), nil)
	f.League = must(league.Open(f.dir))
	r := f.results()
	expect(t, "settings", r.Finals, &rundir.Finals{Round: 2, Games: 6, Hidden: true})
	expect(t, "games", []int{r.Games, r.Unplayed, r.Standings[0].Wins}, []int{4, 2, 4})
	expect(t, "ranks", f.ranges(), []string{"max2 1-2", "bully 1-2"})
	idle := func(string) (referee.Player, bool) { return find("0") }
	expect(t, "error", errors.Join(f.Run(t.Context(), league.Run{Find: idle}), f.Reveal(t.Context())), nil)
	r = f.results()
	expect(t, "the end", []any{r.Maps, r.Unplayed, r.Finals.Hidden}, []any{3, 0, false})
}
