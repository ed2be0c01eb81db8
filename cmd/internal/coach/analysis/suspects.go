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

// findMistakes examines a player's moves after so many turns, until its budget is spent.
func (a *analyst) findMistakes(ctx context.Context, player engine.Player, turns []int) (found []Mistake, err error) {
	suspects, err := a.positions(ctx, player, turns)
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

// suspectTurns returns the numbers of turns after which a player's moves look worst, the worst
// first. Before them come the moves that most likely lost it the game.
func suspectTurns(f *findings, player engine.Player, lost *Stretch) []int {
	const mostInStretch = 8
	suspicion := f.suspicion[player-1]
	withFall := func(turn int) Chance {
		return suspicion[turn] + max(0, f.chances[turn].of(player)-f.chances[turn+1].of(player))
	}
	var inStretch, anywhere []int
	for turn := range suspicion {
		if lost.covers(player, turn+1) {
			inStretch = append(inStretch, turn)
		}
	}
	slices.SortStableFunc(inStretch, func(x, y int) int { return cmp.Compare(withFall(y), withFall(x)) })
	inStretch = inStretch[:min(len(inStretch), mostInStretch)]

	for turn, cost := range suspicion {
		if cost >= leastCost/4 && !slices.Contains(inStretch, turn) {
			anywhere = append(anywhere, turn)
		}
	}
	slices.SortStableFunc(anywhere, func(x, y int) int { return cmp.Compare(suspicion[y], suspicion[x]) })
	turns := slices.Concat(inStretch, anywhere)
	return turns[:min(len(turns), mostSuspects)]
}

// positions returns the game after each number of turns, as a player saw it.
func (a *analyst) positions(ctx context.Context, player engine.Player, turns []int) ([]*engine.State, error) {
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
