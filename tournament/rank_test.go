package tournament_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func resigner(name string) tournament.Bot { return fixed(name, engine.Order{Source: -1}) }

func TestTheAnchorIsZeroAndTheFolderRemembersIt(t *testing.T) {
	fromMean, _ := run(t, newTournament(""))
	tour := newTournament(t.TempDir())
	tour.Anchor = fromMean.Standings[2].Name
	anchored, _ := run(t, tour)
	if last := anchored.Standings[2]; anchored.Anchor != tour.Anchor || last.Elo != 0 || last.High != 0 {
		t.Errorf("the anchor %q has %+v", anchored.Anchor, last)
	}
	if gap := fromMean.Standings[0].Elo - fromMean.Standings[2].Elo; math.Abs(anchored.Standings[0].Elo-gap) > 1e-6 {
		t.Errorf("the best has %v, want %v", anchored.Standings[0].Elo, gap)
	}
	again, _ := run(t, newTournament(tour.Dir))
	checkSame(t, anchored, again)

	folder := must(tournament.Open(tour.Dir))
	folder.Anchor = fromMean.Standings[0].Name
	if r := folder.Results(); r.Standings[0].Elo != 0 || r.Standings[2].Elo >= 0 {
		t.Errorf("from the best: %+v", r.Standings)
	}
	tour.Anchor, folder.Anchor = "nobody", "nobody"
	_, runErr := tour.Run(t.Context())
	if _, err := folder.Update(t.Context()); !errors.Is(err, tournament.ErrNoAnchor) || runErr == nil {
		t.Errorf("an unknown anchor gave the errors %v and %v", err, runErr)
	}
}

func TestEqualResultsShareARankAndFewGamesAreProvisional(t *testing.T) {
	tour := newTournament("")
	tour.Bots = []tournament.Bot{resigner("z"), fixed("b"), resigner("y"), fixed("a"), fixed("c")}
	results, _ := run(t, tour)
	var ranks []int
	for _, s := range results.Standings {
		ranks = append(ranks, s.Rank)
	}
	if !slices.Equal(ranks, []int{1, 1, 1, 4, 4}) || results.Standings[0].Name != "a" {
		t.Errorf("got ranks %v, led by %s", ranks, results.Standings[0].Name)
	}

	for count, want := range map[int]bool{9: true, 10: false} {
		tour.Bots, tour.Maps = []tournament.Bot{fixed("a"), fixed("b")}, maps.Random(0, count)
		if results, _ := run(t, tour); results.Standings[0].Provisional != want {
			t.Errorf("%d maps of draws give %+v", count, results.Standings[0])
		}
	}
	tour.Bots[1] = resigner("b")
	if results, _ := run(t, tour); !results.Standings[0].Provisional {
		t.Errorf("20 wins and no loss give %+v", results.Standings[0])
	}
}

func TestAThinlyConnectedFieldIsNoticed(t *testing.T) {
	tour := newTournament(t.TempDir())
	play := func(count int, names ...string) *tournament.WeakLink {
		tour.Bots, tour.Maps = nil, maps.Random(0, count)
		for _, name := range names {
			tour.Bots = append(tour.Bots, fixed(name))
		}
		results, _ := run(t, tour)
		return results.WeakLink
	}
	if link := play(10, "a", "b", "c"); link != nil {
		t.Errorf("a round robin has %+v", link)
	}
	if link := play(10, "x", "y", "z"); link == nil || *link != (tournament.WeakLink{Bots: [2]string{"a", "x"}}) {
		t.Errorf("two groups have %+v", link)
	}
	if link := play(1, "a", "x"); link == nil || link.Pairs < 0.5 || link.Pairs > 2 {
		t.Errorf("one pair between them gives %+v", link)
	}
	if link := play(10, "a", "x"); link != nil {
		t.Errorf("ten pairs between them give %+v", link)
	}
}

func TestAPanelLastsWhileNoOthersMeet(t *testing.T) {
	panel := func(r *tournament.Results) (names []string) {
		for _, s := range r.Standings {
			if s.Panel {
				names = append(names, s.Name)
			}
		}
		return slices.Sorted(slices.Values(names))
	}
	tour := newTournament(t.TempDir())
	tour.Gauntlet = 2
	if results, _ := run(t, tour); !slices.Equal(panel(results), []string{"a", "b"}) {
		t.Errorf("the panel is %v", panel(results))
	}
	run(t, newTournament(tour.Dir))
	if results, _ := run(t, tour); panel(results) != nil {
		t.Errorf("after a round robin the panel is %v", panel(results))
	}
}

func TestAnUnfinishedRunIsKnownFromItsFolder(t *testing.T) {
	tour := newTournament(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tour.Jobs = 1
	tour.OnProgress = func(p tournament.Progress) {
		if p.Done == 5 {
			cancel()
		}
	}
	_, _ = tour.Run(ctx)
	if r := must(tournament.Open(tour.Dir)).Results(); r.Games != 5 || r.Unplayed != 19 {
		t.Errorf("%d games, and %d unplayed", r.Games, r.Unplayed)
	}
	if r, _ := run(t, newTournament(tour.Dir)); r.Games != 24 || r.Unplayed != 0 {
		t.Errorf("%d games, and %d unplayed", r.Games, r.Unplayed)
	}
}

func TestObserversHearOfAGameOnlyOnceItIsStored(t *testing.T) {
	tour := newTournament(t.TempDir())
	heard := make(chan bool, 24)
	tour.OnReplay = func(g *rundir.Game, r *replay.Replay) error {
		stored := false
		for other := range must(tournament.Open(tour.Dir)).Games() {
			stored = stored || other.ID == g.ID
		}
		heard <- stored && r.Seed == g.Seed
		return nil
	}
	run(t, tour)
	for range 24 {
		if !<-heard {
			t.Fatal("a game was not yet stored")
		}
	}

	tour = newTournament(t.TempDir())
	tour.OnReplay = func(*rundir.Game, *replay.Replay) error { return context.DeadlineExceeded }
	if r, err := tour.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "deadline") || r.Games == 0 || r.Games == 24 {
		t.Errorf("a failing observer gave %v after %d games", err, r.Games)
	}
}
