package forecast_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
)

// forRandomStates reuses one forecast, so that stale buffers would show.
func forRandomStates(t *testing.T, n int, check func(rng *rand.Rand, s *engine.State, f *forecast.Forecast)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(3, 4))
	var f forecast.Forecast
	for range n {
		s := enginetest.RandomState(rng)
		if len(s.Fleets) > 0 && rng.IntN(4) == 0 {
			s.Fleets[0].Remaining += s.Board.LongestTrip() + 55*rng.IntN(2) // A map may hold such a fleet.
		}
		f.Reset(s)
		if check(rng, s, &f); t.Failed() {
			t.Fatalf("in the state\n%s", protocol.Format(s))
		}
	}
}

func step(t testing.TB, s *engine.State, orders1, orders2 []engine.Order) {
	t.Helper()
	if err := s.Step(orders1, orders2); err != nil {
		t.Fatal(err)
	}
}

func TestForecastEqualsStepping(t *testing.T) {
	forRandomStates(t, 2000, func(rng *rand.Rand, s *engine.State, f *forecast.Forecast) {
		orders1, orders2 := enginetest.RandomOrders(rng, s, 1), enginetest.RandomOrders(rng, s, 2)
		orders := slices.Concat(orders1, orders2)
		var unvalued forecast.Forecast // It launches the orders before any value is asked for.
		unvalued.CopyFrom(f)
		before, predicted := f.Value(engine.Player2), f.ValueAfter(engine.Player1, orders...)
		if f.Value(engine.Player2) != before || f.ValueAfter(engine.Player2) != before {
			t.Error("ValueAfter changed the forecast")
		}
		if len(orders) > 0 {
			var alone forecast.Forecast
			alone.CopyFrom(f)
			if alone.Launch(orders[0]); f.ValueAfter(engine.Player2, orders[0]) != alone.Value(engine.Player2) {
				t.Errorf("ValueAfter(%v) differs from launching it", orders[0])
			}
		}
		for _, o := range orders {
			f.Launch(o)
			unvalued.Launch(o)
		}
		if got := unvalued.Value(engine.Player1); got != predicted {
			t.Errorf("the first value is %d, want %d", got, predicted)
		}

		future := s.Clone()
		for range s.Board.LongestTrip() {
			step(t, future, orders1, orders2)
			orders1, orders2 = nil, nil
			for i, want := range future.Planets {
				if got := f.At(i, future.Turn); got != want {
					t.Errorf("At(%d, %d) = %v, want %v", i, future.Turn, got, want)
				}
			}
		}
		want := future.Ships(engine.Player1) - future.Ships(engine.Player2)
		if got := f.Value(engine.Player1); got != want || predicted != want || f.Value(engine.Player2) != -want {
			t.Errorf("Value = %d and ValueAfter = %d, want %d", got, predicted, want)
		}
	})
}

// isolate returns a copy of s with only the fleets bound for one planet.
func isolate(s *engine.State, planet int) *engine.State {
	c := s.Clone()
	c.Fleets = slices.DeleteFunc(c.Fleets, func(f engine.Fleet) bool { return f.Destination != planet })
	return c
}

func TestSettledAndIncomingEqualStepping(t *testing.T) {
	forRandomStates(t, 500, func(rng *rand.Rand, s *engine.State, f *forecast.Forecast) {
		planet := rng.IntN(len(s.Planets))
		future := isolate(s, planet)
		var flying [3]int
		for _, fleet := range future.Fleets {
			flying[fleet.Owner] += fleet.Ships
		}
		if got := [...]int{f.Incoming(0, planet), f.Incoming(1, planet), f.Incoming(2, planet)}; got != flying {
			t.Errorf("Incoming to %d is %v, want %v", planet, got, flying)
		}
		for len(future.Fleets) > 0 {
			step(t, future, nil, nil)
		}
		if got, turn := f.Settled(planet); got != future.Planets[planet] || turn != future.Turn {
			t.Errorf("Settled(%d) = %v, %d; want %v, %d", planet, got, turn, future.Planets[planet], future.Turn)
		}
	})
}

func TestNeededEqualsBruteForce(t *testing.T) {
	forRandomStates(t, 8000, func(rng *rand.Rand, s *engine.State, f *forecast.Forecast) {
		player, target, turn := engine.Player(1+rng.IntN(2)), rng.IntN(len(s.Planets)), 1+rng.IntN(8)
		start, future := isolate(s, target), new(engine.State)
		want := 0
		for ; ; want++ {
			future.CopyFrom(start)
			future.Fleets = append(future.Fleets, engine.Fleet{Owner: player, Ships: want, Destination: target, Remaining: turn})
			for len(future.Fleets) > 0 {
				step(t, future, nil, nil)
			}
			if future.Planets[target].Owner == player {
				break
			}
		}
		if got := f.NeededAt(player, target, turn); got != want {
			t.Errorf("NeededAt(%d, %d, %d) = %d, want %d", player, target, turn, got, want)
		}
	})
}

func TestSpareEqualsBruteForce(t *testing.T) {
	forRandomStates(t, 3000, func(rng *rand.Rand, s *engine.State, f *forecast.Forecast) {
		planet := rng.IntN(len(s.Planets))
		p := s.Planets[planet]
		survives := func(leaving int) bool {
			future := isolate(s, planet)
			future.Planets[planet].Ships -= leaving
			for len(future.Fleets) > 0 && future.Planets[planet].Owner == p.Owner {
				step(t, future, nil, nil)
			}
			return future.Planets[planet].Owner == p.Owner
		}
		want := p.Ships
		if p.Owner == engine.Neutral {
			want = 0
		} else if survives(0) {
			for !survives(want) {
				want--
			}
		}
		if got := f.Spare(planet); got != want {
			t.Errorf("Spare(%d) = %d, want %d", planet, got, want)
		}
	})
}

func TestForecastDoesNotAllocate(t *testing.T) {
	s := busyState(t)
	f, order := forecast.New(s), engine.Order{Source: 1, Destination: 5, Ships: 30}
	allocations := testing.AllocsPerRun(10, func() {
		f.Reset(s)
		f.ValueAfter(engine.Me, order, order)
		f.Launch(order)
		f.Needed(1, 5)
		f.Spare(1)
	})
	if allocations != 0 {
		t.Errorf("a forecast allocates %v times", allocations)
	}
}
