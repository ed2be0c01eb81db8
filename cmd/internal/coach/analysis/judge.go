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
	mapGrowth int
	overhead  int          // It is work that the adviser does not count.
	enemyView engine.State // It is scratch space.
}

func newJudge(board *engine.Board, turnLimit int) *judge {
	j := &judge{adviser: review.NewAdviser(turnLimit), turnLimit: turnLimit}
	for planet := range board.Len() {
		j.mapGrowth += board.Growth(planet)
	}
	return j
}

// work counts the thinking so far. A million is a few milliseconds.
func (j *judge) work() int { return j.adviser.Work() + j.overhead }

func (j *judge) turnsLeft(s *engine.State) int { return j.turnLimit - s.Turn }

// countOverhead allows for setting up a plan, which is most of the work if the map is tiny
// or the fleets are very many.
func (j *judge) countOverhead(s *engine.State) {
	const perPlan, perFleet = 1000, 30
	j.overhead += perPlan + perFleet*len(s.Fleets)
}

func (j *judge) plan(s *engine.State, style review.Style) review.Plan {
	j.countOverhead(s)
	return j.adviser.Plan(s, style)
}

// An assessment is a position in the eyes of [engine.Me].
type assessment struct {
	Standing
	ours, theirs []engine.Order // These are what each side would play.
}

// swapped returns the assessment in the enemy's eyes.
func (a assessment) swapped() assessment {
	a.lead, a.growth, a.stray = -a.lead, -a.growth, -a.stray
	a.ours, a.theirs = a.theirs, a.ours
	return a
}

// assess takes the mean of both sides' plans. Each is gloomy, and the mean is the same from
// either seat.
func (j *judge) assess(s *engine.State, c cast) assessment {
	j.enemyView.CopyFrom(s)
	j.enemyView.SwapSides()
	ours, theirs := j.plan(s, c.ours), j.plan(&j.enemyView, c.theirs)
	return assessment{ours: ours.Orders, theirs: theirs.Orders, Standing: Standing{
		lead:      (ours.Lead - theirs.Lead) / 2,
		growth:    (growthLead(s.Board, ours) - growthLead(s.Board, theirs)) / 2,
		stray:     strayFlight(s, ours) - strayFlight(&j.enemyView, theirs),
		mapGrowth: j.mapGrowth,
		turnsLeft: j.turnsLeft(s),
	}}
}

// StandingOf returns the standing of [engine.Me] in a game with this turn limit.
func StandingOf(s *engine.State, turnLimit int) Standing {
	return newJudge(s.Board, turnLimit).assess(s, cast{}).Standing
}

// growthLead returns our production less the enemy's, where a plan ends.
func growthLead(board *engine.Board, p review.Plan) (lead int) {
	for planet, owner := range p.Owners {
		switch owner {
		case engine.Me:
			lead += board.Growth(planet)
		case engine.Enemy:
			lead -= board.Growth(planet)
		default:
		}
	}
	return lead
}

// strayFlight sums the turns that our ships have yet to fly to planets that a plan does not
// win. The plan counts them as an even trade, but until they land they are out of play.
func strayFlight(s *engine.State, p review.Plan) (shipTurns int) {
	for _, f := range s.Fleets {
		if f.Owner == engine.Me && p.Owners[f.Destination] != engine.Me {
			shipTurns += f.Ships * f.Remaining
		}
	}
	for _, o := range p.Orders {
		if p.Owners[o.Destination] != engine.Me {
			shipTurns += o.Ships * s.Board.Distance(o.Source, o.Destination)
		}
	}
	return shipTurns
}
