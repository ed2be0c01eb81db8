// Package lookahead chooses among the planner's plans by playing them out.
//
// The planner's evaluation lets the same ships defend every planet; spending them
// shows who is overstretched. So each candidate (candidates.go) is played out
// (playout.go) in one scenario after another, each a guess at how the enemy will
// play (opponent.go). The candidates that trail are dropped (race.go). More effort
// buys more candidates, more scenarios and longer playouts (tuning.go), and there
// is an answer at any time.
package lookahead

import (
	"context"
	"sync"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A Search chooses the orders of [engine.Me] on each turn of one game.
type Search struct {
	weights   planner.Weights
	breadth   breadth
	turnLimit int
	planners  []*planner.Planner // There is one for each thread.
	opponent  opponent
	memo      memo

	// These hold for the present turn.
	workLimit    int // It is for all the planners together.
	playoutTurns int
	distantWorth []int    // It is indexed by planet.
	history      *history // It is nil unless the turn is being explained.
}

// New returns a search for a game of at most so many turns. Its orders do not
// depend on the number of threads.
func New(turnLimit int, weights planner.Weights, effort, threads int) *Search {
	se := &Search{weights: weights, breadth: breadthAt(effort), turnLimit: turnLimit, opponent: newOpponent(weights)}
	for range threads {
		se.planners = append(se.planners, planner.New(turnLimit))
	}
	return se
}

// Choose returns the orders for a turn. Once ctx is done it soon returns the best
// that it has found.
func (se *Search) Choose(ctx context.Context, s *engine.State) []engine.Order {
	for _, pl := range se.planners {
		pl.Stop = ctx.Done()
	}
	start := se.Work()
	se.workLimit = start + se.breadth.workPerTurn
	se.memo.startTurn()
	se.opponent.observe(s)

	first := se.planners[0].Quick(s, &se.weights)
	se.playoutTurns = se.breadth.affordableTurns(se.Work() - start)
	if se.playoutTurns == 0 {
		return se.unsearched(first, "its level or effort does not pay for one")
	}
	se.setDistantWorth(s)
	se.opponent.predict(se.planners[0], s)
	if se.isDecided(s, first) {
		return se.unsearched(first, "it takes the game for decided")
	}
	r := newRace(se.candidates(s))
	se.run(ctx, s, r)
	switch {
	case r.scenarios == 0 && ctx.Err() != nil: // The candidates may be unfinished.
		return se.unsearched(first, "its time ran out")
	case r.scenarios == 0:
		return se.unsearched(planner.Plan{Orders: r.runners[0].orders, Worth: first.Worth}, "it found no other")
	case se.history != nil:
		se.history.race = r
	}
	return r.runners[0].orders
}

// unsearched returns the orders of a plan that is played without a race, for some reason.
func (se *Search) unsearched(p planner.Plan, reason string) []engine.Order {
	if se.history != nil {
		se.history.first, se.history.noSearch = p, reason
	}
	return p.Orders
}

// Work counts the search's thinking so far, as [planner.Planner.Work] does.
func (se *Search) Work() int {
	work := se.memo.recalledWork
	for _, pl := range se.planners {
		work += pl.Work()
	}
	return work
}

// isDecided reports whether a side's lead is too large to be worth a search. Our
// own plan's worth is not enough to go by, as it knows nothing of the enemy's.
func (se *Search) isDecided(s *engine.State, ours planner.Plan) bool {
	fair := se.lead(s, ours, se.opponent.likeliest()) / planner.One
	gloomy := shipLead(s) + ours.Worth/planner.One
	return min(fair, gloomy) > safeLead || max(fair, gloomy) < hopelessLead
}

// run adds scenarios to a race until one runner is left or the work is spent.
func (se *Search) run(ctx context.Context, s *engine.State, r *race) {
	for len(r.runners) > 1 && (r.scenarios == 0 || se.Work() < se.workLimit) {
		sc := se.opponent.scenario(se.planners[0], r.scenarios)
		playouts := se.playOutAll(ctx, s, r.runners, &sc)
		if ctx.Err() != nil {
			return
		}
		r.add(playouts)
		if se.history != nil {
			se.history.scenarios = append(se.history.scenarios, sc)
		}
	}
}

// playOutAll plays each runner out in one scenario, sharing them among the threads.
func (se *Search) playOutAll(ctx context.Context, s *engine.State, runners []runner, sc *scenario) []playout {
	playouts := make([]playout, len(runners))
	waiting := make(chan int, len(runners))
	for i := range runners {
		waiting <- i
	}
	close(waiting)
	work := func(pl *planner.Planner) {
		for i := range waiting {
			playouts[i] = se.playOut(ctx, pl, s, runners[i].orders, sc)
		}
	}

	var others sync.WaitGroup
	for _, pl := range se.planners[1:] {
		others.Go(func() { work(pl) })
	}
	work(se.planners[0])
	others.Wait()
	return playouts
}
