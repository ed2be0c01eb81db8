package matchmaker

import "slices"

// maxOutstanding bounds the pairs in play, and so the work of one call of Next.
const maxOutstanding = 256

// A backlog holds the pairs that have been chosen but not absorbed. It settles
// which of them the next choice requires without looking at which have ended, so
// that the choices are the same at any parallelism.
type backlog struct {
	tickets  []ticket // oldest first
	first    int      // the serial of tickets[0]
	required int      // how many of the oldest must be absorbed before the next choice
}

type ticket struct {
	a, b   *player
	closed bool
	result *Result // nil if the pair was dropped
}

func (l *backlog) empty() bool { return len(l.tickets) == 0 }

func (l *backlog) nextSerial() int { return l.first + len(l.tickets) }

func (l *backlog) requireAll() { l.required = len(l.tickets) }

// add appends a pair, and requires enough results to make room for any other.
func (l *backlog) add(a, b *player) {
	l.tickets = append(l.tickets, ticket{a: a, b: b})
	if len(l.tickets) >= maxOutstanding {
		l.required = 1
	}
	for _, p := range []*player{a, b} {
		p.outstanding++
		if p.outstanding >= p.allowance() {
			l.required = max(l.required, l.oldestOf(p)+1)
		}
	}
}

// allowance is how many pairs a player may have outstanding. It grows with the
// evidence, because then each result matters less to the next choice.
func (p *player) allowance() int { return 4 + p.pairs/4 }

func (l *backlog) oldestOf(p *player) int {
	return slices.IndexFunc(l.tickets, func(t ticket) bool { return t.a == p || t.b == p })
}

// close files how a pair ended. It ignores a serial that is not open.
func (l *backlog) close(serial int, result *Result) {
	if serial < l.first || serial >= l.nextSerial() {
		return
	}
	if t := &l.tickets[serial-l.first]; !t.closed {
		t.closed = true
		t.result = result
	}
}

// take removes the oldest of the required tickets, if it is closed.
func (l *backlog) take() (ticket, bool) {
	t := l.tickets[0]
	if !t.closed {
		return ticket{}, false
	}
	l.tickets = l.tickets[1:]
	l.first++
	l.required--
	t.a.outstanding--
	t.b.outstanding--
	return t, true
}
