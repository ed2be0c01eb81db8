package leader

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// appendAttacks appends the orders that the enemy is imagined to choose from,
// besides waiting.
func (r *sides) appendAttacks(attacks []engine.Order, s *engine.State, onLeaders bool) []engine.Order {
	if len(r.ours) == 0 || len(r.theirs) == 0 {
		return attacks
	}
	add := func(source, target int) {
		o := engine.Order{Source: source, Destination: target, Ships: s.Planets[source].Ships}
		if !o.Idle() && !slices.Contains(attacks, o) {
			attacks = append(attacks, o)
		}
	}
	add(r.weakPoint(s.Board))
	if onLeaders {
		source := strongest(s, engine.Enemy, nil)
		for _, leader := range r.leaders {
			add(source, leader)
		}
	}
	return attacks
}

// weakPoint returns an enemy planet that is close to one of ours yet far from
// our leaders, and that planet of ours.
func (r *sides) weakPoint(b *engine.Board) (attacker, victim int) {
	var leaderGap, victimGap int
	for i, planet := range r.theirs {
		_, toLeader := nearest(b, planet, r.leaders)
		closest, toClosest := nearest(b, planet, r.ours)
		if i == 0 || toLeader > leaderGap && toClosest < victimGap {
			attacker, victim, leaderGap, victimGap = planet, closest, toLeader, toClosest
		}
	}
	return attacker, victim
}
