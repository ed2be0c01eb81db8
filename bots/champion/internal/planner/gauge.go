package planner

import (
	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/engine"
)

// usualSpan is the turns that matter on a contest map.
const usualSpan = 28

// A gauge turns ships and turns into features, so that a map looks the same to the network
// however rich or wide it is. Both sides have the same gauge.
type gauge struct {
	span    int   // So many turns matter on this map.
	planets int64 // It is their number.
	perShip int64 // It has 32 bits of fraction.
	perTurn int64 // So has this.
}

// newGauge makes a unit of half of the span, and of half of the ships that the mean planet
// has now and could grow in it.
func newGauge(s *engine.State, span int) gauge {
	const twoUnits = 2 * network.Unit << 32
	wealth := int64(1)
	for i, p := range s.Planets {
		wealth += int64(p.Ships + s.Board.Growth(i)*span)
	}
	for i := range s.Fleets {
		wealth += int64(s.Fleets[i].Ships)
	}
	planets := int64(len(s.Planets))
	return gauge{span, planets, twoUnits * planets / wealth, twoUnits / int64(span)}
}

func (g *gauge) ships(n int) int16 { return limited(int64(n) * g.perShip >> 32) }
func (g *gauge) turns(n int) int16 { return limited(int64(n) * g.perTurn >> 32) }

// worth scales a part of a verdict.
func (g *gauge) worth(n int) int16 { return g.ships(n / (2 * One)) }

// meanTurns scales a sum of turns that have so much weight in all.
func (g *gauge) meanTurns(sum, weight int) int16 {
	return limited(int64(sum) * (g.perTurn >> 16) / int64(weight) >> 16)
}

// allShips scales a sum over the board.
func (g *gauge) allShips(n int) int16 { return limited(int64(n) * g.perShip / g.planets >> 29) }

// squashed keeps the sign of a number, and gives half a unit where its size is half.
func squashed(n, half int) int16 { return int16(int64(n) * network.Unit / int64(max(n, -n)+half)) }

func limited(x int64) int16 { return int16(min(max(x, -network.Limit), network.Limit)) }

// raise adds to a feature.
func raise(feature *int16, by int16) { *feature = limited(int64(*feature) + int64(by)) }
