package forecast

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// Needed returns the ships needed for control: the fewest that, sent now by
// the owner of source, leave target with that player once every fleet has
// landed. It is 0 if the target will be theirs anyway. The source must be a
// player's planet other than the target; it need not hold that many ships.
//
// More ships are not always enough: a fleet that weakens a neutral planet may
// hand it to the enemy, where a smaller one would not.
func (f *Forecast) Needed(source, target int) int {
	return f.NeededAt(f.timelines[source].now.Owner, target, f.board.Distance(source, target))
}

// NeededAt is like [Forecast.Needed] for ships that a player lands on the
// given turn, which is at least 1. It is 0 for [engine.Neutral].
func (f *Forecast) NeededAt(player engine.Player, target, turn int) int {
	t := &f.timelines[target]
	switch {
	case player == engine.Neutral:
		return 0
	case len(t.landings) > 0:
		return t.needed(player, turn)
	case t.now.Owner == player:
		return 0
	}
	return t.grown(t.now, turn).Ships + 1
}

// needed finds what a fleet that lands on a turn would meet there, and what would follow it.
func (t *timeline) needed(player engine.Player, turn int) int {
	before, reached, later := t.now, 0, t.landings
	for ; len(later) > 0 && later[0].turn < turn; later = later[1:] {
		l := later[0]
		before, reached = t.grown(before, l.turn-reached).Battle(l.ships1, l.ships2), l.turn
	}
	before = t.grown(before, turn-reached)
	company := landing{turn: turn}
	if len(later) > 0 && later[0].turn == turn {
		company, later = later[0], later[1:]
	}

	if before.Owner == engine.Neutral {
		return t.neededOnNeutral(player, before, company, later)
	}
	return t.neededOnOwned(player, before, company, later)
}

// neededOnOwned works back from the last landing. Between two players, more ships never do harm,
// so all that matters on any turn is the least hold on the planet that will do.
//
// A hold is the player's ships there or, on the opponent's planet, -1 less the opponent's.
func (t *timeline) neededOnOwned(player engine.Player, before engine.Planet, company landing, later []landing) int {
	least := 0
	for i, l := range slices.Backward(later) {
		previous := company.turn
		if i > 0 {
			previous = later[i-1].turn
		}
		least = holdBefore(least, sign(player)*(l.ships1-l.ships2))
		grown := t.growth * (l.turn - previous)
		least = max(0, least-grown) + min(0, least+grown) // Growth helps the owner, and changes none.
	}
	ships := sign(player) * (sign(before.Owner)*before.Ships + company.ships1 - company.ships2)
	switch {
	case least < 0:
		least++
	case least == 0 && before.Owner != player: // A tie would leave it with the opponent.
		least = 1
	}
	return max(0, least-ships)
}

// holdBefore returns the least hold that a battle, in which the player lands so many more ships
// than the opponent, turns into at least another.
func holdBefore(after, gain int) int {
	if after == 0 {
		return -gain
	}
	ships := after - gain
	if after < 0 {
		ships++
	}
	if ships <= 0 {
		return ships - 1
	}
	return ships
}

// neededOnNeutral tries fleet sizes upwards, skipping each run of sizes in which no battle can
// change its result.
func (t *timeline) neededOnNeutral(player engine.Player, before engine.Planet, company landing, later []landing) int {
	// The neutral garrison outlasts any smaller fleet.
	fewest := before.Ships + 1 - max(company.ships1, company.ships2)
	for _, l := range later {
		fewest -= max(l.ships1, l.ships2)
	}
	turn := company.turn
	for ships := max(0, fewest); ; {
		own := newLanding(turn, player, ships)
		own.join(company)
		tr := trial{planet: before, slope: 1, skip: math.MaxInt}
		tr.fight(own, player)
		reached := turn
		for _, l := range later {
			tr.planet, reached = t.grown(tr.planet, l.turn-reached), l.turn
			tr.fight(l, tr.planet.Owner)
		}
		if tr.planet.Owner == player {
			return ships
		}
		ships += tr.skip
	}
}

// A trial follows a planet through its battles for one fleet size. In each
// battle only one force depends on that size: first the fleet's own side, then
// whoever holds the planet.
type trial struct {
	planet engine.Planet
	slope  int // This is what one more ship in the fleet adds to that force: 1, 0 or -1.
	skip   int // These are the fewest extra ships that could change how a battle ranks.
}

// fight resolves a landing in which the force of the given owner is the one
// that depends on the fleet.
func (tr *trial) fight(l landing, dependent engine.Player) {
	forces := [...]int{0, l.ships1, l.ships2}
	forces[tr.planet.Owner] += tr.planet.Ships
	tr.planet = tr.planet.Battle(l.ships1, l.ships2)
	if tr.slope == 0 {
		return
	}
	force, a, b := forces[dependent], forces[(dependent+1)%3], forces[(dependent+2)%3]
	for _, rival := range [...]int{a, b} {
		if gap := (rival - force) * tr.slope; gap >= 0 {
			tr.skip = min(tr.skip, max(gap, 1))
		}
	}
	switch {
	case force > max(a, b): // It wins, and keeps each extra ship.
	case force > min(a, b): // It comes second, and each extra ship costs the winner one.
		tr.slope = -tr.slope
	default:
		tr.slope = 0
	}
}
