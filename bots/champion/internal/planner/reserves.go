package planner

import (
	"math"

	"github.com/planetwars/planetwars/bots/champion/internal/vector"
)

// writeSpare sets our ships that could have left a planet by each turn without
// losing it.
func (o *outlook) writeSpare(spare vector.Series, l *timeline) {
	if l.finalOwner != us {
		clear(spare)
		return
	}
	lowest, end, left := math.MaxInt, o.last+1, 0
	for i := len(l.events) - 1; end > l.settled; i-- {
		e := &l.events[i]
		ships := e.ships + l.growth*(end-1-e.turn)
		lowest = min(lowest, ships-left)
		turns := spare[e.turn:end]
		for t := len(turns) - 1; t >= 0; t-- {
			turns[t] = min(lowest, ships)
			ships -= l.growth
		}
		lowest, end, left = min(lowest, e.ships), e.turn, e.left
	}
	clear(spare[:end])
}

// writeOffer sets the net ships that a planet could have sent to a fight
// elsewhere by each turn.
//
// The offer is deliberately unfair to us. If a planet that we attack stopped
// counting for the enemy and began to count for us, any hopeless attack
// would seem to make all our other planets safer.
func (o *outlook) writeOffer(offer vector.Series, l *timeline) {
	if l.finalOwner == us && l.settled == l.taken {
		o.writeSpare(offer, l)
		clear(offer[:o.OurDelay])
		return
	}
	clear(offer)
	end := o.last + 1
	for i := len(l.events) - 1; i >= 0; i-- {
		e := &l.events[i]
		for t := max(e.turn, o.TheirDelay); t < end && e.owner == them; t++ {
			offer[t] = -(e.ships + l.growth*(t-e.turn)) * o.EnemyShare / One
		}
		end = e.turn
	}
}
