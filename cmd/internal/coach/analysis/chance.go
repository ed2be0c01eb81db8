package analysis

import (
	"math"
	"strconv"

	"github.com/planetwars/planetwars/bots/champion/review"
	"github.com/planetwars/planetwars/engine"
)

// A Chance is the share of a win that a player can expect, in millionths. A draw is half a win.
type Chance int64

const (
	certain Chance = review.Certain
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

// undecided keeps a chance from being that of a game that is over.
func undecided(c Chance) Chance { return min(max(c, slimmest), certain-slimmest) }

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

func abs(n int) int { return max(n, -n) }
