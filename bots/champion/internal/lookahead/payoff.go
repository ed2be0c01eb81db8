package lookahead

import (
	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// win is the payoff of a game that is won. A lost one has -win, and a draw 0.
const win = 1_000_000

// turnsLeft assumes a long game once the limit has proved not to be the true one.
func (se *Search) turnsLeft(s *engine.State) int {
	if s.Turn > se.turnLimit {
		return engine.DefaultTurns
	}
	return se.turnLimit - s.Turn
}

func shipLead(s *engine.State) int { return s.Ships(engine.Me) - s.Ships(engine.Enemy) }

// lead returns how far ahead we are, in fixed-point ships, given each side's plan
// from its own view. Each view is gloomy; their mean is fair.
func (se *Search) lead(s *engine.State, ours, theirs planner.Plan) int {
	sum := ours.Worth - theirs.Worth
	for planet, worth := range se.distantWorth {
		sum += worth * int(ours.Owners[planet]-theirs.Owners[planet])
	}
	return shipLead(s)*planner.One + sum/2
}

// setDistantWorth says what each planet earns its owner beyond the planner's view.
// For most that is only a share of their growth, as much can happen. But a neutral
// that repays slowly must not seem a loss, or no playout would ever favour buying it.
func (se *Search) setDistantWorth(s *engine.State) {
	w := &se.weights
	earningInView := w.Horizon + w.TailAhead - usualTrip
	beyond := max(0, se.turnsLeft(s)-se.playoutTurns-w.Horizon-w.TailBehind)
	se.distantWorth = se.distantWorth[:0]
	for i, planet := range s.Planets {
		growth := s.Board.Growth(i)
		worth := growth * min(beyond, distantTurns) * distantShare
		if planet.Owner == engine.Neutral {
			unpaid := max(0, planet.Ships-growth*earningInView)
			worth = min(worth+unpaid*planner.One, growth*beyond*planner.One)
		}
		se.distantWorth = append(se.distantWorth, worth)
	}
}

// payoff squashes a lead towards ±win, so that the bot guards a lead and gambles
// when behind. The fewer turns are left, the less it takes to be safe.
func (se *Search) payoff(s *engine.State, lead int) int {
	const sureLead = 1_000_000 * planner.One // It keeps the product in range.
	lead = min(max(lead, -sureLead), sureLead)
	halfSafe := halfSafeAtEnd + (halfSafeEarly-halfSafeAtEnd)*min(se.turnsLeft(s), closingTurns)/closingTurns
	return win * lead / (abs(lead) + halfSafe*planner.One)
}

func abs(n int) int { return max(n, -n) }
