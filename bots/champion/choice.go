package champion

import (
	"context"
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// choose returns the plan whose worse playout ends best. The evaluation lets the
// same ships defend every planet; spending them shows who is overstretched.
func (b *bot) choose(ctx context.Context, s *engine.State) plan {
	pl := &b.planner
	plans := pl.plans(s, careful, 1+b.effort/effortPerPlan)
	lead := s.Ships(engine.Me) - s.Ships(engine.Enemy) + plans[0].value/one
	if lead > safeLead || lead < hopelessLead || b.playoutTurns() == 0 || pl.budget.spent() {
		return plans[0]
	}

	theirView := swapped(s)
	replies := pl.plans(theirView, careful, 2)
	if plans = distinct(append(plans, b.gambles(s, replies[0])...)); len(plans) == 1 || pl.budget.spent() {
		return plans[0]
	}
	// Against a single reply, the best plan is a trap for exactly that reply.
	replies = distinct(slices.Insert(replies, 1, pl.best(theirView, bold)))
	foes := []foe{{replies[0], 0}, {replies[min(1, len(replies)-1)], boldTurns}}

	return plans[table{len(plans), len(foes)}.best(ctx, func(p *picks) float64 {
		ours := plans[p[0]]
		value, finished := b.playOut(s, ours, foes[p[1]])
		if !finished {
			return math.Inf(-1)
		}
		return float64(value + ours.value*firstImpression/one)
	})]
}

// gambles returns plans that the careful evaluation would pass over, with the
// values that it gives them: a bold one, and one that knows the enemy's reply.
func (b *bot) gambles(s *engine.State, reply plan) []plan {
	pl := &b.planner
	plans := []plan{pl.best(s, bold)}
	if orders := reply.orders(); len(orders) > 0 {
		plans = append(plans, pl.best(launched(s, orders), careful))
	}
	pl.setUp(s, careful)
	for i := range plans {
		plans[i].value = pl.appraise(plans[i])
	}
	return plans
}

// distinct drops each plan that has the same orders as an earlier one.
func distinct(plans []plan) (kept []plan) {
	for _, p := range plans {
		if !slices.ContainsFunc(kept, func(k plan) bool { return slices.Equal(k.orders(), p.orders()) }) {
			kept = append(kept, p)
		}
	}
	return kept
}

// A foe is a guess at how the enemy will play.
type foe struct {
	reply     plan // on this turn
	boldTurns int  // after which it is careful
}

func (b *bot) playoutTurns() int { return min(b.effort/effortPerPlayoutTurn, longestPlayout) }

// playOut plays a plan's orders, and then both sides for a few turns. It reports
// false if the budget ran out first.
func (b *bot) playOut(s *engine.State, ours plan, enemy foe) (value int, finished bool) {
	pl, s, theirs := &b.planner, s.Clone(), enemy.reply
	for turn := range b.playoutTurns() {
		if pl.budget.spent() || s.Step(ours.orders(), theirs.orders()) != nil {
			return 0, false
		}
		count := one * (s.Ships(engine.Me) - s.Ships(engine.Enemy))
		if s.Turn == pl.turnLimit {
			return count, true
		}
		theirView := swapped(s)
		ours, theirs = pl.best(s, careful), pl.best(theirView, careful)
		latest := count + (ours.value-theirs.value)/2 // each view is gloomy; their mean is fair
		if turn == 0 {
			value = latest
		}
		value += (latest - value) * latestShare / one
		if turn < enemy.boldTurns {
			theirs = pl.best(theirView, bold)
		}
	}
	return value, !pl.budget.spent()
}

func swapped(s *engine.State) *engine.State {
	s = s.Clone()
	s.SwapSides()
	return s
}

// launched returns a state in which the enemy's orders are already in flight.
func launched(s *engine.State, orders []engine.Order) *engine.State {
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
