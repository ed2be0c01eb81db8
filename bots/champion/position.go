package champion

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A position is a state together with a plan, and its evaluation.
type position struct {
	outlook
	board    *engine.Board
	lanes    []lane
	reach    []series // for each planet, the net ships that the others could land on it by each turn
	verdicts []verdict
	total    tally // of the verdicts
	plan     plan
}

func (p *position) reset(s *engine.State, o outlook) {
	n := len(s.Planets)
	p.outlook, p.board = o, s.Board
	p.lanes, p.reach, p.verdicts = zeroed(p.lanes, n), zeroed(p.reach, n), zeroed(p.verdicts, n)
	for i, planet := range s.Planets {
		l := &p.lanes[i]
		l.growth, l.ships[0] = s.Board.Growth(i), planet.Ships
		l.owner[0] = signOf[planet.Owner]
	}
	for _, f := range s.Fleets {
		switch l := &p.lanes[f.Destination]; {
		case f.Remaining > p.last:
		case f.Owner == engine.Me:
			l.ours[f.Remaining] += f.Ships
		default:
			l.theirs[f.Remaining] += f.Ships
		}
	}
	for i := range p.lanes {
		l := &p.lanes[i]
		if l.project(p.last); l.taken > p.last {
			continue
		}
		var offer series
		l.addOffer(&offer, 1, &p.outlook)
		for j := range p.reach {
			if j != i {
				p.reach[j].addShifted(&offer, p.board.Distance(i, j))
			}
		}
	}
	p.plan = plan{shipments: p.plan.shipments[:0]}
	p.judgeAll()
}

// judgeAll brings the verdicts and the plan's value up to date.
func (p *position) judgeAll() {
	p.total = tally{}
	for i := range p.lanes {
		p.verdicts[i] = p.judge(&p.lanes[i], &p.reach[i])
		p.total.add(&p.verdicts[i])
	}
	p.plan.value = p.total.value(p.threatShare) + p.plan.bonus
}

func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

func (p *position) copyFrom(src *position) {
	p.outlook, p.board, p.total = src.outlook, src.board, src.total
	p.lanes = append(p.lanes[:0], src.lanes...)
	p.reach = append(p.reach[:0], src.reach...)
	p.verdicts = append(p.verdicts[:0], src.verdicts...)
	p.plan = plan{append(p.plan.shipments[:0], src.plan.shipments...), src.plan.bonus, src.plan.value}
}

// finalOwner returns who holds a planet on the last turn in view.
func (p *position) finalOwner(planet int) int { return p.lanes[planet].owner[p.last] }
