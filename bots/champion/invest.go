package champion

// invest reconsiders the capture on trial, which loses within the outlook. If it
// takes a neutral that repays later and leaves every planet safe, invest returns
// a small gain for it, and otherwise its loss.
func (pl *planner) invest(p *position, id *idea, after tally) int {
	l := &p.lanes[id.target]
	profit := id.gain + one*l.growth*p.patience
	// The dangers of a late landing would lie beyond the horizon.
	if l.taken <= p.last || profit <= 0 || id.turn > horizon/2 || after.exposure > p.total.exposure {
		return id.gain
	}
	if pl.trial.changed(id.target).owner[p.last] != us || !pl.leavesMargin(p) {
		return id.gain
	}
	return 1 + profit*investmentShare/one
}

// leavesMargin reports whether the trial would cost none of our planets anything
// in an all-out attack that was stronger by the margin.
func (pl *planner) leavesMargin(p *position) bool {
	for planet := range p.lanes {
		before, after := &p.lanes[planet], pl.trial.changed(planet)
		if after == nil {
			after = before
		}
		if after.owner[p.last] != us || after.growth == 0 {
			continue
		}
		reach, tolerated := p.reach[planet], 0
		for t := pl.enemyTrip[planet] + 1; t <= p.last; t++ {
			reach[t] -= p.margin
		}
		if before.owner[p.last] == us {
			tolerated = p.judge(before, &reach).deficit
		}
		if pl.trial.addReach(&reach, p, planet); p.judge(after, &reach).deficit > tolerated {
			return false
		}
	}
	return true
}
