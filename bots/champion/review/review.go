// Package review lends the champion's judgement to tools that study games.
//
// Its answers are the same on every platform, and change when the champion does.
package review

import (
	"github.com/planetwars/planetwars/bots/champion/internal/lookahead"
	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// Certain is the chance of a game that is won.
const Certain = network.Certain

// An Assessment is a position in the eyes of [engine.Me].
type Assessment struct {
	Ours, Theirs []engine.Order // Each side would give these, normalized.
	Chance       int            // It is the share of a win to expect if both sides play well, out of [Certain].
}

// A Style is a reasonable way to play. The zero value is the champion's own.
type Style struct {
	RiskProfile uint // Any but 0 is bolder or warier.
	Variation   uint // Any but 0 differs a little, at random.
}

// An Adviser plans without searching. It is not safe for concurrent use.
type Adviser struct {
	planner   *planner.Planner
	evaluator *network.Evaluator
	styles    map[Style]*planner.Weights
}

// NewAdviser returns an adviser for games of at most so many turns.
func NewAdviser(turnLimit int) *Adviser {
	return &Adviser{
		planner:   planner.New(turnLimit),
		evaluator: network.NewEvaluator(network.Trained()),
		styles:    map[Style]*planner.Weights{},
	}
}

// Orders returns a good move for [engine.Me], in a style.
func (a *Adviser) Orders(s *engine.State, style Style) []engine.Order {
	return a.planner.Quick(s, a.weights(style)).Orders
}

// Assess plans for each side in its style, and has the champion's network judge the plans.
// The answer is the same from either seat.
func (a *Adviser) Assess(s *engine.State, ourStyle, theirStyle Style) Assessment {
	orders, sides := a.planner.Describe(s, a.weights(ourStyle), a.weights(theirStyle))
	return Assessment{orders[0], orders[1], network.Chance(a.evaluator.LogOdds(sides[0], sides[1]))}
}

// Moves returns a few promising moves, the best first. It takes the work of tens of plans.
func (a *Adviser) Moves(s *engine.State) [][]engine.Order {
	const alternatives = 3
	var moves [][]engine.Order
	for _, p := range a.planner.Alternatives(s, a.weights(Style{}), alternatives) {
		moves = append(moves, p.Orders)
	}
	return moves
}

// Work counts the adviser's thinking so far. Unlike a clock, it is the same on every
// machine. A million is a millisecond or two.
func (a *Adviser) Work() int { return a.planner.Work() }

func (a *Adviser) weights(style Style) *planner.Weights {
	if a.styles[style] == nil {
		a.styles[style] = new(lookahead.VariedStyle(style.RiskProfile, style.Variation))
	}
	return a.styles[style]
}
