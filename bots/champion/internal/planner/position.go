package planner

import (
	"github.com/planetwars/planetwars/bots/champion/internal/vector"
	"github.com/planetwars/planetwars/engine"
)

// A position is a state together with a plan, and its evaluation.
type position struct {
	outlook
	geography
	planets []planet
	total   tally // It sums the verdicts.

	shipments []shipment // These are the plan.
	bonus     int        // This is what they are worth in themselves.

	work int // See [Planner.Work].

	spares, offers vector.Table // They have a row for each planet.
	zeros          vector.Series
	taken          []int // This is scratch space.
}

// A planet is all that a position knows about one.
type planet struct {
	timeline
	verdict verdict
	trips   []uint16 // It is the planet's row of the geography's.
	sources []int    // See findSources.

	// These have a number for each turn up to the last in view, and then padding.
	spare   vector.Series // See writeSpare.
	offer   vector.Series // See writeOffer.
	reach   vector.Series // These are the net ships that the others could have landed on it.
	stepped vector.Series // This is the reach plus the force, if there is any; see balance.
}

// balance returns the net ships that would have come to a planet by each turn of
// an all-out fight, growth apart.
func (p *planet) balance() vector.Series {
	if len(p.force) == 0 {
		return p.reach
	}
	return p.stepped
}

// setBoard prepares for the states of a board.
func (p *position) setBoard(board *engine.Board) {
	p.geography = newGeography(board)
	p.planets = resized(p.planets, board.Len())
	for i := range p.planets {
		p.planets[i].growth, p.planets[i].trips = board.Growth(i), p.trips[i]
	}
}

// reset makes the position a state with no plan, as its outlook sees it.
func (p *position) reset(s *engine.State) {
	p.shipments, p.bonus = p.shipments[:0], 0
	for i, planet := range s.Planets {
		p.planets[i].start(planet)
	}
	for i := range s.Fleets {
		switch f := &s.Fleets[i]; {
		case f.Remaining > p.last:
		case f.Owner == engine.Me:
			p.planets[f.Destination].eventOn(f.Remaining).ours += f.Ships
		default:
			p.planets[f.Destination].eventOn(f.Remaining).theirs += f.Ships
		}
	}
	p.taken = p.taken[:0]
	for i := range p.planets {
		planet := &p.planets[i]
		planet.project(&p.outlook)
		p.work += p.last
		p.writeReserves(planet)
		clear(planet.reach)
		if !planet.untaken() {
			p.taken = append(p.taken, i)
		}
	}
	p.spread(&p.offers, p.taken)
	p.judgeAll(nil)
}

// resize fits the series to the turns in view.
func (p *position) resize() {
	turns := p.last + 1
	p.zeros = p.zeros.Resized(turns)
	p.spares.Resize(len(p.planets), turns)
	p.offers.Resize(len(p.planets), turns)
	for i := range p.planets {
		planet := &p.planets[i]
		planet.spare, planet.offer = p.spares.Row(i), p.offers.Row(i)
		planet.reach, planet.stepped = planet.reach.Resized(turns), planet.stepped.Resized(turns)
	}
}

// writeReserves brings a planet's spare ships and offer up to date.
func (p *position) writeReserves(planet *planet) {
	p.writeSpare(planet.spare, &planet.timeline)
	p.writeOffer(planet.offer, planet.spare, &planet.timeline)
}

// spread adds what some planets offer to the reach of all the others.
func (p *position) spread(offers *vector.Table, from []int) {
	p.work += p.last * len(p.planets) / 3 * len(from)
	for i := range p.planets {
		planet := &p.planets[i]
		planet.reach.SetSum(planet.reach, offers, from, planet.trips)
		if len(planet.force) > 0 {
			planet.stepped.SetStepped(planet.reach, planet.force)
		}
	}
}

// judgeAll brings the verdicts up to date, from those given if there are any. That
// counts as the same work.
func (p *position) judgeAll(known []verdict) {
	p.work += p.last * len(p.planets)
	var total tally
	for i := range p.planets {
		planet := &p.planets[i]
		if i < len(known) {
			planet.verdict = known[i]
		} else {
			planet.verdict = p.judge(&planet.timeline, planet.balance())
		}
		total = total.plus(planet.verdict)
	}
	p.total = total
}

// shortfallAt returns the ships that a planet of ours lacks to be safe.
func (p *position) shortfallAt(planet int) int {
	return p.shortfall(&p.planets[planet].timeline, p.planets[planet].balance())
}
