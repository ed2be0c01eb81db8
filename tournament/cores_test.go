package tournament_test

import (
	"context"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A pace is how long a subprocess takes for its first turn, and for each later one.
type pace struct{ first, later time.Duration }

// peakGames returns the most games that were ever in play at once, and the most before any had ended.
func peakGames(t *testing.T, tour *tournament.Tournament, paces map[string]pace) (peak, atFirst int) {
	t.Helper()
	for name := range paces {
		tour.Bots = append(tour.Bots, tournament.Bot{Player: referee.Player{Name: name}})
	}
	var mu sync.Mutex
	var started, ended int
	tour.Executor = executorFunc(func(_ context.Context, job tournament.Job) (*replay.Replay, error) {
		mu.Lock()
		started++
		peak = max(peak, started-ended)
		if ended == 0 {
			atFirst = started
		}
		mu.Unlock()
		time.Sleep(time.Second)
		mu.Lock()
		defer mu.Unlock()
		ended++
		a, b := paces[job.Bots[0].Name], paces[job.Bots[1].Name]
		turns := []replay.Turn{{Think: [2]time.Duration{a.first, b.first}}, {Think: [2]time.Duration{a.later, b.later}}}
		return &replay.Replay{Start: job.Map.Start, Turns: turns, Result: replay.Result{Hash: "0", Turns: 2}}, nil
	})
	results, err := tour.Run(t.Context())
	if err != nil || results.Unplayed != 0 {
		t.Fatalf("got %+v, %v", results, err)
	}
	return peak, atFirst
}

func TestAGameTakesTwoCoresOnlyIfBothItsBotsMayThinkForLong(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	const ms = time.Millisecond
	quick, steady := pace{100 * ms, 10 * ms}, pace{100 * ms, 100 * ms}
	slow, slowToStart := pace{100 * ms, 900 * ms}, pace{2000 * ms, ms}
	for _, test := range []struct {
		name          string
		cores, jobs   int
		turnTime      time.Duration
		a, b          pace
		peak, atFirst int
	}{
		{"quick bots", 6, 0, time.Second, quick, quick, 6, 3},
		{"one slow bot", 6, 0, time.Second, slow, quick, 6, 3},
		{"slow bots", 6, 0, time.Second, slow, slow, 3, 3},
		{"slow bots on five cores", 5, 0, time.Second, slow, slow, 2, 2},
		{"slow bots on one core", 1, 0, time.Second, slow, slow, 1, 1},
		{"slow first turns", 6, 0, time.Second, slowToStart, slowToStart, 3, 3},
		{"a short clock", 6, 0, 20 * ms, quick, quick, 3, 3},
		{"a long clock", 6, 0, time.Minute, steady, steady, 3, 3},
		{"no clock", 6, 0, 0, steady, steady, 3, 3},
		{"jobs as asked", 6, 5, time.Second, slow, slow, 5, 5},
	} {
		t.Run(test.name, func(t *testing.T) {
			runtime.GOMAXPROCS(test.cores)
			synctest.Test(t, func(t *testing.T) {
				tour := &tournament.Tournament{Maps: maps.Random(0, 10), Rules: replay.Rules{Turns: 2, TurnTime: test.turnTime}, Jobs: test.jobs}
				peak, atFirst := peakGames(t, tour, map[string]pace{"a": test.a, "b": test.b})
				if peak != test.peak || atFirst != test.atFirst {
					t.Errorf("%d games at first and %d at most, want %d and %d", atFirst, peak, test.atFirst, test.peak)
				}
			})
		})
	}
}
