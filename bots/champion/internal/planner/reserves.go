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
	growth, lowest, end, left := l.growth, math.MaxInt, o.last+1, 0
	for i := len(l.events) - 1; end > l.settled; i-- {
		e := &l.events[i]
		lowest = min(lowest, e.ships+growth*(end-1-e.turn)-left)
		turns, ships := spare[e.turn:end], e.ships
		for t := range turns {
			turns[t] = min(lowest, ships)
			ships += growth
		}
		lowest, end, left = min(lowest, e.ships), e.turn, e.left
	}
	clear(spare[:end])
}

// writeOffer sets the net ships that a planet could have sent to a fight
// elsewhere by each turn, given its spare ships. The two series may be the same.
//
// The offer is deliberately unfair to us. If a planet that we attack stopped
// counting for the enemy and began to count for us, any hopeless attack
// would seem to make all our other planets safer.
func (o *outlook) writeOffer(offer, spare vector.Series, l *timeline) {
	if l.finalOwner == us && l.settled == l.taken {
		copy(offer, spare)
		clear(offer[:min(o.OurDelay, len(offer))])
		return
	}
	clear(offer)
	for i := range l.events {
		e, end := &l.events[i], o.last+1
		if e.owner != them {
			continue
		}
		if i+1 < len(l.events) {
			end = l.events[i+1].turn
		}
		for t := max(e.turn, o.TheirDelay); t < end; t++ {
			offer[t] = -(e.ships + l.growth*(t-e.turn)) * o.EnemyShare / One
		}
	}
}

// writeWithdrawal sets the change in a planet's offer if some of its spare ships
// leave on a turn.
func (p *position) writeWithdrawal(change vector.Series, from *planet, turn, ships int) {
	if from.settled > from.taken {
		clear(change)
		return
	}
	change.SetStepped(p.zeros, []vector.Step{{From: max(turn, p.OurDelay), Amount: -ships}})
	spare := from.spare
	// On earlier turns, it can spare no more than is then left.
	for t, left := turn-1, spare[turn]-ships; t >= p.OurDelay && spare[t] > left; t-- {
		change[t] = left - spare[t]
	}
}
