package clock

import (
	"runtime"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// processors is a variable so that tests do not depend on the host.
var processors = time.Duration(runtime.NumCPU())

// A meter follows a bot's threads through a turn, from readings of their accounts.
type meter struct {
	last   proc.Usage // perhaps from an earlier turn
	lastAt time.Time

	turn
}

// A turn is what the readings have shown since it began.
type turn struct {
	began    time.Time
	elapsed  time.Duration // at the last reading, without pauses
	baseline *proc.Usage   // the first reading

	ran       time.Duration // by the threads that were seen
	used      time.Duration // by all of them
	waited    time.Duration // by all threads, for whatever cause
	waitedOut time.Duration // the part of that which is excused
	awakeFor  time.Duration // the spans that ended with some thread awake
	awake     bool

	ranBy  map[int]time.Duration
	queued map[int]time.Duration // waits that are not in the accounts, as they have yet to end
}

func (m *meter) start(now time.Time) { m.turn = turn{began: now} }

// add takes in a reading.
func (m *meter) add(u proc.Usage, now time.Time, elapsed time.Duration) {
	span := elapsed - m.elapsed
	spent := since(m.last, u)
	ran, waited := totals(spent)
	m.waitedOut += min(hostsShare(spent, ran), span+longest(m.queued))
	m.noteStates(spent, span)

	if m.baseline == nil {
		// The last reading was in an earlier turn, so only bounds are known.
		m.baseline = &u
		m.ranBy = map[int]time.Duration{}
		m.waited = min(waited, span)
		if before := m.began.Sub(m.lastAt); before < ran {
			m.ran = max(0, ran-processors*max(0, before))
		}
	} else {
		m.ran += ran
		m.waited += waited
		for id, t := range spent {
			m.ranBy[id] += t.Ran
		}
	}
	m.used = max(m.ran, u.Total-m.baseline.Total-u.TotalError)
	m.last, m.lastAt, m.elapsed = u, now, elapsed
}

// since returns the threads of a reading, with the times that they have added.
func since(earlier, later proc.Usage) map[int]proc.Thread {
	spent := make(map[int]proc.Thread, len(later.Threads))
	for id, t := range later.Threads {
		t.Ran = max(0, t.Ran-earlier.Threads[id].Ran)
		t.Waited = max(0, t.Waited-earlier.Threads[id].Waited)
		spent[id] = t
	}
	return spent
}

func totals(threads map[int]proc.Thread) (ran, waited time.Duration) {
	for _, t := range threads {
		ran += t.Ran
		waited += t.Waited
	}
	return ran, waited
}

// hostsShare returns the waiting that is not the bot's own doing. Threads that only
// wait for each other earn nothing: some thread must have waited longer than all
// the others ran.
func hostsShare(threads map[int]proc.Thread, ran time.Duration) (waited time.Duration) {
	hostWasBusy := false
	for _, t := range threads {
		if !t.Yielding {
			waited += t.Waited
			hostWasBusy = hostWasBusy || t.Waited > ran-t.Ran
		}
	}
	if !hostWasBusy {
		return 0
	}
	return waited
}

func (m *meter) noteStates(threads map[int]proc.Thread, span time.Duration) {
	queued := map[int]time.Duration{}
	m.awake = false
	for id, t := range threads {
		m.awake = m.awake || t.Runnable || t.OnDisk
		if t.Runnable && t.Ran == 0 && !t.Yielding {
			queued[id] = m.queued[id] + span
		}
	}
	m.queued = queued
	if m.awake {
		m.awakeFor += span
	}
}

func longest(times map[int]time.Duration) (most time.Duration) {
	for _, t := range times {
		most = max(most, t)
	}
	return most
}

// excused returns the time for which the host has kept the bot from running.
func (m *meter) excused() time.Duration { return m.waitedOut + longest(m.queued) }

// busiest returns the most that one thread has run.
func (m *meter) busiest() time.Duration { return longest(m.ranBy) }

// shortfall returns the processor time that the bot wanted, and that an empty host
// would have had for it.
func (m *meter) shortfall(wall time.Duration) time.Duration {
	return min(m.waited, processors*wall-m.used)
}

// unexplained returns how long the bot seemed awake without running or waiting for
// a processor, as when a disk is slow or a hypervisor takes the machine away.
func (m *meter) unexplained() time.Duration { return m.awakeFor - m.ran - m.waited }
