package main

import (
	"context"
	"math/rand/v2"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/bots/champion/internal/lookahead"
	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A game is played by two planners, whose styles change now and then. On some turns a side
// deviates from its plan, so that the network sees the kinds of move that a search tries.
type game struct {
	rng       *rand.Rand
	state     *engine.State
	turnLimit int
	planner   *planner.Planner
	latest    *network.Evaluator
	styles    [2]planner.Weights

	// A side deviates on one turn in so many, and more often in the opening.
	deviationGap int
	// guides choose each side's deviations. Where one is nil, chance does.
	guides [2]*network.Evaluator
}

// newGame takes the networks so far, the latest last. In a guided game the sides deviate
// often, and mostly as the latest or an earlier network prefers.
func newGame(versions []*network.Network, guided bool, rng *rand.Rand) *game {
	g := &game{rng: rng, state: drawMap(rng), turnLimit: engine.DefaultTurns, deviationGap: 80}
	if oneIn(rng, 10) {
		g.turnLimit = 20 + rng.IntN(300)
	}
	g.planner, g.latest = planner.New(g.turnLimit), network.NewEvaluator(versions[len(versions)-1])
	g.styles = [2]planner.Weights{drawStyle(rng), drawStyle(rng)}
	if guided {
		g.deviationGap = 12
		g.guides = [2]*network.Evaluator{g.latest, network.NewEvaluator(versions[len(versions)-1-rng.IntN(len(versions)/2+1)])}
	}
	if oneIn(rng, 12) {
		g.playBadly(rng.IntN(g.turnLimit / 2))
	}
	return g
}

// drawStyle favours the champion's own risk profile.
func drawStyle(rng *rand.Rand) planner.Weights {
	profile := [...]uint{0, 0, 0, 1, 2, 2}[rng.IntN(6)]
	return lookahead.VariedStyle(profile, rng.UintN(2)*rng.UintN(1<<30))
}

// playBadly has two simple bots play some turns, as the network also judges learners' games.
func (g *game) playBadly(turns int) {
	names := [...]string{"basicbot", "maxungreedy", "max2", "bully", "dual", "prospector", "rage"}
	var players [2]engine.Bot
	for side := range players {
		spec, err := bots.Parse(names[g.rng.IntN(len(names))])
		check(err)
		players[side] = spec.New(engine.Setup{Turns: g.turnLimit})
	}
	for range turns {
		var orders [2][]engine.Order
		for side, view := range views(g.state) {
			var err error
			orders[side], err = players[side].Play(context.Background(), view)
			check(err)
		}
		check(g.state.Step(orders[0], orders[1]))
	}
}

// views returns a copy of the state for each side.
func views(s *engine.State) [2]*engine.State {
	theirs := s.Clone()
	theirs.SwapSides()
	return [2]*engine.State{s.Clone(), theirs}
}

// play goes on until the game is over or, in most games, all but decided.
func (g *game) play() (r record) {
	const sure = network.Certain / 100
	r.playedOut = oneIn(g.rng, 10)
	for {
		if outcome, over := g.state.Outcome(g.turnLimit); over {
			r.end = [...]int{engine.Neutral: network.Certain / 2, engine.Player1: network.Certain, engine.Player2: 0}[outcome.Winner]
			return r
		}
		planned, sides := g.describe(g.state)
		chance := network.Chance(g.latest.LogOdds(sides[0], sides[1]))
		if !r.playedOut && doubt(chance) < sure {
			r.end = chance
			return r
		}
		r.turns = append(r.turns, sample{sides, chance})

		orders := planned
		for side := range orders {
			if oneIn(g.rng, min(2+2*g.state.Turn, g.deviationGap)) {
				orders[side] = g.deviate(side, planned)
			}
			if oneIn(g.rng, 16) {
				g.styles[side] = drawStyle(g.rng)
			}
		}
		check(g.state.Step(orders[0], orders[1]))
	}
}

func (g *game) describe(s *engine.State) (orders [2][]engine.Order, sides [2]*network.Features) {
	return g.planner.Describe(s, &g.styles[0], &g.styles[1])
}

// deviate returns one of a side's other moves. A guide looks one turn ahead from each.
func (g *game) deviate(side int, planned [2][]engine.Order) (orders []engine.Order) {
	const alternatives, wild = 4, 3
	view := views(g.state)[side]
	plans := g.planner.Alternatives(view, &g.styles[side], alternatives)
	for range wild {
		if p := g.planner.Quick(view, new(lookahead.Wild(g.styles[side], g.rng))); !planner.Contains(plans, p) {
			plans = append(plans, p)
		}
	}
	if g.guides[side] == nil || oneIn(g.rng, 8) {
		return plans[g.rng.IntN(len(plans))].Orders
	}
	best := 0
	for i, p := range plans {
		next := g.state.Clone()
		planned[side] = p.Orders
		check(next.Step(planned[0], planned[1]))
		_, sides := g.describe(next)
		if logOdds := g.guides[side].LogOdds(sides[side], sides[1-side]); i == 0 || logOdds > best {
			orders, best = p.Orders, logOdds
		}
	}
	return orders
}

// check is for errors that only a fault in this module can cause, such as an illegal order.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
