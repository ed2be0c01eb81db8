package tournament_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/replay"
)

type botFunc func(context.Context, *engine.State) ([]engine.Order, error)

func (f botFunc) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) { return f(ctx, s) }

func TestADoubtfulTimeoutIsPlayedAgainAlone(t *testing.T) {
	var thinking, crowded, hangs atomic.Int32
	// The first bot is late whenever another game is on; the second always is.
	shy, stuck := fixed("shy"), fixed("stuck")
	shy.New = func(engine.Setup) engine.Bot {
		return botFunc(func(ctx context.Context, _ *engine.State) ([]engine.Order, error) {
			defer thinking.Add(-1)
			if thinking.Add(1) > 1 {
				crowded.Add(1)
				<-ctx.Done()
			}
			time.Sleep(50 * time.Millisecond)
			return nil, nil
		})
	}
	stuck.New = func(engine.Setup) engine.Bot {
		return botFunc(func(ctx context.Context, _ *engine.State) ([]engine.Order, error) {
			hangs.Add(1)
			<-ctx.Done()
			return nil, nil
		})
	}
	tour := newTournament("")
	tour.Bots[0], tour.Bots[1], tour.Maps, tour.Jobs = shy, stuck, maps.Random(0, 1), 6
	tour.Rules = replay.Rules{Turns: 1, FirstTurnTime: 200 * time.Millisecond}
	results, _ := run(t, tour)
	for _, s := range results.Standings {
		if want := map[string]int{"stuck": 4}[s.Name]; s.Faults[replay.Timeout] != want {
			t.Errorf("%s has forfeits %v, want %d timeouts", s.Name, s.Faults, want)
		}
	}
	if crowded.Load() == 0 || hangs.Load() != 8 {
		t.Errorf("the games met %d times, and the stuck bot had %d tries at its 4 games", crowded.Load(), hangs.Load())
	}
}
