package planner

import "github.com/planetwars/planetwars/engine"

// A position is a state together with a plan, and its evaluation.
type position struct {
	*outlook
	board     *engine.Board
	timelines []timeline
	// reach has, for each planet, the net ships that the others could land on it by each turn.
	reach    []series
	verdicts []verdict
	total    tally // It sums the verdicts.

	shipments []shipment // These are the plan.
	bonus     int        // This is what they are worth in themselves.

	work int // See [Planner.Work].
}

// reset makes the position a state with no plan, as its outlook sees it.
func (p *position) reset(s *engine.State) {
	p.board = s.Board
	p.shipments, p.bonus = p.shipments[:0], 0
	p.resize(len(s.Planets))
	for i, planet := range s.Planets {
		p.timelines[i].start(planet, s.Board.Growth(i), p.last)
		p.reach[i] = zeroed(p.reach[i], p.last+1)
	}
	for _, f := range s.Fleets {
		switch l := &p.timelines[f.Destination]; {
		case f.Remaining > p.last:
		case f.Owner == engine.Me:
			l.at[f.Remaining].ours += f.Ships
		default:
			l.addEnemyLanding(f.Remaining, f.Ships)
		}
	}
	for i := range p.timelines {
		l := &p.timelines[i]
		l.project(p.outlook)
		p.work += p.last
		if !l.untaken() {
			p.spread(i, l.offer)
		}
	}
	p.judgeAll()
}

func (p *position) resize(planets int) {
	p.timelines = resized(p.timelines, planets)
	p.reach = resized(p.reach, planets)
	p.verdicts = resized(p.verdicts, planets)
}

// spread adds what one planet offers to the reach of all the others.
func (p *position) spread(from int, offer series) {
	p.work += p.last * len(p.reach) / 3
	for planet, reach := range p.reach {
		if planet != from {
			reach.addLater(offer, p.board.Distance(from, planet))
		}
	}
}

// judgeAll brings the verdicts up to date.
func (p *position) judgeAll() {
	p.work += p.last * len(p.timelines)
	p.total = tally{}
	for i := range p.timelines {
		p.verdicts[i] = p.judge(&p.timelines[i], p.reach[i])
		p.total.add(p.verdicts[i])
	}
}

// finalOwner returns who holds a planet on the last turn in view.
func (p *position) finalOwner(planet int) int { return p.timelines[planet].finalOwner() }

// shortfallAt returns the ships that a planet of ours lacks to be safe.
func (p *position) shortfallAt(planet int) int {
	return p.shortfall(&p.timelines[planet], p.reach[planet])
}
