package planner

import (
	"math"

	"github.com/planetwars/planetwars/bots/champion/internal/vector"
)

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

// promise returns a quick guess at the gain of pl.move, from its target alone.
// What a move does elsewhere is mostly to weaken its sources, so the guess is
// seldom too low.
func (pl *Planner) promise(id *idea) int {
	if pl.move.transfer && pl.planets[id.target].verdict.exposure == 0 && pl.planets[id.target].settled == 0 {
		return pl.move.bonus
	}
	pl.work += 2 * pl.last
	if target := &pl.planets[id.target]; target.idle() {
		// Most neutrals are ruled out even if there were no fight for them.
		worth := One * (target.growth*pl.onwards[id.turn].turns - target.finalGarrison())
		if most := pl.promiseOf(id, worth); most <= 0 {
			return most
		}
	}
	l := &pl.sketch
	l.startFrom(&pl.planets[id.target].timeline)
	for _, s := range pl.move.shipments {
		l.eventOn(s.turn + pl.board.Distance(s.Source, s.Destination)).ours += s.Ships
	}
	if !l.project(&pl.outlook) {
		return impossible
	}
	after := pl.judge(l, pl.balanceOfSketch(id.target))
	if pl.isBluff(id.target, after) {
		return impossible
	}
	return pl.promiseOf(id, pl.valueAlone(after))
}

// promiseOf returns the promise of pl.move, given the value of its target after it.
func (pl *Planner) promiseOf(id *idea, value int) int {
	gain := value - pl.valueAlone(pl.planets[id.target].verdict) + pl.move.bonus
	if gain <= 0 {
		if credit := pl.investment(id, gain); credit > 0 {
			return credit
		}
	}
	return gain
}

// balanceOfSketch returns about what a target's balance is once the ships of
// pl.move are no longer reserves. It is good until the next call.
func (pl *Planner) balanceOfSketch(target int) vector.Series {
	l := &pl.sketch
	for _, s := range pl.move.shipments {
		turn := max(s.turn, pl.OurDelay) + pl.board.Distance(s.Source, target)
		l.force = append(l.force, vector.Step{From: turn, Amount: -min(s.Ships, pl.planets[s.Source].spare[s.turn])})
	}
	pl.sketchBalance.SetStepped(pl.planets[target].reach, l.force)
	return pl.sketchBalance
}
