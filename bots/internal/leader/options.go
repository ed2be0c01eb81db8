package leader

import (
	"fmt"

	"github.com/planetwars/planetwars/bots/search"
)

// The report's choices.
const (
	DefaultDistFactor = 5
	DefaultLeaders    = 2
)

const (
	maxDistFactor = 1000
	maxLeaders    = 8
	maxPlies      = 20
)

// Options are the design choices of a searching bot.
type Options struct {
	DistFactor    int  // One turn of flight is worth so many ships, 0 to 1,000.
	Leaders       int  // So many planets propose an order, 1 to 8.
	Plies         int  // One is our move alone, and three add the enemy's reply and our next move.
	AttackLeaders bool // The enemy may also attack a leader from its strongest planet.
	Algorithm     search.Algorithm
}

// Check reports the first option that is out of range.
func (o Options) Check() error {
	switch {
	case o.Leaders < 1 || o.Leaders > maxLeaders:
		return fmt.Errorf("the number of leaders must be 1 to %d, not %d", maxLeaders, o.Leaders)
	case o.Plies < 1 || o.Plies > maxPlies:
		return fmt.Errorf("the depth must be 0.5 to %d turns, not %g", maxPlies/2, float64(o.Plies)/2)
	}
	return Scorer{DistFactor: o.DistFactor}.Check()
}
