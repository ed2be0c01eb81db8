package champion

import (
	"cmp"
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A plan is a set of moves.
type plan struct {
	shipments []shipment
	bonus     int // of its moves
	value     int // of the position with it, bonus included
}

// orders returns what the plan does on this turn.
func (p plan) orders() (orders []engine.Order) {
	for _, s := range p.shipments {
		if s.turn == 0 {
			orders = append(orders, s.Order)
		}
	}
	return engine.Normalize(orders)
}

// A planner builds plans for whoever is [engine.Me] in a state.
type planner struct {
	turnLimit int
	budget    budget

	// Scratch space:
	geography
	future        forecast.Forecast
	trial         trial
	root, current position
	move          move
	ideas, pool   []idea
	seen          []uint64
}

// impossible is the gain of an idea that cannot be carried out.
const impossible = math.MinInt

// setUp makes a state the root.
func (pl *planner) setUp(s *engine.State, mood temper) {
	pl.budget.left -= len(s.Planets) * len(s.Planets) / 4
	pl.future.Reset(s)
	pl.root.reset(s, newOutlook(mood, s.Turn, pl.turnLimit, pl.future.Value(engine.Me)))
}

// appraise returns a plan's value at a root that it was not made for. If its
// later shipments are impossible there, only this turn's count.
func (pl *planner) appraise(p plan) int {
	if !pl.trial.begin(&pl.root, p.shipments) {
		pl.trial.begin(&pl.root, slices.DeleteFunc(slices.Clone(p.shipments), func(s shipment) bool { return s.turn > 0 }))
	}
	return pl.trial.total(&pl.root).value(pl.root.threatShare)
}

func (pl *planner) best(s *engine.State, mood temper) plan { return pl.plans(s, mood, 1)[0] }

// plans returns waiting and up to n other plans, best first. Each starts from
// the best idea for another target, because the greediest first move often
// leaves too little for a better pair.
func (pl *planner) plans(s *engine.State, mood temper, n int) []plan {
	root := &pl.root
	pl.setUp(s, mood)
	pl.survey(root)
	pl.tryAllIdeas(s.Turn)

	plans := []plan{{value: root.plan.value}}
	var opened []int
	for i := range pl.ideas {
		first := &pl.ideas[i]
		if len(opened) == n || first.gain <= 0 {
			break
		}
		if slices.Contains(opened, first.target) {
			continue
		}
		opened = append(opened, first.target)
		p := pl.extend(first)
		if !slices.ContainsFunc(plans, func(other plan) bool { return other.value == p.value }) {
			plans = append(plans, plan{slices.Clone(p.shipments), p.bonus, p.value})
		}
	}
	slices.SortStableFunc(plans, func(a, b plan) int { return cmp.Compare(b.value, a.value) })
	return plans
}

// tryAllIdeas leaves the root's ideas sorted by what each gains alone. On a map
// too large for that it leaves half the budget for combining them, and starts
// elsewhere on each turn.
func (pl *planner) tryAllIdeas(turn int) {
	const stride = 97
	pl.ideas = pl.ideas[:0]
	planets, reserve := len(pl.root.lanes), pl.budget.left/2
	for i := 0; i < planets && pl.budget.left > reserve && !pl.budget.spent(); i++ {
		pl.tryIdeasFor((i + turn*stride) % planets)
	}
	slices.SortStableFunc(pl.ideas, byGain)
}

// tryIdeasFor keeps those of a target's ideas that are possible and make
// different moves.
func (pl *planner) tryIdeasFor(target int) {
	pl.pool, pl.seen = pl.appendIdeas(pl.pool[:0], &pl.root, target), pl.seen[:0]
	for _, id := range pl.pool {
		if !pl.realize(&pl.move, &pl.root, &id) {
			continue
		}
		fingerprint := pl.move.fingerprint()
		if slices.Contains(pl.seen, fingerprint) {
			continue
		}
		pl.seen = append(pl.seen, fingerprint)
		if pl.weigh(&pl.root, &id); id.gain != impossible {
			pl.ideas = append(pl.ideas, id)
		}
	}
}

func byGain(a, b idea) int { return cmp.Or(cmp.Compare(b.gain, a.gain), a.target-b.target) }

// try works an idea out into pl.move, and sets its gain in p.
func (pl *planner) try(p *position, id *idea) {
	if id.gain = impossible; pl.realize(&pl.move, p, id) {
		pl.weigh(p, id)
	}
}

// weigh sets the gain of the idea that pl.move carries out.
func (pl *planner) weigh(p *position, id *idea) {
	if id.gain = impossible; !pl.trial.begin(p, pl.move.shipments) {
		return
	}
	pl.budget.left -= len(p.lanes)
	// An attack that the enemy can simply turn away is a bluff, and good bots call it.
	attack := p.finalOwner(id.target) == them && p.lanes[id.target].owner[0] != us
	if attack && !pl.trial.verdict(p, id.target).winnable {
		return
	}
	after := pl.trial.total(p)
	if id.gain = after.value(p.threatShare) + p.plan.bonus + pl.move.bonus - p.plan.value; id.gain <= 0 {
		credit := pl.invest(p, id, after) - id.gain
		id.gain, pl.move.bonus = id.gain+credit, pl.move.bonus+credit
	}
}

// extend starts a plan with one idea and adds the best of the rest while any helps.
func (pl *planner) extend(first *idea) plan {
	p := &pl.current
	p.copyFrom(&pl.root)
	pl.pool = pl.pool[:0]
	for _, id := range pl.ideas {
		if id.gain > 0 || len(pl.pool) < spareIdeas {
			pl.pool = append(pl.pool, id)
		}
	}
	for next := first; next != nil; next = pl.bestAddition(p) {
		pl.try(p, next)
		pl.trial.commit(p, &pl.move)
	}
	return p.plan
}

// bestAddition assumes that an idea seldom gains from the moves before it, so it
// tries again only those whose last gain could still be the best.
func (pl *planner) bestAddition(p *position) (best *idea) {
	slices.SortStableFunc(pl.pool, byGain)
	for i := range pl.pool {
		id := &pl.pool[i]
		if id.gain == impossible || best != nil && id.gain <= best.gain || pl.budget.spent() {
			break
		}
		if pl.try(p, id); id.gain > 0 && (best == nil || id.gain > best.gain) {
			best = id
		}
	}
	return best
}
