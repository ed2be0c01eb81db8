package analysis

import "github.com/planetwars/planetwars/engine"

// A glance compares the moves of [engine.Me] in one position, without playing them out.
type glance struct {
	judge    *judge
	state    *engine.State
	standing Standing
	// Of the move that the standing assumes:
	lead, stray int
}

func (j *judge) glanceAt(s *engine.State, assessed assessment) glance {
	g := glance{judge: j, state: s, standing: assessed.Standing}
	g.lead, g.stray = g.appraise(assessed.ours)
	return g
}

func (g glance) appraise(orders []engine.Order) (lead, stray int) {
	g.judge.countOverhead(g.state)
	plan := g.judge.adviser.Appraise(g.state, orders)
	return plan.Lead, strayFlight(g.state, plan)
}

// chanceAfter returns about what chance the orders leave. It ignores any change in growth,
// as a plan that is further behind buys dearer planets, and would seem the better for it.
func (g glance) chanceAfter(orders []engine.Order) Chance {
	lead, stray := g.appraise(orders)
	after := g.standing
	after.lead += lead - g.lead
	after.stray += stray - g.stray
	return Fitted.Chance(after)
}
