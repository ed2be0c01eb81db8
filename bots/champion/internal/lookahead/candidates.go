package lookahead

import (
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A candidate is what we might do on this turn.
type candidate struct {
	orders []engine.Order
	bonus  int // The planner's own opinion adds this to its mean payoff. The favourite has 0.
}

// shipLogOdds is what the planner's opinion adds to the log-odds for each ship of value. It is
// far less than a ship is worth, and mostly decides between moves that the network rates alike.
const shipLogOdds = 1

// candidates returns different orders, the planner's favourite first. Besides the
// planner's alternatives there are gambles that it would pass over: a bold plan, one that
// knows the enemy's likeliest reply, wild ones, thrusts, and waiting.
func (se *Search) candidates(s *engine.State, b breadth, logOdds int) []candidate {
	pl := se.judges[0].Planner
	plans := pl.Alternatives(s, &se.weights, b.alternatives)
	favourite := plans[0]

	gambles := []planner.Plan{
		pl.Quick(s, new(bold(se.weights))),
		pl.Quick(withEnemyOrders(s, se.opponent.likeliest().Orders), &se.weights),
	}
	for range b.wild {
		gambles = append(gambles, pl.Quick(s, new(Wild(se.weights, se.opponent.rng))))
	}
	for _, orders := range thrusts(s, favourite.Orders, b.thrusts) {
		gambles = append(gambles, planner.Plan{Orders: orders})
	}
	// An appraisal gives no bonus for this turn's orders, so it is fair only beside another.
	bonus := favourite.Value - pl.Appraise(s, &se.weights, favourite.Orders).Value
	for _, p := range append(gambles, planner.Plan{}) {
		if !planner.Contains(plans, p) {
			p.Value = pl.Appraise(s, &se.weights, p.Orders).Value + bonus
			plans = append(plans, p)
		}
	}

	candidates := make([]candidate, len(plans))
	for i, p := range plans {
		opinion := (p.Value - favourite.Value) * shipLogOdds / planner.One
		candidates[i] = candidate{p.Orders, payoff(logOdds+opinion) - payoff(logOdds)}
	}
	return candidates
}

// withEnemyOrders returns a state in which the enemy's orders are already in flight.
func withEnemyOrders(s *engine.State, orders []engine.Order) *engine.State {
	s = s.Clone()
	for _, o := range orders {
		trip := s.Board.Distance(o.Source, o.Destination)
		s.Planets[o.Source].Ships -= o.Ships
		s.Fleets = append(s.Fleets, engine.Fleet{
			Owner: engine.Enemy, Ships: o.Ships, Source: o.Source, Destination: o.Destination, Trip: trip, Remaining: trip,
		})
	}
	return s
}
