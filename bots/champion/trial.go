package champion

import "slices"

// A trial works out what shipments would do to a position, judging again only
// the planets whose verdicts they could change.
type trial struct {
	changes []change
	swing   int // no planet's reach changes by more
}

// A change is one planet as the shipments would leave it.
type change struct {
	planet int
	lane   lane
	offer  series // the difference
}

// begin applies the shipments to copies of their lanes. It reports false if
// they break the position's plan.
func (tr *trial) begin(p *position, shipments []shipment) bool {
	tr.changes, tr.swing = tr.changes[:0], 0
	for _, s := range shipments {
		tr.lane(p, s.Source).leaving[s.turn] += s.Ships
		tr.lane(p, s.Destination).ours[s.turn+p.board.Distance(s.Source, s.Destination)] += s.Ships
	}
	for i := range tr.changes {
		c := &tr.changes[i]
		if !c.lane.project(p.last) {
			return false
		}
		c.lane.addOffer(&c.offer, 1, &p.outlook)
		p.lanes[c.planet].addOffer(&c.offer, -1, &p.outlook)
		tr.swing += max(slices.Max(c.offer[:]), -slices.Min(c.offer[:]))
	}
	return true
}

func (tr *trial) changed(planet int) *lane {
	for i := range tr.changes {
		if tr.changes[i].planet == planet {
			return &tr.changes[i].lane
		}
	}
	return nil
}

func (tr *trial) lane(p *position, planet int) *lane {
	if l := tr.changed(planet); l != nil {
		return l
	}
	tr.changes = append(tr.changes, change{planet: planet, lane: p.lanes[planet]})
	return &tr.changes[len(tr.changes)-1].lane
}

// addReach adds what the trial changes in a planet's reach.
func (tr *trial) addReach(reach *series, p *position, planet int) {
	for i := range tr.changes {
		if c := &tr.changes[i]; c.planet != planet {
			reach.addShifted(&c.offer, p.board.Distance(c.planet, planet))
		}
	}
}

func (tr *trial) verdict(p *position, planet int) verdict {
	l := tr.changed(planet)
	if l == nil {
		if p.verdicts[planet].slack > tr.swing {
			return p.verdicts[planet]
		}
		l = &p.lanes[planet]
	}
	reach := p.reach[planet]
	tr.addReach(&reach, p, planet)
	return p.judge(l, &reach)
}

func (tr *trial) total(p *position) (total tally) {
	for planet := range p.lanes {
		v := tr.verdict(p, planet)
		total.add(&v)
	}
	return total
}

// commit adds a move to the position's plan. The move must not break it.
func (tr *trial) commit(p *position, m *move) {
	tr.begin(p, m.shipments)
	for i := range tr.changes {
		p.lanes[tr.changes[i].planet] = tr.changes[i].lane
	}
	for planet := range p.lanes {
		tr.addReach(&p.reach[planet], p, planet)
	}
	p.plan.shipments = append(p.plan.shipments, m.shipments...)
	p.plan.bonus += m.bonus
	p.judgeAll()
}
