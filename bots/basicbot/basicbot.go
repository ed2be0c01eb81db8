// Package basicbot is the simplest leader-planet bot. It does no search: its
// planet with the most ships plays its best order.
package basicbot

import (
	"github.com/planetwars/planetwars/bots/internal/leader"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// New returns a BasicBot for one game. The report's distance factor is
// [leader.DefaultDistFactor].
func New(distFactor int) engine.Bot {
	var (
		scorer = leader.Scorer{DistFactor: distFactor}
		future forecast.Forecast
		orders []engine.Order
	)
	return engine.BotFunc(func(s *engine.State) []engine.Order {
		source, most := 0, 0
		for i, p := range s.Planets {
			if p.Owner == engine.Me && p.Ships > most {
				source, most = i, p.Ships
			}
		}
		if most == 0 {
			return nil
		}
		future.Reset(s)
		orders = orders[:0]
		if o, ok := scorer.BestOrder(s, &future, source); ok {
			orders = append(orders, o)
		}
		return orders
	})
}
