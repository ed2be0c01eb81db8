// Package basicbot is the simplest leader-planet bot. It does no search: its
// planet with the most ships plays its best order.
package basicbot

import (
	"context"

	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/note"
)

type bot struct {
	scorer leader.Scorer
	future forecast.Forecast
	orders []engine.Order
}

// New returns a BasicBot for one game. The report's distance factor is
// [leader.DefaultDistFactor].
func New(distFactor int) engine.Bot { return &bot{scorer: leader.Scorer{DistFactor: distFactor}} }

func (b *bot) Play(_ context.Context, s *engine.State) ([]engine.Order, error) {
	source, found := strongest(s)
	if !found {
		return nil, nil
	}
	b.future.Reset(s)
	b.orders = b.orders[:0]
	if o, ok := b.scorer.BestOrder(s, &b.future, source); ok {
		b.orders = append(b.orders, o)
	}
	return b.orders, nil
}

// Explain is like Play, and also gives the leader and its targets.
func (b *bot) Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error) {
	orders, err := b.Play(ctx, s)
	source, found := strongest(s)
	if !found {
		return orders, nil, err
	}
	return orders, []note.Note{note.Label(source, "leader"), b.scorer.Targets(s, &b.future, source), b.scorer.Choice(s, &b.future, source)}, err
}

// strongest returns our planet with the most ships, if any has some.
func strongest(s *engine.State) (source int, found bool) {
	most := 0
	for i, p := range s.Planets {
		if p.Owner == engine.Me && p.Ships > most {
			source, most = i, p.Ships
		}
	}
	return source, most > 0
}
