package planner

import (
	"github.com/planetwars/planetwars/bots/champion/internal/vector"
	"github.com/planetwars/planetwars/engine"
)

// A position is a state together with a plan, and its evaluation.
type position struct {
	outlook
	geography
	timelines []timeline
	verdicts  []verdict
	total     tally // It sums the verdicts.

	// These have a number for each planet and each turn, up to the last in view.
	spare   vector.Table    // See writeSpare.
	offer   vector.Table    // See writeOffer.
	reach   []vector.Series // These are the net ships that the others could have landed on it.
	balance []vector.Series // This is its reach plus its timeline's force.

	shipments []shipment // These are the plan.
	bonus     int        // This is what they are worth in themselves.

	work int // See [Planner.Work].

	zeros vector.Series
	taken []int // This is scratch space.
}

// reset makes the position a state with no plan, as its outlook sees it.
func (p *position) reset(s *engine.State) {
	p.shipments, p.bonus = p.shipments[:0], 0
	p.resize(len(s.Planets))
	for i, planet := range s.Planets {
		p.timelines[i].start(planet, s.Board.Growth(i))
	}
	for i := range s.Fleets {
		switch f := &s.Fleets[i]; {
		case f.Remaining > p.last:
		case f.Owner == engine.Me:
			p.timelines[f.Destination].eventOn(f.Remaining).ours += f.Ships
		default:
			p.timelines[f.Destination].eventOn(f.Remaining).theirs += f.Ships
		}
	}
	p.taken = p.taken[:0]
	for i := range p.timelines {
		l := &p.timelines[i]
		l.project(&p.outlook)
		p.work += p.last
		p.writeReserves(i)
		clear(p.reach[i])
		if !l.untaken() {
			p.taken = append(p.taken, i)
		}
	}
	p.spread(&p.offer, p.taken)
	p.judgeAll(nil)
}

func (p *position) resize(planets int) {
	turns := p.last + 1
	p.timelines = resized(p.timelines, planets)
	p.verdicts = resized(p.verdicts, planets)
	p.spare.Resize(planets, turns)
	p.offer.Resize(planets, turns)
	p.reach = resized(p.reach, planets)
	p.balance = resized(p.balance, planets)
	for i := range planets {
		p.reach[i], p.balance[i] = p.reach[i].Resized(turns), p.balance[i].Resized(turns)
	}
	p.zeros = p.zeros.Resized(turns)
}

// writeReserves brings a planet's spare ships and offer up to date.
func (p *position) writeReserves(planet int) {
	l, spare := &p.timelines[planet], p.spare.Row(planet)
	p.writeSpare(spare, l)
	p.writeOffer(p.offer.Row(planet), spare, l)
}

// spread adds what some planets offer to the reach of all the others.
func (p *position) spread(offers *vector.Table, from []int) {
	p.work += p.last * len(p.reach) / 3 * len(from)
	for planet, reach := range p.reach {
		reach.SetSum(reach, offers, from, p.trips[planet])
		p.balance[planet].SetStepped(reach, p.timelines[planet].force)
	}
}

// judgeAll brings the verdicts up to date, from those given if there are any. That
// counts as the same work.
func (p *position) judgeAll(known []verdict) {
	p.work += p.last * len(p.timelines)
	for i := copy(p.verdicts, known); i < len(p.verdicts); i++ {
		p.verdicts[i] = p.judge(&p.timelines[i], p.balance[i])
	}
	p.total = tally{}
	for _, v := range p.verdicts {
		p.total.add(v)
	}
}

// shortfallAt returns the ships that a planet of ours lacks to be safe.
func (p *position) shortfallAt(planet int) int {
	return p.shortfall(&p.timelines[planet], p.balance[planet])
}
