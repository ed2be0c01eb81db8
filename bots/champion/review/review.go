// Package review lends the champion's judgement to tools that study games.
//
// Its answers are the same on every platform, and change when the champion does.
package review

import (
	"github.com/planetwars/planetwars/bots/champion/internal/lookahead"
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A Plan is a move for [engine.Me], and where it leads if the enemy makes the most of
// any weakness. It looks some tens of turns ahead, and never past the end of the game.
type Plan struct {
	Orders []engine.Order  // These are this turn's, normalized.
	Lead   int             // It is in ships, less what is at risk.
	Owners []engine.Player // They are indexed by planet.
}

// A Style is a reasonable way to play. The zero value is the champion's own.
type Style struct {
	RiskProfile uint // Any but 0 is bolder or warier.
	Variation   uint // Any but 0 differs a little, at random.
}

// An Adviser plans without searching. It is not safe for concurrent use.
type Adviser struct {
	planner *planner.Planner
	styles  map[Style]*planner.Weights
}

// NewAdviser returns an adviser for games of at most so many turns.
func NewAdviser(turnLimit int) *Adviser {
	return &Adviser{planner: planner.New(turnLimit), styles: map[Style]*planner.Weights{}}
}

// Plan returns a good plan, in a style.
func (a *Adviser) Plan(s *engine.State, style Style) Plan {
	return summarize(s, a.planner.Quick(s, a.weights(style)))
}

// Appraise returns the plan that begins with the orders, which must be legal.
func (a *Adviser) Appraise(s *engine.State, orders []engine.Order) Plan {
	return summarize(s, a.planner.Appraise(s, a.weights(Style{}), orders))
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
// machine. A million is a few milliseconds.
func (a *Adviser) Work() int { return a.planner.Work() }

func (a *Adviser) weights(style Style) *planner.Weights {
	if a.styles[style] == nil {
		a.styles[style] = new(lookahead.VariedStyle(style.RiskProfile, style.Variation))
	}
	return a.styles[style]
}

func summarize(s *engine.State, p planner.Plan) Plan {
	owners := make([]engine.Player, len(p.Owners))
	for planet, sign := range p.Owners {
		switch {
		case sign > 0:
			owners[planet] = engine.Me
		case sign < 0:
			owners[planet] = engine.Enemy
		}
	}
	return Plan{Orders: p.Orders, Lead: s.Ships(engine.Me) - s.Ships(engine.Enemy) + p.Worth/planner.One, Owners: owners}
}
