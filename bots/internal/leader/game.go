package leader

import (
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A move is a subset of a turn's options, as a bit for each.
type move uint

// A turn is a state with the options that the game has found in it. The nodes
// of our move and of the enemy's reply share one.
type turn struct {
	state     engine.State
	forecast  forecast.Forecast // It is of the state with the supply launched.
	sides     sides
	supply    []engine.Order // These go to the leaders, and are part of all our moves.
	proposals []engine.Order // Each leader has at most one.
	attacks   []engine.Order // These are the enemy's options.
}

// A node is a position in the search. Moves are simultaneous, so ours waits in
// a node of its own until the enemy has answered the same state.
type node struct {
	own    turn  // It is used only if this node starts a turn.
	turn   *turn // It is &own, or the parent's turn once we have moved.
	chosen move
}

// A game is Planet Wars cut down to a few moves a side.
type game struct {
	scorer        Scorer
	leaders       int
	attackLeaders bool

	// The rest is scratch space.
	planned      forecast.Forecast
	ours, theirs []engine.Order
}

// us is the agent that maximises.
const us = 0

func (*game) Agents() int { return 2 }

// Moves puts larger subsets before their parts, so that equal values go to the
// move that acts. A bot that prefers to wait puts things off for ever.
func (g *game) Moves(buf []move, n *node, agent int) []move {
	t := n.turn
	if agent != us {
		t.attacks = t.sides.appendAttacks(t.attacks[:0], &t.state, g.attackLeaders)
		for i := range t.attacks {
			buf = append(buf, 1<<i)
		}
		return append(buf, 0)
	}
	g.plan(t)
	for subset := 1<<len(t.proposals) - 1; subset >= 0; subset-- {
		buf = append(buf, move(subset))
	}
	return buf
}

// plan finds our options in a turn. Each leader counts on the proposals before
// its own, so that two do not pay for the same capture.
func (g *game) plan(t *turn) {
	s, f := &t.state, &t.forecast
	f.Reset(s)
	t.sides.reset(s, g.leaders)
	t.proposals, t.supply = t.proposals[:0], t.supply[:0]
	for _, planet := range t.sides.ours {
		half := s.Planets[planet].Ships / 2
		if half > 0 && !slices.Contains(t.sides.leaders, planet) && f.Incoming(engine.Enemy, planet) == 0 {
			leader, _ := nearest(s.Board, planet, t.sides.leaders)
			t.supply = append(t.supply, engine.Order{Source: planet, Destination: leader, Ships: half})
		}
	}
	for _, o := range t.supply {
		f.Launch(o)
	}
	g.planned.CopyFrom(f)
	for _, leader := range t.sides.leaders {
		if o, ok := g.scorer.BestOrder(s, &g.planned, leader); ok {
			t.proposals = append(t.proposals, o)
			g.planned.Launch(o)
		}
	}
}

func (g *game) Apply(next, n *node, agent int, m move) {
	if agent == us {
		next.turn, next.chosen = n.turn, m
		return
	}
	g.ours = n.turn.appendOrders(g.ours[:0], n.chosen)
	g.theirs = appendSubset(g.theirs[:0], n.turn.attacks, m)
	next.start(&n.turn.state)
	if err := next.own.state.Step(g.ours, g.theirs); err != nil {
		panic(fmt.Sprintf("leader: generated an illegal move: %v", err))
	}
}

// start makes n the beginning of a turn in state s.
func (n *node) start(s *engine.State) {
	n.own.state.CopyFrom(s)
	n.turn, n.chosen = &n.own, 0
}

// evaluate is the lookahead evaluation, with any move of ours launched.
func (g *game) evaluate(n *node) float64 {
	t := n.turn
	if t == &n.own {
		t.forecast.Reset(&t.state)
	}
	g.ours = appendSubset(g.ours[:0], t.proposals, n.chosen)
	return float64(t.forecast.ValueAfter(engine.Me, g.ours...))
}

// appendOrders appends all the orders of one of our moves.
func (t *turn) appendOrders(orders []engine.Order, m move) []engine.Order {
	return appendSubset(append(orders, t.supply...), t.proposals, m)
}

func appendSubset(orders, options []engine.Order, m move) []engine.Order {
	for i, o := range options {
		if m&(1<<i) != 0 {
			orders = append(orders, o)
		}
	}
	return orders
}
