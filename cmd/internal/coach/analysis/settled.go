package analysis

import "github.com/planetwars/planetwars/engine"

// settledResult returns the winner of a game in which no battle can happen before the end.
// The network would only guess at it.
func settledResult(s *engine.State, turnsLeft int) (winner engine.Player, settled bool) {
	for _, f := range s.Fleets {
		if f.Remaining <= turnsLeft && f.Owner != s.Planets[f.Destination].Owner {
			return 0, false
		}
	}
	for source, from := range s.Planets {
		for destination, to := range s.Planets {
			if from.Owner != engine.Neutral && from.Owner != to.Owner && s.Board.Distance(source, destination) <= turnsLeft {
				return 0, false
			}
		}
	}
	end := s.Clone()
	for i, p := range end.Planets {
		if p.Owner != engine.Neutral {
			end.Planets[i].Ships += turnsLeft * s.Board.Growth(i)
		}
	}
	outcome, _ := end.Outcome(end.Turn)
	return outcome.Winner, true
}
