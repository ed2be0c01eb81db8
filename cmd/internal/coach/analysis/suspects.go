package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// mostSuspects is how many of a player's moves are examined, if the budget allows.
const mostSuspects = 30

// findMistakes examines a player's most suspect moves, until its budget is spent.
func (a *analyst) findMistakes(ctx context.Context, player engine.Player, suspicion []Chance) (found []Mistake, err error) {
	suspects, err := a.suspects(ctx, player, suspicion)
	if err != nil {
		return nil, err
	}
	start := a.judge.work()
	for _, s := range suspects {
		spent := a.judge.work() - start
		if spent >= a.budget.suspects {
			break
		}
		a.onProgress(fmt.Sprintf("player %d's moves", player), spent, a.budget.suspects)
		played := a.game.Turns[s.Turn].Orders[player-1]
		m, isMistake := newExamination(a.judge, s, a.budget.suspects).verdict(ctx, played)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if isMistake {
			m.Player = player
			found = append(found, m)
		}
	}
	return found, nil
}

// suspects returns the positions in which a player's moves look worst, the worst first, as
// the player saw them.
func (a *analyst) suspects(ctx context.Context, player engine.Player, suspicion []Chance) ([]*engine.State, error) {
	var turns []int
	for turn, cost := range suspicion {
		if cost >= leastCost/4 {
			turns = append(turns, turn)
		}
	}
	slices.SortStableFunc(turns, func(x, y int) int { return cmp.Compare(suspicion[y], suspicion[x]) })
	turns = turns[:min(len(turns), mostSuspects)]

	states := make([]*engine.State, len(turns))
	for s := range a.game.States() {
		if ctx.Err() != nil || !slices.Contains(states, nil) {
			break
		}
		if rank := slices.Index(turns, s.Turn); rank >= 0 {
			states[rank] = viewOf(s, player)
		}
	}
	return states, ctx.Err()
}
