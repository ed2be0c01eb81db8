package planner

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// Alternatives returns a plan and up to n more that give other orders on this
// turn, best first.
//
// Besides the greedy plan, some leave out one of its targets. The rest each begin
// with another move, even one that loses alone: the greediest first move often
// leaves too little for a better pair, and the evaluation is not always right.
func (pl *Planner) Alternatives(s *engine.State, w *Weights, n int) []Plan {
	workBefore := pl.work
	pl.setUp(s, w)
	pl.start.save(&pl.position, pl.work-workBefore)
	pl.hasty = false
	pl.gatherIdeas(s.Turn)
	ideas := slices.Clone(pl.ideas)
	slices.SortStableFunc(ideas, func(a, b idea) int { return cmp.Compare(b.gain, a.gain) })
	openings := pl.openings(ideas)
	pl.addBestMoves()
	plans := []Plan{pl.plan()}

	restart := func() {
		pl.workLimit = pl.work + workPerPlan
		pl.start.restore(&pl.position)
		pl.ideas = append(pl.ideas[:0], ideas...)
	}
	for _, target := range plans[0].targets() {
		restart()
		pl.ideas = slices.DeleteFunc(pl.ideas, func(id idea) bool { return id.target == target })
		pl.addBestMoves()
		plans = appendNew(plans, pl.plan())
	}
	for _, first := range openings[:min(len(openings), 2*n)] {
		restart()
		pl.try(&first)
		pl.trial.commit(&pl.move)
		pl.addBestMoves()
		plans = appendNew(plans, pl.plan())
	}
	slices.SortStableFunc(plans, func(a, b Plan) int { return cmp.Compare(b.Value, a.Value) })
	return plans[:min(len(plans), 1+n)]
}

// openings picks the ideas that launch ships now. So that they are varied, the
// best for each target comes before the second best for any.
func (pl *Planner) openings(ideas []idea) []idea {
	type opening struct {
		idea
		rankForTarget int
	}
	var ranked []opening
	counts := make([]int, len(pl.planets))
	for _, id := range ideas {
		pl.realize(&id)
		if slices.ContainsFunc(pl.move.shipments, shipment.leavesNow) {
			ranked = append(ranked, opening{id, counts[id.target]})
			counts[id.target]++
		}
	}
	slices.SortStableFunc(ranked, func(a, b opening) int { return a.rankForTarget - b.rankForTarget })
	openings := make([]idea, len(ranked))
	for i, o := range ranked {
		openings[i] = o.idea
	}
	return openings
}

// targets returns the planets that a plan sends ships to on this turn.
func (p *Plan) targets() []int {
	var targets []int
	for _, o := range p.Orders {
		targets = append(targets, o.Destination)
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// Contains reports whether one of the plans gives the same orders as p.
func Contains(plans []Plan, p Plan) bool {
	return slices.ContainsFunc(plans, func(other Plan) bool { return slices.Equal(other.Orders, p.Orders) })
}

func appendNew(plans []Plan, p Plan) []Plan {
	if Contains(plans, p) {
		return plans
	}
	return append(plans, p)
}
