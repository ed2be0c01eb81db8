package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// A verdict is what one planet is worth to us. Fights between the players cost
// both alike, so only growth and losses to neutrals count.
type verdict struct {
	worth    int
	exposure int  // An all-out fight would cost us this much here.
	threat   int  // It would win us this much.
	winnable bool // We would hold the planet at some time in that fight.
}

// judge values a planet twice: as the known fleets leave it, and as it would
// fare if both sides streamed every spare ship at it. The balance is the net ships
// that would then have come to it by each turn, growth apart.
func (o *outlook) judge(l *timeline, balance vector.Series) verdict {
	if l.untaken() {
		return o.judgeNeutral(l, balance)
	}
	held, winnable := o.fight(balance, l.growth, l.taken, l.firstOwner, l.firstShips)
	v := verdict{worth: One * (l.growth*l.owned.turns + l.spent), winnable: winnable}

	swing := l.growth * (held.staked - l.owned.staked)
	lost := l.growth * min(0, held.turns-l.owned.turns)
	switch {
	case swing > 0:
		v.threat = swing
	case l.now().owner == us:
		v.exposure = -swing
	case l.finalOwner == them:
		v.worth += lost * One
	case l.now().owner == them:
		v.worth += lost * o.RepulsedShare
	default:
		v.worth += lost * o.SnipedShare
	}
	return v
}

// fight plays out the all-out fight for a planet, and reports whether we ever
// hold it. The holder takes it on the turn given, with so many ships besides those
// in the balance. The fight starts on the next turn, which is when a sniper lands.
func (o *outlook) fight(balance vector.Series, growth, turn, holder, ships int) (held tenure, winnable bool) {
	held, winnable = held.plus(holder, o.onwards[turn]), holder == us
	// On turn t, the holder has holder*balance[t] + offset + growth*t ships.
	for offset := ships - growth*turn; ; offset = -offset - 2*growth*turn {
		if turn = balance.FirstNegative(turn+1, holder, offset, growth); turn > o.last {
			return held, winnable
		}
		holder = -holder
		held, winnable = held.plus(2*holder, o.onwards[turn]), true
	}
}

// shortfall returns the most ships that we would lack in the fight for a planet,
// on a turn when the known fleets leave it ours.
func (o *outlook) shortfall(l *timeline, balance vector.Series) (ships int) {
	if l.untaken() {
		return 0
	}
	holder, from := l.firstOwner, l.taken+1
	if holder == us { // We lack nothing until we first lose it.
		from = balance.FirstNegative(from, us, l.firstShips-l.growth*l.taken, l.growth)
	}
	grown := holder * (l.firstShips + l.growth*(from-1-l.taken))
	for t := from; t <= o.last; t++ {
		grown += holder * l.growth
		net := balance[t] + grown
		if holder*net < 0 {
			holder = -holder
		}
		if -net > ships && l.ownerOn(t) == us {
			ships = -net
		}
	}
	return ships
}

// worthContesting reports whether a neutral could repay its garrison in view.
func (o *outlook) worthContesting(l *timeline) bool {
	return l.growth*(o.last+o.tail) > l.finalGarrison()
}

// judgeNeutral charges for a planet that nobody is taking, if the enemy could take
// it first, fight for it and make a profit.
func (o *outlook) judgeNeutral(l *timeline, balance vector.Series) verdict {
	v := verdict{worth: One * l.spent}
	if !o.worthContesting(l) {
		return v
	}
	cost := l.finalGarrison()
	theirTurn, ourTurn := balance.FirstNegative(0, us, cost, 0), balance.FirstNegative(0, them, cost, 0)
	if theirTurn > min(ourTurn, o.last) {
		return v
	}
	held, _ := o.fight(balance, l.growth, theirTurn, them, -cost)
	v.worth -= o.ConcededShare * max(0, -l.growth*held.turns-cost)
	return v
}

// A tally sums verdicts.
type tally struct{ worth, exposure, worstExposure, threat int }

func (t tally) plus(v verdict) tally {
	return tally{t.worth + v.worth, t.exposure + v.exposure, max(t.worstExposure, v.exposure), t.threat + v.threat}
}

// value weighs the parts of a tally.
func (o *outlook) value(t tally) int {
	risk := o.ExposureShare*t.exposure + o.WorstExposureShare*t.worstExposure
	return t.worth + (o.ThreatShare*t.threat-risk)/One
}

// valueAlone is the value of a position that has only one verdict.
func (o *outlook) valueAlone(v verdict) int {
	return o.value(tally{v.worth, v.exposure, v.exposure, v.threat})
}
