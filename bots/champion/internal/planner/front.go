package planner

// A front says how far each of our planets is from the enemy. It is what keeps
// ships from idling at the rear.
type front struct {
	*position
	ours, theirs []int // These are the planets that each side ends with.
	enemyTrip    []int // These are the turns to each planet from the nearest of theirs.
	depth        []int // This is how far each of ours is behind the front, in fixed-point turns.
	bestStep     []int // This is the planet that each of ours would best send ships on to, or nowhere.
}

const nowhere = -1

func (f *front) survey(p *position) {
	f.position = p
	f.ours, f.theirs = f.ours[:0], f.theirs[:0]
	for planet := range p.planets {
		switch p.planets[planet].finalOwner {
		case us:
			f.ours = append(f.ours, planet)
		case them:
			f.theirs = append(f.theirs, planet)
		}
	}
	f.enemyTrip = resized(f.enemyTrip, len(p.planets))
	f.depth = resized(f.depth, len(p.planets))
	f.bestStep = zeroed(f.bestStep, len(p.planets))
	for planet := range f.depth {
		f.enemyTrip[planet], f.depth[planet] = f.measure(planet)
	}
	for _, planet := range f.ours {
		f.bestStep[planet] = f.bestStepFrom(planet)
	}
}

// measure returns the trip to the nearest enemy planet, and a depth that mixes it
// with the trip to the middle of the enemy's growth.
func (f *front) measure(planet int) (nearest, depth int) {
	board := f.board
	nearest = board.LongestTrip()
	sum, weights := 0, 0
	for _, other := range f.theirs {
		trip, weight := board.Distance(planet, other), 1+board.Growth(other)
		nearest = min(nearest, trip)
		sum += weight * trip
		weights += weight
	}
	return nearest, f.NearestShare*nearest + (One-f.NearestShare)*sum/max(weights, 1)
}

func (f *front) bestStepFrom(source int) int {
	best, bestAdvance := nowhere, 0
	if f.planets[source].spare[0] == 0 {
		return nowhere
	}
	for _, target := range f.ours {
		if f.depth[target] >= f.depth[source] || f.board.Distance(source, target) > f.last {
			continue
		}
		if advance := f.advance(source, target); advance > bestAdvance {
			best, bestAdvance = target, advance
		}
	}
	return best
}

// advance returns the worth of moving one ship between two of our planets.
func (f *front) advance(source, target int) int {
	trip := f.board.Distance(source, target)
	progress := (f.depth[source] - f.depth[target]) / trip
	return (progress - f.LeastProgress - f.unstretched(f.HopCost*trip)) * f.AdvanceBonus / One
}
