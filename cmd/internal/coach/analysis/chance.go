package analysis

import (
	"math"
	"strconv"

	"github.com/planetwars/planetwars/engine"
)

// A Chance is the share of a win that a player can expect, in millionths. A draw is half a win.
type Chance int64

const (
	certain Chance = 1_000_000
	even           = certain / 2
	point          = certain / 100
	// slimmest is the least chance in a game that is not over.
	slimmest = point / 10
)

// Float returns the chance as a number from 0 to 1.
func (c Chance) Float() float64 { return float64(c) / float64(certain) }

// MarshalJSON gives a number from 0 to 1.
func (c Chance) MarshalJSON() ([]byte, error) {
	return strconv.AppendFloat(nil, c.Float(), 'f', -1, 64), nil
}

// rounded keeps a tenth of a point.
func (c Chance) rounded() Chance { return c.roundedTo(point / 10) }

// roundedTo rounds halves away from even, so that both players' chances still add up.
func (c Chance) roundedTo(step Chance) Chance {
	return even + Chance(math.Round(float64(c-even)/float64(step)))*step
}

// of turns player 1's chance into a player's.
func (c Chance) of(player engine.Player) Chance {
	if player == engine.Player2 {
		return certain - c
	}
	return c
}

// score returns player 1's chance in a game that is over.
func score(winner engine.Player) Chance {
	switch winner {
	case engine.Player1:
		return certain
	case engine.Player2:
		return 0
	default:
		return even
	}
}

// A Standing is all that a chance depends on.
type Standing struct {
	lead, growth int // These are ours less the enemy's, in ships and in production, where the plans end.
	stray        int // So is this, in turns that ships have yet to fly for nothing.
	mapGrowth    int // That of all planets is the scale of what can yet change.
	turnsLeft    int
}

// A Model turns a Standing into a Chance.
type Model struct {
	// GrowthTurns is what a lead in production is worth, if the game is long.
	GrowthTurns int
	// StrayCost is in ships, for a thousand turns of stray flight.
	StrayCost int
	// The spread is the lead that gives a chance of 80%. In a long game it is SpreadPercent
	// of the map's growth, and it is half that with HalfTurns left.
	SpreadPercent, HalfTurns int
}

// Chance is never 0 or certain, which are for a game that is over.
func (m Model) Chance(s Standing) Chance {
	const planTurns = 35 // The plans see about so far, and only what lies beyond is guessed.
	beyond := max(0, s.turnsLeft-planTurns)
	lead := s.lead + s.growth*m.GrowthTurns*beyond/(beyond+planTurns)
	lead -= s.stray * m.StrayCost / 1000 * beyond / (beyond + planTurns)
	spread := 1 + s.mapGrowth*m.SpreadPercent*s.turnsLeft/(100*(s.turnsLeft+m.HalfTurns))

	// The odds against the leader are the square of this share.
	share := certain * Chance(spread) / Chance(spread+abs(lead))
	leaders := min(certain*certain/(certain+share*share/certain), certain-slimmest)
	if lead < 0 {
		return certain - leaders
	}
	return leaders
}

func abs(n int) int { return max(n, -n) }
