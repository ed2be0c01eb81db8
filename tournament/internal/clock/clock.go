package clock

import (
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
	"github.com/planetwars/planetwars/tournament/replay"
)

const (
	// longestWait is the most time between two looks.
	longestWait = 20 * time.Millisecond
	// shortestPause is the least lateness of a look that is taken for a pause of
	// the whole game, as by Ctrl-Z or a laptop's lid.
	shortestPause = 20 * time.Millisecond
	// looksPerReading spaces out the readings of a bot's threads.
	looksPerReading = 5
	// worstSlowdown ends a turn that the host has stretched this many times over.
	worstSlowdown = 20
)

// A Clock times one bot, a turn at a time. After [Clock.Start], its owner waits as
// long as [Clock.Wait] says and calls [Clock.Look], until the bot answers or the
// clock has expired. A quick turn costs no system call.
type Clock struct {
	// ReadUsage returns the accounts of the bot's threads.
	ReadUsage func() proc.Usage

	limit       time.Duration
	began       time.Time
	wall        time.Duration // It is as of the last look.
	paused      time.Duration
	justPaused  bool          // The last look came after a pause.
	beforePause time.Duration // This was the bill when that look was due.
	nextReading time.Duration // It is on the scale of wall.
	meter       meter
}

// SetBirth says when the bot's accounts were empty, if that is known.
func (c *Clock) SetBirth(t time.Time) { c.meter.lastAt = t }

// Start begins a turn. A limit of 0 never expires.
func (c *Clock) Start(now time.Time, limit time.Duration) {
	c.limit, c.began = limit, now
	c.wall, c.paused, c.justPaused = 0, 0, false
	c.nextReading = c.period()
	c.meter.start(now)
}

// period is the usual time between looks.
func (c *Clock) period() time.Duration {
	if c.limit == 0 {
		return longestWait
	}
	return min(longestWait, max(time.Millisecond, c.limit/8))
}

// Wait returns the time from the last look to the next.
func (c *Clock) Wait() time.Duration {
	switch {
	case c.limit == 0:
		return c.period()
	case c.Expired():
		return 0
	}
	return min(c.period(), c.limit-c.Billed())
}

// Look brings the bill up to now. The look was meant to come no later than due.
func (c *Clock) Look(due, now time.Time) {
	if due.Before(c.began) {
		due = c.began
	}
	c.wall = now.Sub(c.began)
	lateness := now.Sub(due)
	c.justPaused = lateness >= shortestPause
	if c.justPaused {
		c.paused += lateness
		c.beforePause = c.Billed()
	}
	if c.wall >= c.nextReading || c.Expired() {
		c.read(now)
	}
}

// Stop ends the turn at the last look, and returns its bill.
func (c *Clock) Stop() time.Duration {
	if c.meter.excused() > 0 || c.justPaused {
		c.read(c.began.Add(c.wall))
	}
	return c.Billed()
}

// Accept is like [Clock.Stop], for a reply that was waiting at the last look and so
// counts as in time. It is in doubt if it came during a pause in which the bot
// computed for longer than it may, before or after replying.
func (c *Clock) Accept() (billed time.Duration, doubtful bool) {
	billed = c.Stop()
	doubtful = c.justPaused && c.limit > 0 && c.meter.used >= c.limit
	if c.justPaused && c.meter.awake { // It thinks between turns too.
		billed = min(billed, c.beforePause)
	}
	if c.limit > 0 {
		billed = min(billed, c.limit)
	}
	return billed, doubtful
}

func (c *Clock) read(now time.Time) {
	const restPerThread = time.Millisecond // This is some twenty times what reading one takes.
	usage := c.ReadUsage()
	c.meter.add(usage, now, c.unpaused())
	c.nextReading = c.wall + max(looksPerReading*c.period(), restPerThread*time.Duration(len(usage.Threads)))
}

func (c *Clock) unpaused() time.Duration { return c.wall - c.paused }

// Billed returns the time that the bot has had. It is never less than the processor
// time that its threads used, nor more than the wall time.
func (c *Clock) Billed() time.Duration {
	return min(c.wall, max(c.unpaused()-c.meter.excused(), c.meter.used))
}

// Expired reports whether the bot is late.
func (c *Clock) Expired() bool { return c.limit > 0 && (c.Billed() >= c.limit || c.overran()) }

func (c *Clock) overran() bool {
	return c.unpaused() >= worstSlowdown*max(c.limit, 100*time.Millisecond)
}

// Times returns the record of a turn that has just expired.
func (c *Clock) Times() *replay.Times {
	t := &replay.Times{At: time.Now().UTC().Truncate(time.Millisecond), Wall: c.wall}
	if len(c.meter.last.Threads) > 0 {
		t.Processor, t.Waiting = new(c.meter.used), new(c.meter.waiting())
	}
	return t
}

// Starved reports whether the bot has been short of a processor, and still wants one.
func (c *Clock) Starved() bool { return c.limit > 0 && c.meter.awake && c.meter.excused() > c.limit/10 }

// Doubtful reports whether a late bot might have been in time on a quiet host.
func (c *Clock) Doubtful() bool {
	if c.meter.busiest() >= c.limit*9/10 {
		return false
	}
	return c.paused > 0 || c.overran() || c.meter.shortfall(c.wall) > c.limit/10 || c.meter.unexplained() > c.limit/4
}
