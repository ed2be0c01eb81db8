// Package champion is the strongest bundled bot, and the example of how to
// write one.
//
// It thinks in three steps, each with files of its own:
//
//   - Candidates: ideas for captures, defences and transfers, which may draw on
//     several planets and on ships not yet built (ideas.go, move.go).
//   - Evaluation: each planet as the known fleets leave it, and as it would fare
//     if both sides threw everything at it (lane.go, position.go, evaluate.go).
//     Neutrals that repay slowly have a test of their own (invest.go).
//   - Choice: moves are combined into a few plans (plan.go), each of which is
//     played out against a careful enemy and a bold one (choice.go).
//
// Only a plan's first turn is played; the bot plans afresh each turn.
package champion

import (
	"context"
	"time"

	"github.com/planetwars/planetwars/engine"
)

// DefaultEffort is the effort at which the bot is measured.
const DefaultEffort = 100

// New returns a champion for one game. Its thinking grows with the effort, which
// is at least 1. The same effort gives the same moves on any machine that is
// fast enough to finish in the setup's turn time.
func New(setup engine.Setup, effort int) engine.Bot {
	return &bot{effort: max(effort, 1), turnTime: setup.TurnTime, planner: planner{turnLimit: setup.Turns}}
}

type bot struct {
	effort   int
	turnTime time.Duration
	planner  planner
}

func (b *bot) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	thinking := ctx
	if b.turnTime > 0 {
		// This guard only prevents a forfeit on a slow host or a huge map.
		var cancel context.CancelFunc
		thinking, cancel = context.WithTimeout(ctx, b.turnTime*6/10)
		defer cancel()
	}
	b.planner.budget = budget{left: b.effort * workPerEffort, done: thinking.Done()}
	return b.choose(thinking, s).orders(), ctx.Err()
}

// A budget is the work left for a turn, counted in planets looked at.
type budget struct {
	left int
	done <-chan struct{}
}

func (b *budget) spent() bool {
	select {
	case <-b.done:
		return true
	default:
		return b.left <= 0
	}
}
