package simulate

import (
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
)

// BenchmarkStep times the server's share of a step of 256 rows with random actions, for profiling.
// cmd/python/benchmark.py times the whole.
func BenchmarkStep(b *testing.B) {
	features := format{MaxPlanets: 30, Horizon: 32, Features: true}
	b.Run("self/shares", func(b *testing.B) { benchmarkStep(b, features, nil) })
	b.Run("self/slots", func(b *testing.B) { benchmarkStep(b, withSlots, nil) })
	b.Run("max2/shares", func(b *testing.B) { benchmarkStep(b, features, new("max2")) })
}

func benchmarkStep(b *testing.B, f format, opponent *string) {
	const rows = 256
	games := gameSettings{Slots: rows, Maps: []string{"all"}, TurnTime: 1}
	if opponent == nil {
		games.Slots, games.SelfPlay = rows/2, true
	}
	s, rng := opened(b, settings{f, &games}), rand.New(rand.NewPCG(1, 0))
	defer s.games.close()
	var batches [53][][]byte
	for i := range batches {
		actions := make([]action.Action, rows)
		for row := range actions {
			actions[row] = randomAction(rng, f)
		}
		batches[i] = actionParts(actions)
	}
	draw := func(slot int) start { return start{Slot: slot, Player: 1, Bot: opponent, MapIndex: rng.IntN(100)} }
	var r request
	for slot := range games.Slots {
		r.Starts = append(r.Starts, draw(slot))
	}
	answer, err := s.reset(b.Context(), r)
	for i := 0; err == nil && b.Loop(); i++ {
		r = request{parts: batches[i%len(batches)]}
		for _, end := range answer.Ended {
			r.Starts = append(r.Starts, draw(end.Slot))
		}
		answer, err = s.step(b.Context(), r)
	}
	if err != nil {
		b.Fatal(err)
	}
}
