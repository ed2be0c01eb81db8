package planner

// investment returns a small gain for the capture of a neutral that loses within
// the outlook but repays later, and otherwise 0.
func (pl *Planner) investment(id *idea, gain int) int {
	l := &pl.timelines[id.target]
	profit := gain + One*l.growth*pl.patience
	// The dangers of a late landing would lie beyond the horizon.
	if !l.untaken() || profit <= 0 || id.turn > pl.horizon/2 {
		return 0
	}
	return 1 + profit*pl.InvestmentShare/One
}

// leavesMargin reports whether the trial would cost none of our planets anything
// in an all-out attack that was stronger by the margin.
func (pl *Planner) leavesMargin() bool {
	for planet := range pl.timelines {
		before := &pl.timelines[planet]
		if before.growth == 0 || before.finalOwner() != us && pl.trial.changed(planet) == nil {
			continue
		}
		after, reach := pl.trial.after(planet)
		short := pl.shortfall(after, pl.lessMargin(planet, reach))
		if short == 0 {
			continue
		}
		reach = append(reach[:0], pl.reach[planet]...)
		if short > pl.shortfall(before, pl.lessMargin(planet, reach)) {
			return false
		}
	}
	return true
}

// lessMargin strengthens the enemy in a planet's reach by the margin, in place.
func (pl *Planner) lessMargin(planet int, reach series) series {
	for t := pl.front.enemyTrip(planet) + 1; t < len(reach); t++ {
		reach[t] -= pl.margin
	}
	return reach
}
