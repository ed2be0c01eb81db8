package lookahead

import (
	"context"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// A playout is how a candidate fared in one scenario.
type playout struct {
	payoff int
	turns  []note.Orders // These are the turns after the first, if the search keeps a history.
}

// playOut plays our orders and the scenario's reply, then the planner's choices
// for both sides.
//
// One ship can tip a playout, so the payoff is a running mean over its turns.
func (se *Search) playOut(ctx context.Context, pl *planner.Planner, start *engine.State, orders []engine.Order, sc *scenario) (p playout) {
	s, theirView := start.Clone(), new(engine.State)
	reply := sc.reply
	for turn := 0; turn < se.playoutTurns && ctx.Err() == nil; turn++ {
		if s.Step(orders, reply) != nil {
			p.payoff = -win // The planner gives no illegal order; if it did, it would lose.
			return p
		}
		if se.history != nil && turn > 0 {
			p.turns = append(p.turns, note.OrdersOf(orders, reply))
		}
		if winner, over := se.outcome(s); over {
			p.payoff = winner * win
			return p
		}
		theirView.CopyFrom(s)
		theirView.SwapSides()
		ours := se.memo.quick(ctx, pl, s, &se.weights)
		theirs := se.memo.quick(ctx, pl, theirView, &sc.weights)
		orders, reply = ours.Orders, theirs.Orders

		latest := se.payoff(s, se.lead(s, ours, theirs))
		if turn == 0 {
			p.payoff = latest
		}
		p.payoff += (latest - p.payoff) * latestShare(se.playoutTurns) / planner.One
	}
	return p
}

// outcome returns 1 if we have won, -1 if the enemy has, and 0 for a draw.
func (se *Search) outcome(s *engine.State) (winner int, over bool) {
	outcome, over := s.Outcome(s.Turn + se.turnsLeft(s))
	switch outcome.Winner {
	case engine.Me:
		return 1, over
	case engine.Enemy:
		return -1, over
	default:
		return 0, over
	}
}
