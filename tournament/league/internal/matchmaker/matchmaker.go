package matchmaker

import (
	"math/rand/v2"
	"slices"
)

// A Player is an entrant. Its ID is a small number that is not negative.
type Player struct {
	ID     int
	Anchor bool // Ratings are measured from it, so it plays more.
	// Predecessor is the version that it replaces, and so a first guess at its strength, or None.
	Predecessor int
}

// None is the Predecessor of a first version.
const None = -1

// A Pair is two players who are to meet. Serials count from 0.
type Pair struct {
	A, B   int
	Serial int
}

// A Result is what came of a pair.
type Result struct {
	HalfPoints int  // They are A's, from 0 to 4.
	Repeat     bool // It repeated an earlier pair of these two move for move, so it taught nothing.
}

// A Status says whether there is a pair to play.
type Status int

// The statuses.
const (
	Ready   Status = iota
	Waiting        // The choice needs a result that is outstanding.
	Settled        // There is nothing useful to learn, or there are fewer than two players.
)

// A Matchmaker chooses pairs. It is not safe for concurrent use.
type Matchmaker struct {
	seed    uint64
	roster  roster
	field   []*player // These have joined and not left, and are in order of ID.
	backlog backlog
	started bool // The recalled pairs have been fitted.
}

// New returns a Matchmaker without players.
func New(seed uint64) *Matchmaker {
	return &Matchmaker{seed: seed}
}

// Recall notes a pair from an earlier run. All calls come before the first Next,
// in any order. The players need never join.
func (m *Matchmaker) Recall(a, b int, r Result) {
	record(m.roster.get(a), m.roster.get(b), r)
}

// Join lets a player be chosen, at any time and also after it has left. The next
// choice waits for all outstanding pairs.
func (m *Matchmaker) Join(p Player) {
	entrant := m.roster.get(p.ID)
	entrant.anchor = p.Anchor
	entrant.predecessor = nil
	if p.Predecessor != None {
		entrant.predecessor = m.roster.get(p.Predecessor)
	}
	m.setPresent(entrant, true)
}

// Leave stops a player from being chosen. Its results stay as evidence, and its
// outstanding pairs must still be heard or dropped. The next choice waits for
// all outstanding pairs.
func (m *Matchmaker) Leave(id int) {
	m.setPresent(m.roster.get(id), false)
}

func (m *Matchmaker) setPresent(p *player, present bool) {
	if p.present == present {
		return
	}
	p.present = present
	at, _ := slices.BinarySearchFunc(m.field, p.id, func(q *player, id int) int { return q.id - id })
	if present {
		m.field = slices.Insert(m.field, at, p)
	} else {
		m.field = slices.Delete(m.field, at, at+1)
	}
	// Otherwise the next choice would depend on whether Next had been asked, and
	// had taken in everything, before this change.
	m.backlog.requireAll()
}

// Next returns the pair that teaches most, if the status is Ready. Each such pair
// must be given to Hear or Drop. With insist, Next gives a pair even when none is
// useful, and is Settled only with fewer than two players.
//
// A call that is not Ready changes no later choice, as long as insist stays the same.
func (m *Matchmaker) Next(insist bool) (Pair, Status) {
	if !m.started {
		m.roster.fit()
		m.started = true
	}
	if len(m.field) < 2 {
		return Pair{}, Settled
	}
	for m.absorb() {
		serial := m.backlog.nextSerial()
		random := rand.NewPCG(m.seed, uint64(serial))
		if a, b := choose(m.field, insist, random); a != nil {
			m.backlog.add(a, b)
			return Pair{A: a.id, B: b.id, Serial: serial}, Ready
		}
		if m.backlog.empty() {
			return Pair{}, Settled
		}
		m.backlog.requireAll() // They may yet raise a doubt.
	}
	return Pair{}, Waiting
}

// Hear files the result of a pair. Results may come in any order.
func (m *Matchmaker) Hear(serial int, r Result) {
	m.backlog.close(serial, &r)
}

// Drop says that a pair will have no result.
func (m *Matchmaker) Drop(serial int) {
	m.backlog.close(serial, nil)
}

// absorb takes in the results that the next choice requires, oldest first, and
// reports whether all of them were there.
func (m *Matchmaker) absorb() bool {
	for m.backlog.required > 0 {
		t, ok := m.backlog.take()
		if !ok {
			return false
		}
		if t.result == nil {
			recordDrop(t.a, t.b)
			continue
		}
		record(t.a, t.b, *t.result)
		m.roster.refitAfter(t.a, t.b)
	}
	return true
}
