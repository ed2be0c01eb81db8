package planner

// A front says how far each of our planets is from the enemy. It is what keeps
// ships from idling at the rear.
type front struct {
	*position
	ours, theirs []int // These are the planets that each side ends with.
	depth        []int // This is how far each of ours is behind the front, in fixed-point turns.
	bestStep     []int // This is the planet that each of ours would best send ships on to, or nowhere.
}

const nowhere = -1

func (f *front) survey(p *position) {
	f.position = p
	f.ours, f.theirs = f.ours[:0], f.theirs[:0]
	for planet := range p.timelines {
		switch p.finalOwner(planet) {
		case us:
			f.ours = append(f.ours, planet)
		case them:
			f.theirs = append(f.theirs, planet)
		}
	}
	f.depth = zeroed(f.depth, len(p.timelines))
	f.bestStep = zeroed(f.bestStep, len(p.timelines))
	for planet := range f.depth {
		f.depth[planet] = f.depthOf(planet)
	}
	for _, planet := range f.ours {
		f.bestStep[planet] = f.bestStepFrom(planet)
	}
}

// enemyTrip returns the turns from the nearest enemy planet.
func (f *front) enemyTrip(planet int) int {
	nearest := f.board.LongestTrip()
	for _, other := range f.theirs {
		nearest = min(nearest, f.board.Distance(planet, other))
	}
	return nearest
}

// depthOf mixes the trips to the nearest enemy planet and to the middle of the
// enemy's growth.
func (f *front) depthOf(planet int) int {
	sum, weights := 0, 0
	for _, other := range f.theirs {
		weight := 1 + f.timelines[other].growth
		sum += weight * f.board.Distance(planet, other)
		weights += weight
	}
	return f.NearestShare*f.enemyTrip(planet) + (One-f.NearestShare)*sum/max(weights, 1)
}

func (f *front) bestStepFrom(source int) int {
	best, bestAdvance := nowhere, 0
	if f.timelines[source].spare[0] == 0 {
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
