package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// promise returns a quick guess at the gain of pl.move, from its target alone.
// What a move does elsewhere is mostly to weaken its sources, so the guess is
// seldom too low. A loss may be understated.
func (pl *Planner) promise(id *idea) int {
	target := &pl.planets[id.target]
	if pl.move.transfer && target.verdict.exposure == 0 && target.settled == 0 {
		return pl.move.bonus
	}
	pl.work += 2 * pl.last
	base := pl.move.bonus - pl.valueAlone(target.verdict)
	if target.idle() { // A fight could only lower the worth of its capture.
		worth := One * (target.growth*pl.onwards[id.turn].turns - target.finalGarrison())
		if most := pl.withCredit(id, base+worth); most <= 0 {
			return most
		}
	}
	l := &pl.sketch
	l.startFrom(&target.timeline)
	for _, s := range pl.move.shipments {
		l.eventOn(s.turn + int(target.trips[s.Source])).ours += s.Ships
	}
	if !l.project(&pl.outlook) {
		return impossible
	}
	after := pl.judge(l, pl.balanceOfSketch(target))
	if pl.isBluff(id.target, after) {
		return impossible
	}
	return pl.withCredit(id, base+pl.valueAlone(after))
}

// withCredit replaces a loss by any credit for an investment.
func (pl *Planner) withCredit(id *idea, gain int) int {
	if gain <= 0 {
		if credit := pl.investment(id, gain); credit > 0 {
			return credit
		}
	}
	return gain
}

// balanceOfSketch returns about what a target's balance is once the ships of
// pl.move are no longer reserves. It is good until the next call.
func (pl *Planner) balanceOfSketch(target *planet) vector.Series {
	l := &pl.sketch
	for _, s := range pl.move.shipments {
		turn := max(s.turn, pl.OurDelay) + int(target.trips[s.Source])
		l.force = append(l.force, vector.Step{From: turn, Amount: -min(s.Ships, pl.planets[s.Source].spare[s.turn])})
	}
	pl.sketchBalance.SetStepped(target.reach, l.force)
	return pl.sketchBalance
}
