package planner

import "math"

// impossible is the gain of an idea that cannot be carried out.
const impossible = math.MinInt

// gain returns what pl.move, which carries out an idea, adds to the position's
// value. It adds any credit for an investment to the move's bonus.
func (pl *Planner) gain(id *idea) int {
	if !pl.trial.begin(pl.move.shipments) {
		return impossible
	}
	if pl.isBluff(id.target, pl.trial.verdict(id.target)) {
		return impossible
	}
	if pl.hasty {
		if guess, overreaches := pl.overreaches(); overreaches {
			return guess
		}
	}
	after := pl.trial.tally(&pl.move)
	gain := pl.value(after) - pl.value(pl.total) + pl.move.bonus
	if gain > 0 || after.exposure > pl.total.exposure {
		return gain
	}
	credit := pl.investment(id, gain)
	if credit == 0 || pl.trial.effects[id.target].draft.finalOwner != us || !pl.leavesMargin() {
		return gain
	}
	pl.move.bonus += credit - gain
	return credit
}

// overreaches reports whether the trial exposes our planets to more than it gains
// at its target, and if so guesses at its loss. Most ideas end here, before the
// enemy's planets and the neutrals have been judged.
func (pl *Planner) overreaches() (guess int, overreaches bool) {
	guess = pl.move.bonus
	exposure := 0
	count := func(planet int) {
		before, after := pl.planets[planet].verdict, pl.trial.verdict(planet)
		guess += pl.valueAlone(after) - pl.valueAlone(before)
		exposure += after.exposure - before.exposure
	}
	for _, planet := range pl.trial.changed {
		count(planet)
	}
	for _, planet := range pl.front.ours {
		if exposure > 0 && guess <= 0 {
			break
		}
		if !pl.trial.changes(planet) {
			count(planet)
		}
	}
	return guess, exposure > 0 && guess <= 0
}

// isBluff reports whether an attack is one that the enemy can simply turn away.
// Good bots do.
func (pl *Planner) isBluff(target int, after verdict) bool {
	l := &pl.planets[target].timeline
	return l.finalOwner == them && l.now().owner != us && !after.winnable
}
