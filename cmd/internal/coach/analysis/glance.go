package analysis

import "github.com/planetwars/planetwars/engine"

// A glance compares the moves of [engine.Me] in one position, by looking one turn ahead.
type glance struct {
	judge *judge
	state *engine.State
	reply []engine.Order // It is the champion's, as the recorded one was not there to see.
}

func (g glance) chanceAfter(orders []engine.Order) Chance {
	next := &g.judge.next
	next.CopyFrom(g.state)
	_ = next.Step(orders, g.reply) // A verified replay, its edits and the champion give only legal orders.
	return g.judge.chanceIn(next)
}
