package lookahead

import (
	"context"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// A playout is how a candidate fared in one scenario.
type playout struct {
	scenario *scenario
	payoff   int
	turns    []note.Orders // These are the turns after the first, if the search keeps a history.
}

// playOut plays our orders and the scenario's reply, then the planner's choices
// for both sides.
//
// One ship can tip a playout, so the payoff is the mean over its turns.
func (se *Search) playOut(ctx context.Context, j *judge, start *engine.State, orders []engine.Order, sc *scenario) playout {
	p, s := playout{scenario: sc}, start.Clone()
	next := assessment{ours: orders, theirs: sc.reply}
	for turn := 0; turn < sc.turns && ctx.Err() == nil; turn++ {
		if s.Step(next.ours, next.theirs) != nil {
			p.payoff = -win // The planner gives no illegal order; if it did, it would lose.
			return p
		}
		if se.history != nil && turn > 0 {
			p.turns = append(p.turns, note.OrdersOf(next.ours, next.theirs))
		}
		if winner, over := se.outcome(s); over {
			p.payoff = winner * win
			return p
		}
		next = j.assess(s, &sc.ours, &sc.theirs)
		p.payoff += (payoff(next.logOdds) - p.payoff) / (turn + 1)
	}
	return p
}

// outcome returns 1 if we have won, -1 if the enemy has, and 0 for a draw.
func (se *Search) outcome(s *engine.State) (winner int, over bool) {
	turnLimit := se.turnLimit
	if s.Turn > turnLimit { // The limit has proved not to be the true one.
		turnLimit = s.Turn + 1
	}
	outcome, over := s.Outcome(turnLimit)
	switch outcome.Winner {
	case engine.Me:
		return 1, over
	case engine.Enemy:
		return -1, over
	default:
		return 0, over
	}
}
