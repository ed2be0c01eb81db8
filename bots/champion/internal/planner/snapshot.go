package planner

// A snapshot is a position that has no plan yet. Going back to it is quicker than
// working it out again, but counts as the same work.
type snapshot struct {
	planets []planet
	total   tally
	work    int
}

// save keeps a position that took so much work.
func (s *snapshot) save(p *position, work int) {
	s.planets = resized(s.planets, len(p.planets))
	for i := range s.planets {
		s.planets[i].copyFrom(&p.planets[i])
	}
	s.total, s.work = p.total, work
}

// restore undoes the plan of the position that was saved.
func (s *snapshot) restore(p *position) {
	for i := range s.planets {
		p.planets[i].copyFrom(&s.planets[i])
	}
	p.total, p.shipments, p.bonus = s.total, p.shipments[:0], 0
	p.work += s.work
}

// copyFrom copies all that a plan can change, into the memory that p already has.
func (p *planet) copyFrom(src *planet) {
	events, force := p.events[:0], p.force[:0]
	p.timeline, p.verdict = src.timeline, src.verdict
	events, force = append(events, src.events...), append(force, src.force...)
	p.events, p.force = events, force
	p.spare = append(p.spare[:0], src.spare...)
	p.offer = append(p.offer[:0], src.offer...)
	p.reach = append(p.reach[:0], src.reach...)
	p.stepped = append(p.stepped[:0], src.stepped...)
}
