package matchmaker

import "slices"

const (
	firstGamesAtOnce = 8   // A player with no results is allowed so many.
	maxGamesAtOnce   = 512 // It bounds the work of one choice.
)

// A backlog holds the meetings that have been chosen but not absorbed.
type backlog struct {
	gamesEach  int       // A meeting has so many games.
	meetings   []pending // The oldest is first.
	nextSerial int

	// required is how many of the oldest a repeatable choice must absorb first. It is
	// settled without looking at which have ended, so it is the same at any parallelism.
	required int
}

type pending struct {
	serial int
	a, b   *player
	closed bool
	result *Result // It is nil if the meeting was dropped.
}

func (q *backlog) full() bool { return len(q.meetings)*q.gamesEach >= maxGamesAtOnce }

// allowance is how many meetings a player should have outstanding at most. It grows with
// the evidence, because then each result matters less to the next choice.
func (q *backlog) allowance(p *player) int { return firstGamesAtOnce/q.gamesEach + p.meetings/4 }

func (q *backlog) add(a, b *player) Meeting {
	meeting := Meeting{A: a.id, B: b.id, Serial: q.nextSerial}
	q.meetings = append(q.meetings, pending{serial: meeting.Serial, a: a, b: b})
	q.nextSerial++
	a.outstanding++
	b.outstanding++
	return meeting
}

// requireRoom requires enough results to make room for any meeting, after one of these players.
func (q *backlog) requireRoom(players ...*player) {
	if q.full() {
		q.required = 1
	}
	for _, p := range players {
		if p.outstanding >= q.allowance(p) {
			oldest := slices.IndexFunc(q.meetings, func(t pending) bool { return t.a == p || t.b == p })
			q.required = max(q.required, oldest+1)
		}
	}
}

func (q *backlog) requireAll() { q.required = len(q.meetings) }

// close files how a meeting ended. It ignores a serial that is not open.
func (q *backlog) close(serial int, result *Result) {
	at, found := slices.BinarySearchFunc(q.meetings, serial, func(t pending, serial int) int { return t.serial - serial })
	if found && !q.meetings[at].closed {
		q.meetings[at].closed = true
		q.meetings[at].result = result
	}
}

// take removes the meeting at an index.
func (q *backlog) take(at int) pending {
	t := q.meetings[at]
	q.meetings = slices.Delete(q.meetings, at, at+1)
	if at < q.required {
		q.required--
	}
	t.a.outstanding--
	t.b.outstanding--
	return t
}

// withinShare returns the rule that no player is charged with more meetings than its
// allowance, or than fill half of the jobs. A meeting is charged to the player with fewer
// results, or to both if they are level. So a slow player, who falls behind, uses up its
// own share and not those of its opponents.
func (q *backlog) withinShare(jobs int) rule {
	charges := map[*player]int{}
	for _, t := range q.meetings {
		if t.a.meetings <= t.b.meetings {
			charges[t.a]++
		}
		if t.b.meetings <= t.a.meetings {
			charges[t.b]++
		}
	}
	half := max(jobs/2/q.gamesEach, 1)
	affords := func(p, opponent *player) bool {
		return p.meetings > opponent.meetings || charges[p] < min(half, q.allowance(p))
	}
	return func(a, b *player) bool { return bothFree(a, b) && affords(a, b) && affords(b, a) }
}
