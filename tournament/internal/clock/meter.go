package clock

import (
	"maps"
	"runtime"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// processors is a variable so that tests do not depend on the host.
var processors = time.Duration(runtime.NumCPU())

// A meter follows a bot's threads through a turn, from readings of their accounts.
type meter struct {
	last   proc.Usage // It may be from an earlier turn.
	lastAt time.Time

	turn
}

// A turn is what the readings have shown since it began.
type turn struct {
	began    time.Time
	elapsed  time.Duration // It is as of the last reading, without pauses.
	baseline *proc.Usage   // This is the first reading.

	ran         time.Duration // The threads that were seen ran for this long.
	used        time.Duration // All threads, seen or not, ran for this long.
	waited      time.Duration // All threads waited this long, for whatever cause.
	excusedWait time.Duration // This part of that is excused.
	awakeFor    time.Duration // This sums the spans that ended with some thread awake.
	awake       bool

	ranBy map[int]time.Duration
	// queued holds, for each runnable thread, the wait that is not in its account
	// because it has yet to end.
	queued map[int]time.Duration
}

func (m *meter) start(now time.Time) { m.turn = turn{began: now} }

// add takes in a reading.
func (m *meter) add(u proc.Usage, now time.Time, elapsed time.Duration) {
	span := elapsed - m.elapsed
	m.elapsed = elapsed
	spent := since(m.last, u)
	ran, waited := totals(spent)
	needed := neededThreads(spent)

	excused := min(waitedForHost(needed, ran), span+longest(m.queued))
	m.excusedWait += excused
	if m.hostIsBusy() && u.Reaped > m.last.Reaped && !anyOnTimer(spent) {
		// The waits of children that have come and gone are in no account.
		m.excusedWait += max(0, span-excused-(u.Total-m.last.Total))
	}
	m.noteQueued(needed, span)
	m.noteAwake(spent, span)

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
	m.last, m.lastAt = u, now
}

// hostIsBusy tells real competition from the small waits of a quiet machine.
func (m *meter) hostIsBusy() bool { return m.excusedWait > m.elapsed/50 }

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

// neededThreads leaves out those that the reply is plainly not waiting for: they give
// way to others, or their main thread has slept on a timer throughout.
func neededThreads(threads map[int]proc.Thread) map[int]proc.Thread {
	needed := maps.Clone(threads)
	maps.DeleteFunc(needed, func(_ int, t proc.Thread) bool {
		return t.Yielding || t.Sleeper != 0 && threads[t.Sleeper].Ran == 0
	})
	return needed
}

// waitedForHost returns the waiting that is not the bot's own doing. Threads that only
// wait for each other earn nothing: some thread must have waited longer than all the
// bot's others ran.
func waitedForHost(threads map[int]proc.Thread, allRan time.Duration) time.Duration {
	_, waited := totals(threads)
	for _, t := range threads {
		if t.Waited > allRan-t.Ran {
			return waited
		}
	}
	return 0
}

func anyOnTimer(threads map[int]proc.Thread) bool {
	for _, t := range threads {
		if t.Sleeper != 0 {
			return true
		}
	}
	return false
}

// noteQueued presumes that a runnable thread has waited for the time that its account
// lacks, if it has not run at all, or was runnable before and the host is busy.
func (m *meter) noteQueued(threads map[int]proc.Thread, span time.Duration) {
	queued := map[int]time.Duration{}
	for id, t := range threads {
		if !t.Runnable {
			continue
		}
		earlier, wasRunnable := m.queued[id]
		queued[id] = 0
		if t.Ran == 0 || m.hostIsBusy() && (wasRunnable || m.baseline == nil) {
			queued[id] = max(0, earlier+span-t.Ran-t.Waited)
		}
	}
	m.queued = queued
}

func (m *meter) noteAwake(threads map[int]proc.Thread, span time.Duration) {
	m.awake = false
	for _, t := range threads {
		m.awake = m.awake || t.Runnable || t.OnDisk
	}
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
func (m *meter) excused() time.Duration { return m.excusedWait + longest(m.queued) }

// waiting returns how long the threads have waited for a processor, whether that is excused or not.
func (m *meter) waiting() time.Duration { return max(m.waited+longest(m.queued), m.excused()) }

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
