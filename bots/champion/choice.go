package champion

import (
	"context"
	"math"
	"slices"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
)

// A table is the game in which each agent picks one entry from a list, unseen.
type table [][]int

// picks are what the agents have picked.
type picks [2]int

func (t table) Agents() int                                { return len(t) }
func (t table) Moves(buf []int, _ *picks, agent int) []int { return append(buf, t[agent]...) }

func (table) Apply(next, before *picks, agent, pick int) {
	*next = *before
	next[agent] = pick
}

// best returns our pick with the highest mean payoff. Cut short, it returns the
// best so far, or the first.
func (t table) best(ctx context.Context, payoff func(*picks) float64) int {
	searcher := search.Searcher[picks, int]{Game: t, Evaluate: payoff, Algorithm: search.Expectimax}
	result, _ := searcher.Search(ctx, new(picks), len(t))
	return result.Move
}

// distinct returns the indexes of the plans that differ on this turn.
func distinct(plans []plan) (indexes []int) {
	for i, p := range plans {
		if !slices.ContainsFunc(indexes, func(j int) bool { return slices.Equal(plans[j].orders(), p.orders()) }) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// chooseByPlayout plays each plan's orders, and then both sides for a few turns.
// The evaluation lets the same ships defend every planet; spending them shows
// which expansions overreach.
func (b *bot) chooseByPlayout(ctx context.Context, s *engine.State) []engine.Order {
	pl := &b.planner
	plans := pl.plans(s, openingPlans)
	options := distinct(plans)
	if len(options) == 1 || pl.budget.spent() {
		return plans[0].orders()
	}
	reply := pl.plans(swapped(s), 1)[0].orders()
	return plans[table{options}.best(ctx, func(p *picks) float64 {
		value, finished := b.playOut(s, plans[p[0]].orders(), reply)
		if !finished {
			return math.Inf(-1)
		}
		return float64(value + plans[p[0]].value*firstImpression/one)
	})].orders()
}

// playOut reports false if the budget ran out first.
func (b *bot) playOut(s *engine.State, ours, theirs []engine.Order) (value int, finished bool) {
	pl, s := &b.planner, s.Clone()
	for range min(max(b.effort/effortPerPlayoutTurn, 1), longestPlayout) {
		if pl.budget.spent() || s.Step(ours, theirs) != nil {
			return 0, false
		}
		if value = one * (s.Ships(engine.Me) - s.Ships(engine.Enemy)); s.Turn == pl.turnLimit {
			break
		}
		ourPlan, theirPlan := pl.plans(s, 1)[0], pl.plans(swapped(s), 1)[0]
		ours, theirs = ourPlan.orders(), theirPlan.orders()
		value += (ourPlan.value - theirPlan.value) / 2 // each view is gloomy; their mean is fair
	}
	return value, !pl.budget.spent()
}

// chooseAgainstReplies picks the plan that does best against the orders that we
// would consider in the enemy's place. The likeliest counts as much as all the
// rest, and gets a plan made to answer it.
func (b *bot) chooseAgainstReplies(ctx context.Context, s *engine.State) []engine.Order {
	pl := &b.planner
	plans := pl.plans(s, ourPlans)
	if pl.budget.spent() {
		return plans[0].orders()
	}
	replies := pl.plans(swapped(s), theirPlans)
	if likeliest := replies[0].orders(); len(likeliest) > 0 && !pl.budget.spent() {
		plans = append(plans, pl.plans(launched(s, likeliest), 1)[0])
	}
	if len(plans) == 1 || pl.budget.spent() {
		return plans[0].orders()
	}

	ours, theirs, outlook := make([]int, len(plans)), distinct(replies), pl.outlook(s)
	for i := range ours {
		ours[i] = i
	}
	b.answers = slices.Grow(b.answers[:0], len(replies))[:len(replies)]
	for _, i := range theirs {
		pl.setUp(&b.answers[i], launched(s, replies[i].orders()), outlook)
	}
	theirs = append(theirs, make([]int, len(theirs))...)
	return plans[table{ours, theirs}.best(ctx, func(p *picks) float64 {
		return float64(b.valueAgainst(&b.answers[p[1]], plans[p[0]]))
	})].orders()
}

// valueAgainst returns a plan's value in a position that it was not made for. If
// the enemy has spoiled its later shipments, only this turn's count.
func (b *bot) valueAgainst(p *position, ours plan) int {
	tr := &b.planner.trial
	if !tr.begin(p, ours.shipments) {
		tr.begin(p, slices.DeleteFunc(slices.Clone(ours.shipments), func(s shipment) bool { return s.turn > 0 }))
	}
	return tr.value(p) + ours.bonus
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
