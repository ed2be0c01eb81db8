package tournament_test

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

func TestCompare(t *testing.T) {
	t.Parallel()
	idle := fixed("idle")
	for _, test := range []struct {
		first, second tournament.Bot
		maps          int
		verdict       rating.Verdict
		identical     bool
	}{
		{idle, gambler("reckless"), 500, rating.Better, false},
		{gambler("reckless"), idle, 500, rating.NotBetter, false},
		{idle, fixed("twin"), 500, rating.NotBetter, true},
		{gambler("a"), gambler("b"), 10, rating.Undecided, false},
	} {
		var want *tournament.Comparison
		for _, jobs := range []int{1, 16} {
			tour := newTournament("")
			tour.Bots, tour.Maps, tour.Jobs = []tournament.Bot{test.first, test.second}, maps.Random(0, test.maps), jobs
			got, err := tour.Compare(t.Context(), rating.SPRT{Elo1: 20})
			if err != nil || got.Verdict != test.verdict || got.Identical != test.identical || got.Games() > 200 || len(got.Lost) != got.Losses {
				t.Fatalf("%s against %s: got %+v, %v", test.first.Name, test.second.Name, got, err)
			}
			if want != nil && !cmp.Equal(want, got) {
				t.Errorf("16 jobs gave %+v, and one %+v", got, want)
			}
			want = got
		}
	}
}

func TestAComparisonGoesOnPastAnUnplayableGame(t *testing.T) {
	tour, offered := newTournament(""), 0
	tour.Bots, tour.Maps, tour.Jobs = []tournament.Bot{fixed("idle"), gambler("reckless")}, maps.Random(0, 1000), 1
	tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
		if offered++; offered == 3 {
			return nil, tournament.ErrUnplayable
		}
		return tournament.Local{}.Execute(ctx, job)
	})
	got, err := tour.Compare(t.Context(), rating.SPRT{Elo1: 20})
	if !errors.Is(err, tournament.ErrUnplayable) || got.Verdict != rating.Better || offered != got.Games()+2 || got.RestsOnForfeits {
		t.Errorf("it offered %d games and counted %d, with verdict %s and error %v", offered, got.Games(), got.Verdict, err)
	}
}

func TestAComparisonOffersFewGamesAtFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tour := newTournament("")
		tour.Bots, tour.Maps, tour.Jobs = []tournament.Bot{fixed("idle"), gambler("reckless")}, maps.Random(0, 500), 1000
		var offered atomic.Int64
		tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			offered.Add(1)
			time.Sleep(time.Second)
			return tournament.Local{}.Execute(ctx, job)
		})
		got, err := tour.Compare(t.Context(), rating.SPRT{Elo1: 20})
		if err != nil || got.Verdict != rating.Better || offered.Load() > int64(5*got.Games()+32) {
			t.Errorf("it offered %d games, and counted %d: %v", offered.Load(), got.Games(), err)
		}
	})
}

func compareAgainst(t *testing.T, jobs int, bots ...tournament.Bot) *tournament.Comparison {
	t.Helper()
	tour := newTournament("")
	tour.Bots, tour.Maps, tour.Jobs = bots, maps.Random(0, 1000), jobs
	tour.Gauntlet = 2
	got, err := tour.Compare(t.Context(), rating.SPRT{Elo1: 20})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func TestCompareAgainstOpponents(t *testing.T) {
	t.Parallel()
	bots := []tournament.Bot{fixed("idle"), gambler("reckless"), gambler("a"), fixed("b")}
	got := compareAgainst(t, 1, bots...)
	if got.Verdict != rating.Better || got.Gain.Low <= 0 || got.Identical || got.OneSided || got.RestsOnForfeits {
		t.Errorf("got %+v", got)
	}
	if b := got.Against[1]; b.Name != "b" || b.Records[0].Draws != got.Games()/2 || b.Records[1].Games() != got.Games()/2 {
		t.Errorf("in %d games, the second opponent is %+v", got.Games(), b)
	}
	if diff := cmp.Diff(got, compareAgainst(t, 16, bots...)); diff != "" {
		t.Errorf("16 jobs changed it:\n%s", diff)
	}
}

func TestOpponentsThatAlwaysLoseEndAComparison(t *testing.T) {
	t.Parallel()
	illegal := fixed("illegal", engine.Order{Source: -1})
	got := compareAgainst(t, 4, fixed("idle"), fixed("twin"), illegal)
	if got.Verdict != rating.NotBetter || !got.Identical || got.Against[0].Forfeits != 2*got.Games() || got.Against[0].FirstFault == nil {
		t.Errorf("twins gave %+v", got)
	}

	lateIllegal := fixed("late")
	lateIllegal.New = func(engine.Setup) engine.Bot {
		turns := 0
		return engine.BotFunc(func(*engine.State) []engine.Order {
			if turns++; turns < 3 {
				return nil
			}
			return []engine.Order{{Source: -1}}
		})
	}
	got = compareAgainst(t, 4, fixed("idle"), gambler("reckless"), lateIllegal)
	if got.Verdict != rating.Undecided || !got.OneSided || got.Games() != 200 {
		t.Errorf("two winners gave %+v", got)
	}
}
