// Package leader holds what the leader-planet bots share: how a planet picks
// its best order, which planets lead, and the game that the bots search.
//
// The design is from a project report by Ron Famini and Lior Bar; docs/bots.md
// says which parts are reconstructed.
package leader

import (
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A Scorer ranks the targets of a planet.
type Scorer struct {
	DistFactor     int  // One turn of flight is worth so many ships.
	Aggressive     bool // Owned planets are ranked by growth and distance alone.
	IgnoreNeutrals bool
}

// Check reports whether the distance factor is out of range.
func (sc Scorer) Check() error {
	if sc.DistFactor < 0 || sc.DistFactor > maxDistFactor {
		return fmt.Errorf("the distance factor must be 0 to %d, not %d", maxDistFactor, sc.DistFactor)
	}
	return nil
}

// A score is a fraction, kept whole so that ties are exact on every platform.
type score struct{ gain, cost int64 }

func (a score) beats(b score) bool { return a.gain*b.cost > b.gain*a.cost }

func (sc Scorer) score(s *engine.State, o engine.Order) score {
	growth := int64(s.Board.Growth(o.Destination))
	flight := int64(sc.DistFactor) * int64(s.Board.Distance(o.Source, o.Destination))
	if sc.Aggressive && s.Planets[o.Destination].Owner != engine.Neutral {
		return score{1 + 2*growth, 1 + flight}
	}
	return score{1 + growth, 1 + int64(o.Ships) + flight}
}

// BestOrder returns the highest-scoring order that sends exactly the ships
// needed for control, out of those that source can spare. The lowest planet
// number wins a tie. It reports false if no target needs ships and is in reach.
func (sc Scorer) BestOrder(s *engine.State, f *forecast.Forecast, source int) (best engine.Order, ok bool) {
	spare, bestScore := f.Spare(source), score{0, 1}
	for target, p := range s.Planets {
		if target == source || sc.IgnoreNeutrals && p.Owner == engine.Neutral {
			continue
		}
		// Needing more ships never raises a score, so most targets can be
		// dismissed without working out their need.
		o := engine.Order{Source: source, Destination: target, Ships: 1}
		if !sc.score(s, o).beats(bestScore) {
			continue
		}
		if o.Ships = f.Needed(source, target); o.Ships < 1 || o.Ships > spare {
			continue
		}
		if candidate := sc.score(s, o); candidate.beats(bestScore) {
			best, bestScore, ok = o, candidate, true
		}
	}
	return best, ok
}
