// Package lookahead chooses among the planner's plans and some thrusts, by playing them out.
//
// The planner's evaluation lets the same ships defend every planet; spending them
// shows who is overstretched. So each candidate (candidates.go) is played out
// (playout.go) in one scenario after another, each a guess at how the enemy will
// play (opponent.go), and the network judges where it leads (judge.go). The candidates
// that trail are dropped (race.go). More effort buys more candidates, more scenarios
// and longer playouts (breadth.go), and there is an answer at any time.
package lookahead

import (
	"context"
	"fmt"
	"sync"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A Search chooses the orders of [engine.Me] on each turn of one game.
type Search struct {
	weights   planner.Weights
	effort    int
	turnLimit int
	judges    []*judge // There is one for each thread.
	opponent  opponent
	history   *history // It is nil unless the turn is being explained.
}

// New returns a search for a game of at most so many turns. Its orders do not
// depend on the number of threads.
func New(turnLimit int, weights planner.Weights, effort, threads int) *Search {
	se := &Search{weights: weights, effort: effort, turnLimit: turnLimit, opponent: newOpponent(weights)}
	for range threads {
		se.judges = append(se.judges, &judge{Planner: planner.New(turnLimit)})
	}
	return se
}

// Choose returns the orders for a turn. Once ctx is done it soon returns the best
// that it has found.
func (se *Search) Choose(ctx context.Context, s *engine.State) []engine.Order {
	start := se.Work()
	first, workPerPlan := se.begin(ctx, s)
	if !paysForSearch(se.effort, workPerPlan, len(first.Orders)) {
		return se.unsearched(first.Orders, "its level or effort does not pay for one")
	}
	logOdds := se.judges[0].assess(s, &se.weights, &se.weights).logOdds
	if isWon(s, first, logOdds) {
		return se.unsearched(first.Orders, "it takes the game for won")
	}
	b := breadthAt(effortOn(se.effort, s.Turn, logOdds), workPerPlan)
	r := newRace(se.candidates(s, b, logOdds))
	se.runHeats(ctx, s, r, b)
	se.runFinal(ctx, s, r, b, start+b.workWith(se.turnsInView(s)))
	switch {
	case r.scenarios == 0 && ctx.Err() != nil: // The candidates may be unfinished.
		return se.unsearched(first.Orders, "its time ran out")
	case r.scenarios == 0:
		return se.unsearched(r.runners[0].orders, "it found no other")
	case se.history != nil:
		se.history.race = r
	}
	return r.runners[0].orders
}

// Observe leaves the search as [Search.Choose] would, without choosing. All that it carries
// from turn to turn is how well each style has foretold the enemy.
func (se *Search) Observe(ctx context.Context, s *engine.State) { se.begin(ctx, s) }

// begin returns the planner's first plan for a turn, and follows the enemy's style.
func (se *Search) begin(ctx context.Context, s *engine.State) (first planner.Plan, work int) {
	for _, j := range se.judges {
		j.Stop = ctx.Done()
	}
	se.opponent.observe(s)
	start := se.Work()
	first = se.judges[0].Quick(s, &se.weights)
	if work = se.Work() - start; paysForSearch(se.effort, work, len(first.Orders)) {
		se.opponent.predict(se.judges[0].Planner, s)
	}
	return first, work
}

// turnsInView returns how far the planner looks ahead, as on a contest map.
func (se *Search) turnsInView(s *engine.State) int {
	if left := se.turnLimit - s.Turn; left > 0 {
		return min(left, se.weights.Horizon)
	}
	return se.weights.Horizon
}

// unsearched returns orders that are played without a race, for some reason.
func (se *Search) unsearched(orders []engine.Order, reason string) []engine.Order {
	if se.history != nil {
		se.history.noSearch = reason
	}
	return orders
}

// Work counts the search's thinking so far, as [planner.Planner.Work] does.
func (se *Search) Work() (work int) {
	for _, j := range se.judges {
		work += j.Work()
	}
	return work
}

// runHeats halves the field until the finalists are left. A heat is played out for one turn,
// so the network has the say.
func (se *Search) runHeats(ctx context.Context, s *engine.State, r *race, b breadth) {
	for len(r.runners) > b.finalists {
		playouts := se.playOutAll(ctx, s, r.runners, se.scenario(r.scenarios, 1))
		if ctx.Err() != nil {
			return
		}
		r.add(playouts)
		r.keep(max(b.finalists, len(r.runners)/2), fmt.Sprintf("It was dropped after heat %d. A heat is played out for one turn.", r.scenarios))
	}
	se.opponent.restartScenarios()
}

// runFinal adds scenarios to a race until the work is spent, and thins the field in step with
// that. Dropping runners sooner would favour gambles, which lead until their rare disasters.
func (se *Search) runFinal(ctx context.Context, s *engine.State, r *race, b breadth, workLimit int) {
	work := max(1, workLimit-se.Work())
	for n, left := 0, work; len(r.runners) > 1 && left > 0; n++ {
		playouts := se.playOutAll(ctx, s, r.runners, se.scenario(n, b.finalTurns))
		if ctx.Err() != nil {
			return
		}
		if n == 0 {
			r.restart()
		}
		r.add(playouts)
		left = max(0, workLimit-se.Work())
		r.keep(2+left/(1+work/b.finalists), fmt.Sprintf("It was dropped after playout %d, as it was among the last.", r.scenarios))
	}
}

// scenario varies our own later play too, after the first, so that playouts differ more.
func (se *Search) scenario(before, turns int) *scenario {
	sc := se.opponent.scenario(se.judges[0].Planner, before)
	sc.ours, sc.turns = se.weights, turns
	if before > 0 {
		sc.ours = varied(se.weights, se.opponent.rng)
	}
	return &sc
}

// playOutAll plays each runner out in one scenario, sharing them among the threads.
func (se *Search) playOutAll(ctx context.Context, s *engine.State, runners []runner, sc *scenario) []playout {
	playouts := make([]playout, len(runners))
	waiting := make(chan int, len(runners))
	for i := range runners {
		waiting <- i
	}
	close(waiting)
	work := func(j *judge) {
		for i := range waiting {
			playouts[i] = se.playOut(ctx, j, s, runners[i].orders, sc)
		}
	}

	var others sync.WaitGroup
	for _, j := range se.judges[1:] {
		others.Go(func() { work(j) })
	}
	work(se.judges[0])
	others.Wait()
	return playouts
}
