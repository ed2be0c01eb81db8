package planner

// A verdict is what one planet is worth to us. Fights between the players cost
// both alike, so only growth and losses to neutrals count.
type verdict struct {
	worth    int
	exposure int  // An all-out fight would cost us this much here.
	threat   int  // It would win us this much.
	winnable bool // We would hold the planet at some time in that fight.
}

// judge values a planet twice: as the known fleets leave it, and as it would
// fare if both sides streamed every spare ship at it. The reach is the net ships
// that they could have landed on it by each turn.
func (o *outlook) judge(l *timeline, reach series) verdict {
	if l.untaken() {
		return o.judgeNeutral(l, reach)
	}
	held, winnable := o.fight(l, reach)
	v := verdict{worth: One * (l.growth*l.owned.turns + l.spent), winnable: winnable}

	swing := l.growth * (held.staked - l.owned.staked)
	lost := l.growth * min(0, held.turns-l.owned.turns)
	switch {
	case swing > 0:
		v.threat = swing
	case l.at[0].owner == us:
		v.exposure = -swing
	case l.finalOwner() == them:
		v.worth += lost * One
	case l.at[0].owner == them:
		v.worth += lost * o.RepulsedShare
	default:
		v.worth += lost * o.SnipedShare
	}
	return v
}

// fight plays out the all-out fight for a planet, and reports whether we ever
// hold it. The fight starts on the turn after the neutral garrison falls, which
// is when a sniper lands.
//
// This is the bot's innermost loop.
func (o *outlook) fight(l *timeline, reach series) (held tenure, winnable bool) {
	holder := l.at[l.taken].owner
	held.add(holder, o.onwards[l.taken])
	winnable = holder == us
	force, growth, grown := l.force[:len(reach)], holder*l.growth, 0
	for t := l.taken + 1; t < len(reach); t++ {
		grown += growth
		if holder*(force[t]+reach[t]+grown) < 0 {
			holder, growth = -holder, -growth
			held.add(2*holder, o.onwards[t])
			winnable = true
		}
	}
	return held, winnable
}

// shortfall returns the most ships that we would lack in the fight for a planet,
// on a turn when the known fleets leave it ours.
func (o *outlook) shortfall(l *timeline, reach series) (ships int) {
	if l.untaken() {
		return 0
	}
	holder, grown := l.at[l.taken].owner, 0
	for t := l.taken + 1; t < len(reach); t++ {
		grown += holder * l.growth
		balance := l.force[t] + reach[t] + grown
		if holder*balance < 0 {
			holder = -holder
		}
		if l.at[t].owner == us {
			ships = max(ships, -balance)
		}
	}
	return ships
}

// worthContesting reports whether a neutral could repay its garrison in view.
func (o *outlook) worthContesting(l *timeline) bool {
	return l.growth*(o.last+o.tail) > l.at[o.last].ships
}

// judgeNeutral charges for a planet that nobody is taking, if the enemy could take
// it first and at a profit.
func (o *outlook) judgeNeutral(l *timeline, reach series) verdict {
	v := verdict{worth: One * l.spent}
	if !o.worthContesting(l) {
		return v
	}
	cost := l.at[o.last].ships
	for turn, ships := range reach {
		switch {
		case ships > cost:
			return v // We would be first.
		case ships < -cost:
			v.worth -= o.ConcededShare * o.enemyProfit(l, turn, reach)
			return v
		}
	}
	return v
}

// enemyProfit returns what the enemy gains, if anything, from taking a neutral on
// a turn and then fighting for it.
func (o *outlook) enemyProfit(l *timeline, turn int, reach series) int {
	cost := l.at[o.last].ships
	holder, garrison := them, cost
	enemyTurns := o.onwards[turn].turns // Those that we hold count as negative.
	for t := turn + 1; t < len(reach); t++ {
		garrison += holder * l.growth
		if holder*(garrison+reach[t]) < 0 {
			holder = -holder
			enemyTurns -= 2 * holder * o.onwards[t].turns
		}
	}
	return max(0, l.growth*enemyTurns-cost)
}

// A tally sums verdicts.
type tally struct{ worth, exposure, worstExposure, threat int }

func (t *tally) add(v verdict) {
	t.worth += v.worth
	t.threat += v.threat
	t.exposure += v.exposure
	t.worstExposure = max(t.worstExposure, v.exposure)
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
