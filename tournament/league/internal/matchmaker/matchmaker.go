package matchmaker

import (
	"math/rand/v2"
	"slices"
)

// A Player is an entrant. Its ID is a small number that is not negative.
type Player struct {
	ID     int
	Anchor bool // Ratings are measured from it, so it plays more.
	Learns bool // It plays one game at a time.
}

// A Meeting is two players who are to play on one map. Serials count from 0.
type Meeting struct {
	A, B   int
	Serial int
}

// A Result is what came of a meeting.
type Result struct {
	Quarters int  // They are A's share of the points, from 0 to 4.
	Repeat   bool // It repeated an earlier meeting of these two move for move, so it taught nothing.
}

// ResultOf returns the result of a meeting in whose games A took so many half points.
func ResultOf(halfPoints, games int) Result {
	return Result{Quarters: quartersEach * halfPoints / (2 * games)}
}

// A Status says whether there is a meeting to play.
type Status int

// The statuses.
const (
	Ready   Status = iota
	Waiting        // There is none until a meeting ends.
	Settled        // There is nothing useful to learn, or there are fewer than two players.
)

// A Matchmaker chooses meetings, each of which must be given to Hear or Drop. It is not
// safe for concurrent use.
type Matchmaker struct {
	seed    uint64
	roster  roster
	field   []*player // These have joined and not left, and are in order of ID.
	backlog backlog
	started bool // The recalled meetings have been fitted.
}

// New returns a Matchmaker without players, whose meetings have one game each, or two.
func New(seed uint64, gamesEach int) *Matchmaker {
	return &Matchmaker{seed: seed, backlog: backlog{gamesEach: gamesEach}}
}

// Recall notes a meeting from an earlier run. All calls come before the first choice,
// in any order. The players need never join.
func (m *Matchmaker) Recall(a, b int, r Result) {
	record(m.roster.get(a), m.roster.get(b), r)
}

// Join lets a player be chosen, at any time and also after it has left.
func (m *Matchmaker) Join(p Player) {
	entrant := m.roster.get(p.ID)
	entrant.anchor, entrant.learns = p.Anchor, p.Learns
	m.setPresent(entrant, true)
}

// Leave stops a player from being chosen. Its results stay as evidence, and its
// outstanding meetings must still be heard or dropped.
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
	m.backlog.requireAll() // A new version is then placed among all that is known.
}

// Next returns the meeting that teaches most, useful or not. Its choices do not depend on
// when or in what order results are heard, so it may wait for one slow meeting. It is
// Settled only with fewer than two players.
func (m *Matchmaker) Next() (Meeting, Status) {
	if !m.start() {
		return Meeting{}, Settled
	}
	for m.backlog.required > 0 {
		if !m.backlog.meetings[0].closed {
			return Meeting{}, Waiting
		}
		m.absorb(m.backlog.take(0))
	}
	a, b := chooseAny(m.field, m.random())
	meeting := m.backlog.add(a, b)
	m.backlog.requireRoom(a, b)
	return meeting, Ready
}

// NextUseful returns the meeting that teaches most, going by all that has been heard. It
// waits only if no useful meeting can start. It shares out the jobs, which are how many
// games can be in play, so that a slow player does not come to hold them all.
func (m *Matchmaker) NextUseful(jobs int) (Meeting, Status) {
	if !m.start() {
		return Meeting{}, Settled
	}
	for at := 0; at < len(m.backlog.meetings); {
		if m.backlog.meetings[at].closed {
			m.absorb(m.backlog.take(at))
		} else {
			at++
		}
	}
	if m.backlog.full() {
		return Meeting{}, Waiting
	}
	if a, b := chooseUseful(m.field, m.random(), m.backlog.withinShare(jobs), bothFree); a != nil {
		return m.backlog.add(a, b), Ready
	}
	if len(m.backlog.meetings) > 0 { // They may yet raise a doubt.
		return Meeting{}, Waiting
	}
	return Meeting{}, Settled
}

// start fits the recalled meetings once, and reports whether there are two players.
func (m *Matchmaker) start() bool {
	if !m.started {
		m.roster.fit()
		m.started = true
	}
	return len(m.field) >= 2
}

// random returns the source for the next choice.
func (m *Matchmaker) random() rand.Source { return rand.NewPCG(m.seed, uint64(m.backlog.nextSerial)) }

// Hear files the result of a meeting. Results may come in any order.
func (m *Matchmaker) Hear(serial int, r Result) {
	m.backlog.close(serial, &r)
}

// Drop says that a meeting will have no result.
func (m *Matchmaker) Drop(serial int) {
	m.backlog.close(serial, nil)
}

func (m *Matchmaker) absorb(t pending) {
	if t.result == nil {
		recordDrop(t.a, t.b)
		return
	}
	record(t.a, t.b, *t.result)
	m.roster.refitAfter(t.a, t.b)
}
