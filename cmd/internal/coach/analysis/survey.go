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
			f.chances[s.Turn] = a.lastChance(s)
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

// lastChance is the result, unless a forfeit cut the game short.
func (a *analyst) lastChance(s *engine.State) Chance {
	if outcome, over := s.Outcome(a.game.Rules.Turns); over {
		return score(outcome.Winner)
	}
	return Fitted.Chance(a.judge.assess(s, cast{}).Standing)
}

// surveyTurn returns its work. It glances at both players' moves even if only one's are
// wanted, so that the same turns are skipped either way.
func (a *analyst) surveyTurn(s *engine.State, f *findings) (work int) {
	before := a.judge.work()
	assessed := a.judge.assess(s, cast{})
	f.chances[s.Turn] = Fitted.Chance(assessed.Standing)
	played := a.game.Turns[s.Turn].Orders
	f.suspicion[0][s.Turn] = a.suspicion(s, assessed, played[0])
	f.suspicion[1][s.Turn] = a.suspicion(viewOf(s, engine.Player2), assessed.swapped(), played[1])
	return a.judge.work() - before
}

// suspicion returns what the move of [engine.Me] seems to cost.
func (a *analyst) suspicion(s *engine.State, assessed assessment, played []engine.Order) Chance {
	chance := Fitted.Chance(assessed.Standing)
	if chance < leastCost || slices.Equal(played, assessed.ours) {
		return 0
	}
	return chance - a.judge.glanceAt(s, assessed).chanceAfter(played)
}

// interpolate draws a straight line from the first chance to the last, which may be a result.
func interpolate(chances []Chance) {
	last := len(chances) - 1
	for i := 1; i < last; i++ {
		onLine := chances[0] + (chances[last]-chances[0])*Chance(i)/Chance(last)
		chances[i] = min(max(onLine, slimmest), certain-slimmest)
	}
}
