package planner

// A trial works out what shipments would do to a position, without changing it.
type trial struct {
	*position
	changes []change
	judged  []bool // It says whether each planet's verdict is known.
	results []verdict
	scratch series
}

// A change is one planet as the shipments would leave it.
type change struct {
	planet      int
	timeline    timeline
	offerChange series
}

// begin applies the shipments to copies of their timelines. It reports false if
// they break the position's plan.
func (tr *trial) begin(shipments []shipment) bool {
	tr.changes = tr.changes[:0]
	tr.judged = zeroed(tr.judged, len(tr.timelines))
	tr.results = resized(tr.results, len(tr.timelines))
	for _, s := range shipments {
		landing := s.turn + tr.board.Distance(s.Source, s.Destination)
		if s.turn < tr.last {
			tr.edit(s.Source).addDeparture(s.turn, s.Ships)
		}
		if landing <= tr.last {
			tr.edit(s.Destination).at[landing].ours += s.Ships
		}
	}
	for i := range tr.changes {
		c := &tr.changes[i]
		tr.work += 3 * tr.last
		if !c.timeline.project(tr.outlook) {
			return false
		}
		c.offerChange = append(c.offerChange[:0], c.timeline.offer...)
		for t, before := range tr.timelines[c.planet].offer[:len(c.offerChange)] {
			c.offerChange[t] -= before
		}
	}
	return true
}

// changed returns the trial's copy of a timeline, or nil if it has none.
func (tr *trial) changed(planet int) *timeline {
	for i := range tr.changes {
		if tr.changes[i].planet == planet {
			return &tr.changes[i].timeline
		}
	}
	return nil
}

// edit returns the trial's copy of a timeline, making it if need be.
func (tr *trial) edit(planet int) *timeline {
	if l := tr.changed(planet); l != nil {
		return l
	}
	tr.changes = resized(tr.changes, len(tr.changes)+1)
	c := &tr.changes[len(tr.changes)-1]
	c.planet = planet
	c.timeline.startFrom(&tr.timelines[planet])
	return &c.timeline
}

// after returns a planet's timeline and reach with the shipments. The reach is
// good until the next call.
func (tr *trial) after(planet int) (*timeline, series) {
	tr.work += tr.last * (2 + len(tr.changes)) / 3
	l := &tr.timelines[planet]
	tr.scratch = append(tr.scratch[:0], tr.reach[planet]...)
	for i := range tr.changes {
		if c := &tr.changes[i]; c.planet == planet {
			l = &c.timeline
		} else {
			tr.scratch.addLater(c.offerChange, tr.board.Distance(c.planet, planet))
		}
	}
	return l, tr.scratch
}

func (tr *trial) verdict(planet int) verdict {
	l := &tr.timelines[planet]
	if l.untaken() && !tr.worthContesting(l) && tr.changed(planet) == nil {
		return tr.verdicts[planet]
	}
	if !tr.judged[planet] {
		tr.judged[planet] = true
		tr.results[planet] = tr.judge(tr.after(planet))
	}
	return tr.results[planet]
}

// tally sums the verdicts on all planets.
func (tr *trial) tally() (total tally) {
	for planet := range tr.timelines {
		total.add(tr.verdict(planet))
	}
	return total
}

// commit adds a move to the position's plan. The move must not break it.
func (tr *trial) commit(m *move) {
	tr.begin(m.shipments)
	for i := range tr.changes {
		c := &tr.changes[i]
		tr.timelines[c.planet], c.timeline = c.timeline, tr.timelines[c.planet]
		tr.spread(c.planet, c.offerChange)
	}
	tr.shipments = append(tr.shipments, m.shipments...)
	tr.bonus += m.bonus
	tr.judgeAll()
}
