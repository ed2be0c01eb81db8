package lookahead

import (
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A candidate is what we might do on this turn.
type candidate struct {
	orders       []engine.Order
	staticPayoff int // This is its payoff by the planner's evaluation, before any playout.
}

// candidates returns different orders, the planner's favourite first. Besides the
// planner's alternatives there are two gambles that it would pass over: a bold
// plan, and one that knows the enemy's likeliest reply.
func (se *Search) candidates(s *engine.State) []candidate {
	pl, reply := se.planners[0], se.opponent.likeliest()
	plans := pl.Alternatives(s, &se.weights, se.breadth.alternatives)
	favourite := plans[0]

	boldly := bold(se.weights)
	gambles := []planner.Plan{pl.Quick(s, &boldly), pl.Quick(withEnemyOrders(s, reply.Orders), &se.weights)}
	// An appraisal gives no bonus for this turn's orders, so it is fair only beside another.
	bonus := favourite.Value - pl.Appraise(s, &se.weights, favourite.Orders).Value
	for _, p := range gambles {
		if !planner.Contains(plans, p) {
			p.Value = pl.Appraise(s, &se.weights, p.Orders).Value + bonus
			plans = append(plans, p)
		}
	}

	lead := se.lead(s, favourite, reply)
	candidates := make([]candidate, len(plans))
	for i, p := range plans {
		candidates[i] = candidate{p.Orders, se.payoff(s, lead+p.Value-favourite.Value)}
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
