package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// investment returns a small gain for the capture of a neutral that loses within
// the outlook but repays later, and otherwise 0.
func (pl *Planner) investment(id *idea, gain int) int {
	l := &pl.planets[id.target].timeline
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
	for planet := range pl.planets {
		before := &pl.planets[planet].timeline
		if before.growth == 0 || before.finalOwner != us && !pl.trial.changes(planet) {
			continue
		}
		after, balance := pl.trial.after(planet)
		margin := []vector.Step{{From: pl.front.enemyTrip[planet] + 1, Amount: -pl.margin}}
		balance.SetStepped(balance, margin)
		short := pl.shortfall(after, balance)
		if short == 0 {
			continue
		}
		balance.SetStepped(pl.planets[planet].balance(), margin)
		if short > pl.shortfall(before, balance) {
			return false
		}
	}
	return true
}
