// Package maxungreedy is the bot without leaders: every planet proposes its best
// order, and it plays the subset with the best lookahead.
package maxungreedy

import (
	"context"
	"slices"

	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

const (
	// bigEmpire is the number of planets from which the bot ignores neutrals.
	bigEmpire = 7
	// batchSize bounds the subsets. With more proposals the bot settles one
	// batch at a time, so a turn's cost grows only in step with the empire.
	batchSize = 8
)

type bot struct {
	distFactor                int
	future                    forecast.Forecast
	proposals, subset, orders []engine.Order
}

// New returns a MaxUnGreedy for one game. The report's distance factor is
// [leader.DefaultDistFactor].
func New(distFactor int) engine.Bot { return &bot{distFactor: distFactor} }

func (b *bot) Play(_ context.Context, s *engine.State) ([]engine.Order, error) {
	b.future.Reset(s)
	b.propose(s)
	b.orders = b.orders[:0]
	for batch := range slices.Chunk(b.proposals, batchSize) {
		for _, o := range b.pick(batch, b.bestSubset(batch)) {
			b.future.Launch(o)
			b.orders = append(b.orders, o)
		}
	}
	return b.orders, nil
}

func (b *bot) scorer(s *engine.State) leader.Scorer {
	owned := 0
	for _, p := range s.Planets {
		if p.Owner == engine.Me {
			owned++
		}
	}
	return leader.Scorer{DistFactor: b.distFactor, IgnoreNeutrals: owned >= bigEmpire}
}

func (b *bot) propose(s *engine.State) {
	scorer := b.scorer(s)
	b.proposals = b.proposals[:0]
	for source, p := range s.Planets {
		if p.Owner != engine.Me {
			continue
		}
		if o, ok := scorer.BestOrder(s, &b.future, source); ok {
			b.proposals = append(b.proposals, o)
		}
	}
	// Orders with one target affect each other most, so they share a batch.
	slices.SortStableFunc(b.proposals, func(x, y engine.Order) int { return x.Destination - y.Destination })
}

// bestSubset returns a bit for each order to play. Equal values go to the
// subset that acts.
func (b *bot) bestSubset(batch []engine.Order) (best int) {
	bestValue := b.future.Value(engine.Me)
	for subset := 1; subset < 1<<len(batch); subset++ {
		if value := b.future.ValueAfter(engine.Me, b.pick(batch, subset)...); value >= bestValue {
			best, bestValue = subset, value
		}
	}
	return best
}

func (b *bot) pick(batch []engine.Order, subset int) []engine.Order {
	b.subset = b.subset[:0]
	for i, o := range batch {
		if subset&(1<<i) != 0 {
			b.subset = append(b.subset, o)
		}
	}
	return b.subset
}
