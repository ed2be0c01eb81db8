package analysis

import (
	"context"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// findings are what a survey finds. Their lists are by the number of turns played.
type findings struct {
	chances   []Chance    // They are player 1's.
	suspicion [2][]Chance // It is what each player's move seems, at a glance, to have cost.
	skipped   int
	last      *engine.State
}

// survey looks at each position of the game. Each turn adds an equal share of the budget to
// what may be spent, so the turns that a huge game skips are spread over it.
func (a *analyst) survey(ctx context.Context) (*findings, error) {
	turns := a.game.Result.Turns
	f := &findings{chances: make([]Chance, turns+1)}
	f.suspicion = [2][]Chance{make([]Chance, turns), make([]Chance, turns)}
	lastSeen, spent := 0, 0
	for s := range a.game.States() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		a.onProgress("positions", s.Turn, turns)
		switch headStart := a.budget.survey / 4; {
		case s.Turn == turns:
			f.last = s.Clone()
			f.chances[s.Turn] = a.judge.chanceIn(s) // A forfeit may have cut the game short.
		case spent > headStart+(a.budget.survey-headStart)/turns*s.Turn:
			f.skipped++
			continue
		default:
			spent += a.surveyTurn(s, f)
		}
		interpolate(f.chances[lastSeen : s.Turn+1])
		lastSeen = s.Turn
	}
	return f, nil
}

// surveyTurn returns its work. It glances at both players' moves even if only one's are
// wanted, so that the same turns are skipped either way.
func (a *analyst) surveyTurn(s *engine.State, f *findings) (work int) {
	before := a.judge.work()
	assessed := a.judge.assess(s, cast{})
	f.chances[s.Turn] = assessed.chance
	played := a.game.Turns[s.Turn].Orders
	f.suspicion[0][s.Turn] = a.suspicion(s, assessed, played[0])
	f.suspicion[1][s.Turn] = a.suspicion(viewOf(s, engine.Player2), assessed.swapped(), played[1])
	return a.judge.work() - before
}

// suspicion returns what the move of [engine.Me] seems to cost.
func (a *analyst) suspicion(s *engine.State, assessed assessment, played []engine.Order) Chance {
	if assessed.chance < leastCost || slices.Equal(played, assessed.ours) {
		return 0
	}
	g := glance{a.judge, s, assessed.theirs}
	return g.chanceAfter(assessed.ours) - g.chanceAfter(played)
}

// interpolate draws a straight line from the first chance to the last, which may be a result.
func interpolate(chances []Chance) {
	last := len(chances) - 1
	for i := 1; i < last; i++ {
		onLine := chances[0] + (chances[last]-chances[0])*Chance(i)/Chance(last)
		chances[i] = undecided(onLine)
	}
}
