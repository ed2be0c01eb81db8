package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// A trial works out what shipments would do to a position, without changing it.
type trial struct {
	*position
	changed []int // These are the planets that the shipments leave or land on.

	// These are indexed by planet.
	progress    []progress
	drafts      []timeline   // Each is as the shipments would leave it, if they change it.
	offerChange vector.Table // So is each row.
	results     []verdict

	scratch vector.Series
}

// A progress says what a trial has done about one planet.
type progress struct{ drafted, judged bool }

// resize fits the trial to its position.
func (tr *trial) resize() {
	planets := len(tr.timelines)
	tr.progress = resized(tr.progress, planets)
	tr.drafts = resized(tr.drafts, planets)
	tr.offerChange.Resize(planets, tr.last+1)
	tr.results = resized(tr.results, planets)
	tr.scratch = tr.scratch.Resized(tr.last + 1)
}

// begin applies the shipments to copies of their timelines. It reports false if
// they break the position's plan.
func (tr *trial) begin(shipments []shipment) bool {
	tr.changed = tr.changed[:0]
	clear(tr.progress)
	for _, s := range shipments {
		if s.turn < tr.last {
			tr.edit(s.Source).eventOn(s.turn + 1).left += s.Ships
		}
		if landing := s.turn + tr.board.Distance(s.Source, s.Destination); landing <= tr.last {
			tr.edit(s.Destination).eventOn(landing).ours += s.Ships
		}
	}
	for _, planet := range tr.changed {
		tr.work += 3 * tr.last
		l, change := &tr.drafts[planet], tr.offerChange.Row(planet)
		if !l.project(&tr.outlook) {
			return false
		}
		tr.writeOffer(change, l)
		change.Subtract(tr.offer.Row(planet))
	}
	return true
}

// changes reports whether the shipments leave or land on a planet.
func (tr *trial) changes(planet int) bool { return tr.progress[planet].drafted }

// edit returns the trial's copy of a timeline, making it if need be.
func (tr *trial) edit(planet int) *timeline {
	l := &tr.drafts[planet]
	if !tr.changes(planet) {
		tr.progress[planet].drafted = true
		tr.changed = append(tr.changed, planet)
		l.startFrom(&tr.timelines[planet])
	}
	return l
}

// after returns a planet's timeline and balance with the shipments. The balance
// is good until the next call.
func (tr *trial) after(planet int) (*timeline, vector.Series) {
	tr.work += tr.last * (2 + len(tr.changed)) / 3
	l, balance := &tr.timelines[planet], tr.balance[planet]
	if tr.changes(planet) {
		l, balance = &tr.drafts[planet], tr.scratch
		balance.SetStepped(tr.reach[planet], l.force)
	}
	tr.scratch.SetSum(balance, &tr.offerChange, tr.changed, tr.trips[planet])
	return l, tr.scratch
}

func (tr *trial) verdict(planet int) verdict {
	if progress := &tr.progress[planet]; !progress.judged {
		if l := &tr.timelines[planet]; l.untaken() && !progress.drafted && !tr.worthContesting(l) {
			return tr.verdicts[planet]
		}
		progress.judged = true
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
	for _, planet := range tr.changed {
		tr.timelines[planet], tr.drafts[planet] = tr.drafts[planet], tr.timelines[planet]
		tr.writeReserves(planet)
	}
	tr.spread(&tr.offerChange, tr.changed)
	tr.shipments = append(tr.shipments, m.shipments...)
	tr.bonus += m.bonus
	tr.judgeAll()
}
