package analysis

import (
	"github.com/planetwars/planetwars/bots/champion/review"
	"github.com/planetwars/planetwars/engine"
)

// A cast is the styles in which the two sides play. The zero value is the champion's own for both.
type cast struct{ ours, theirs review.Style }

// A judge puts positions to the champion, and counts the work.
type judge struct {
	adviser   *review.Adviser
	turnLimit int
	overhead  int          // It is work that the adviser does not count.
	next      engine.State // It is scratch space.
}

func newJudge(turnLimit int) *judge {
	return &judge{adviser: review.NewAdviser(turnLimit), turnLimit: turnLimit}
}

// work counts the thinking so far. A million is a millisecond or two.
func (j *judge) work() int { return j.adviser.Work() + j.overhead }

func (j *judge) turnsLeft(s *engine.State) int { return j.turnLimit - s.Turn }

// countOverhead allows for setting up so many plans, which is most of the work if the map is
// tiny or the fleets are very many.
func (j *judge) countOverhead(s *engine.State, plans int) {
	const perPlan, perFleet = 1000, 30
	j.overhead += plans * (perPlan + perFleet*len(s.Fleets))
}

func (j *judge) orders(s *engine.State, style review.Style) []engine.Order {
	j.countOverhead(s, 1)
	return j.adviser.Orders(s, style)
}

// An assessment is a position in the eyes of [engine.Me].
type assessment struct {
	chance       Chance         // It is never 0 or certain, which are for a game that is over.
	ours, theirs []engine.Order // These are what each side would play.
}

// swapped returns the assessment in the enemy's eyes.
func (a assessment) swapped() assessment { return assessment{certain - a.chance, a.theirs, a.ours} }

func (j *judge) assess(s *engine.State, c cast) assessment {
	j.countOverhead(s, 2)
	a := j.adviser.Assess(s, c.ours, c.theirs)
	if winner, settled := settledResult(s, j.turnsLeft(s)); settled {
		return assessment{undecided(score(winner)), a.Ours, a.Theirs}
	}
	return assessment{undecided(Chance(a.Chance)), a.Ours, a.Theirs}
}

// chanceIn returns the chance of [engine.Me], which is the result if the game is over.
func (j *judge) chanceIn(s *engine.State) Chance {
	if outcome, over := s.Outcome(j.turnLimit); over {
		return score(outcome.Winner)
	}
	return j.assess(s, cast{}).chance
}

// ChanceIn returns the chance of [engine.Me] in a game with this turn limit.
func ChanceIn(s *engine.State, turnLimit int) Chance { return newJudge(turnLimit).chanceIn(s) }
