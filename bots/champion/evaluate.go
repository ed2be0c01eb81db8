package champion

import "math"

// A verdict is what one planet is worth to us. Fights between the players cost
// both alike, so only growth and losses to neutrals count.
type verdict struct {
	worth    int
	exposure int  // what an all-out fight would cost us here
	threat   int  // what it would win us
	deficit  int  // the most ships that we would be short of in that fight
	winnable bool // we would hold the planet at some time in it
	slack    int  // a smaller change in reach leaves the verdict as it is
}

// judge values a planet twice: as the known fleets leave it, and as it would
// fare if both sides streamed every spare ship at it. The fight starts the turn
// after the neutral garrison falls, which is when a sniper lands.
func (o *outlook) judge(l *lane, reach *series) verdict {
	if l.taken > o.last {
		return o.judgeNeutral(l, reach)
	}
	v := verdict{slack: math.MaxInt}
	holder := l.owner[l.taken] // in the fight
	garrison := holder * l.ships[l.taken]
	held, swung, swungInFull := l.owner[o.last]*o.tail, 0, 0 // in turns of growth
	for t := l.taken + 1; t <= o.last; t++ {
		held += l.owner[t-1]
		garrison += holder*l.growth + l.ours[t] - l.theirs[t] - l.leaving[t-1]
		balance := garrison + reach[t]
		if balance*holder < 0 {
			holder = -holder
		}
		v.slack, v.winnable = min(v.slack, abs(balance)), v.winnable || holder == us
		if holder != l.owner[t] {
			swung, swungInFull = swung+holder*o.stake[t], swungInFull+holder
			v.deficit = max(v.deficit, -balance)
		}
	}
	if holder != l.owner[o.last] {
		swungInFull += holder * (o.tail - 1)
	}

	v.worth = one * (l.growth*held + l.spent)
	swing := 2 * l.growth // one side gains what the other loses
	switch {
	case swung > 0:
		v.threat = swing * swung
	case l.owner[0] == us:
		v.exposure = -swing * swung
	case l.owner[o.last] == them:
		v.worth += swing * min(0, swungInFull) * one
	case l.owner[0] == them:
		v.worth += swing * min(0, swungInFull) * repulsedShare
	default:
		v.worth += swing * min(0, swungInFull) * snipedShare
	}
	return v
}

// judgeNeutral charges for a planet that nobody is taking, if the enemy could
// take it first and at a profit.
func (o *outlook) judgeNeutral(l *lane, reach *series) verdict {
	v := verdict{worth: one * l.spent, slack: math.MaxInt}
	cost := l.ships[o.last]
	if l.growth*(o.last+o.tail) <= cost {
		return v
	}
	holder, garrison, held := neutral, cost, 0
	for t := 1; t <= o.last; t++ {
		held += holder
		garrison += holder * l.growth
		balance := garrison + reach[t]
		v.slack = min(v.slack, abs(balance))
		switch {
		case holder != neutral:
			if balance*holder < 0 {
				holder = -holder
			}
		case balance < 0:
			holder = them
		default:
			if v.slack = min(v.slack, abs(reach[t]-cost)); reach[t] > cost {
				return v // we would be first
			}
		}
	}
	if holder != neutral {
		v.worth += concededShare * min(0, l.growth*(held+holder*o.tail)+cost)
	}
	return v
}

func abs(n int) int { return max(n, -n) }

// A tally sums verdicts.
type tally struct{ worth, exposure, worstExposure, threat int }

func (t *tally) add(v *verdict) {
	t.worth, t.threat = t.worth+v.worth, t.threat+v.threat
	t.exposure, t.worstExposure = t.exposure+v.exposure, max(t.worstExposure, v.exposure)
}

func (t tally) value(threatShare int) int {
	return t.worth + (threatShare*t.threat-exposureShare*t.exposure-worstExposureShare*t.worstExposure)/one
}
