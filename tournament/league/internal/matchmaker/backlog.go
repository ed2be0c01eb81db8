package matchmaker

import "slices"

// maxOutstanding bounds the pairs in play, and so the work of one call of Next.
const maxOutstanding = 256

// A backlog holds the pairs that have been chosen but not absorbed. It settles
// which of them the next choice requires without looking at which have ended, so
// that the choices are the same at any parallelism.
type backlog struct {
	pairs    []pendingPair // The oldest is first.
	first    int           // This is the serial of tickets[0].
	required int           // So many of the oldest must be absorbed before the next choice.
}

type pendingPair struct {
	a, b   *player
	closed bool
	result *Result // It is nil if the pair was dropped.
}

func (q *backlog) empty() bool { return len(q.pairs) == 0 }

func (q *backlog) nextSerial() int { return q.first + len(q.pairs) }

func (q *backlog) requireAll() { q.required = len(q.pairs) }

// add appends a pair, and requires enough results to make room for any other.
func (q *backlog) add(a, b *player) {
	q.pairs = append(q.pairs, pendingPair{a: a, b: b})
	if len(q.pairs) >= maxOutstanding {
		q.required = 1
	}
	for _, p := range []*player{a, b} {
		p.outstanding++
		if p.outstanding >= p.allowance() {
			q.required = max(q.required, q.oldestOf(p)+1)
		}
	}
}

// allowance is how many pairs a player may have outstanding. It grows with the
// evidence, because then each result matters less to the next choice.
func (p *player) allowance() int { return 4 + p.informativePairs/4 }

func (q *backlog) oldestOf(p *player) int {
	return slices.IndexFunc(q.pairs, func(t pendingPair) bool { return t.a == p || t.b == p })
}

// close files how a pair ended. It ignores a serial that is not open.
func (q *backlog) close(serial int, result *Result) {
	if serial < q.first || serial >= q.nextSerial() {
		return
	}
	if t := &q.pairs[serial-q.first]; !t.closed {
		t.closed = true
		t.result = result
	}
}

// take removes the oldest of the required tickets, if it is closed.
func (q *backlog) take() (pendingPair, bool) {
	t := q.pairs[0]
	if !t.closed {
		return pendingPair{}, false
	}
	q.pairs = q.pairs[1:]
	q.first++
	q.required--
	t.a.outstanding--
	t.b.outstanding--
	return t, true
}
