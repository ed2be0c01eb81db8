// Package engine is the deterministic simulator of Planet Wars, the game of
// the 2010 Google AI Challenge.
//
// A [Board] holds what never changes in a game and a [State] holds the rest.
// [State.Step] plays one turn, and a [Bot] chooses the orders for it. The
// package does no I/O, gives the same results on every platform, and does not
// allocate once a state's slices have grown to fit.
//
// Package [github.com/planetwars/planetwars/engine/forecast] answers
// questions about the future of a state, and package
// [github.com/planetwars/planetwars/engine/protocol] runs a Bot on standard
// input and output.
package engine

// RulesVersion changes whenever the same map and orders could give another
// game. Results of different versions are never mixed.
const RulesVersion = 1
