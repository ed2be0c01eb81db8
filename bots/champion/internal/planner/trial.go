package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// A trial works out what shipments would do to a position, without changing it.
type trial struct {
	*position
	serial  int   // It counts the trials.
	changed []int // These are the planets that the shipments leave or land on.

	// These are indexed by planet.
	effects     []effect
	offerChange vector.Table

	scratch vector.Series
}

// An effect is what a trial does to one planet.
type effect struct {
	kind      effectKind
	departure shipment // It counts if the planet is drawn on.
	draft     timeline // It counts if the planet is redrafted.
	verdict   verdict
	judgedIn  int // The verdict counts if this is the trial's serial number.
}

type effectKind int

const (
	untouched effectKind = iota
	drawnOn              // One fleet of spare ships leaves it, which changes no owner.
	redrafted            // Its timeline must be projected again.
)

// resize fits the trial to its position.
func (tr *trial) resize() {
	tr.undo()
	planets := len(tr.planets)
	tr.effects = resized(tr.effects, planets)
	tr.offerChange.Resize(planets, tr.last+1)
	tr.scratch = tr.scratch.Resized(tr.last + 1)
}

// undo forgets the last shipments.
func (tr *trial) undo() {
	for _, planet := range tr.changed {
		tr.effects[planet].kind = untouched
	}
	tr.changed = tr.changed[:0]
	tr.serial++
}

// begin works out how the shipments change their planets. It reports false if
// they break the position's plan.
func (tr *trial) begin(shipments []shipment) bool {
	tr.undo()
	for _, s := range shipments {
		switch e := &tr.effects[s.Source]; {
		case s.turn >= tr.last:
		case e.kind == untouched && s.Ships <= tr.planets[s.Source].spare[s.turn]:
			e.kind, e.departure = drawnOn, s
			tr.changed = append(tr.changed, s.Source)
		default:
			tr.edit(s.Source).addDeparture(s)
		}
		if landing := s.turn + tr.board.Distance(s.Source, s.Destination); landing <= tr.last {
			tr.edit(s.Destination).eventOn(landing).ours += s.Ships
		}
	}
	for _, planet := range tr.changed {
		tr.work += 3 * tr.last
		e, change := &tr.effects[planet], tr.offerChange.Row(planet)
		if e.kind == drawnOn {
			tr.writeWithdrawal(change, &tr.planets[planet], e.departure.turn, e.departure.Ships)
			continue
		}
		if !e.draft.project(&tr.outlook) {
			return false
		}
		tr.writeSpare(change, &e.draft)
		tr.writeOffer(change, change, &e.draft)
		change.Subtract(tr.planets[planet].offer)
	}
	return true
}

// changes reports whether the shipments leave or land on a planet.
func (tr *trial) changes(planet int) bool { return tr.effects[planet].kind != untouched }

// edit returns the trial's copy of a timeline, making it if need be.
func (tr *trial) edit(planet int) *timeline {
	e := &tr.effects[planet]
	switch e.kind {
	case untouched:
		tr.changed = append(tr.changed, planet)
		e.draft.startFrom(&tr.planets[planet].timeline)
	case drawnOn:
		e.draft.startFrom(&tr.planets[planet].timeline)
		e.draft.addDeparture(e.departure)
	case redrafted:
	}
	e.kind = redrafted
	return &e.draft
}

// after returns a planet's balance with the shipments, and a timeline that has
// the owners that they leave it. The balance is good until the next call.
func (tr *trial) after(planet int) (*timeline, vector.Series) {
	tr.work += tr.last * (2 + len(tr.changed)) / 3
	p, e := &tr.planets[planet], &tr.effects[planet]
	l, balance := &p.timeline, p.balance()
	switch e.kind {
	case untouched:
	case drawnOn:
		tr.scratch.SetStepped(balance, []vector.Step{{From: e.departure.turn + 1, Amount: -e.departure.Ships}})
		balance = tr.scratch
	case redrafted:
		tr.scratch.SetStepped(p.reach, e.draft.force)
		l, balance = &e.draft, tr.scratch
	}
	tr.scratch.SetSum(balance, &tr.offerChange, tr.changed, p.trips)
	return l, tr.scratch
}

func (tr *trial) verdict(planet int) verdict {
	e := &tr.effects[planet]
	if e.judgedIn == tr.serial {
		return e.verdict
	}
	if p := &tr.planets[planet]; p.untaken() && e.kind == untouched && !tr.worthContesting(&p.timeline) {
		return p.verdict
	}
	v := tr.judge(tr.after(planet))
	e.verdict, e.judgedIn = v, tr.serial
	return v
}

// tally sums the verdicts on all planets, and keeps them with the move on trial.
func (tr *trial) tally(m *move) (total tally) {
	m.verdicts = resized(m.verdicts, len(tr.planets))
	for planet := range m.verdicts {
		v := tr.verdict(planet)
		m.verdicts[planet] = v
		total = total.plus(v)
	}
	return total
}

// commit adds a move to the position's plan. The move must not break it.
func (tr *trial) commit(m *move) {
	tr.begin(m.shipments)
	for _, planet := range tr.changed {
		l := &tr.planets[planet].timeline
		if e := &tr.effects[planet]; e.kind == drawnOn {
			l.addDeparture(e.departure)
			l.project(&tr.outlook)
		} else {
			*l, e.draft = e.draft, *l
		}
		tr.writeReserves(&tr.planets[planet])
	}
	tr.spread(&tr.offerChange, tr.changed)
	tr.shipments = append(tr.shipments, m.shipments...)
	tr.bonus += m.bonus
	tr.judgeAll(m.verdicts)
}
