package clock

import (
	"maps"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

const ms = time.Millisecond

// A habit is how one thread spends each moment, in hundredths.
type habit struct {
	run, wait time.Duration
	state     proc.Thread
}

var runnable = proc.Thread{Runnable: true}

func times(n int, h habit) (habits []habit) {
	for range n {
		habits = append(habits, h)
	}
	return habits
}

// A bot is simulated on a host with two processors, and never answers.
type bot struct {
	threads     []habit
	hiddenWork  time.Duration // It is in hundredths, and done by children too brief to be seen.
	pauseAt     time.Duration // All is then stopped for five seconds.
	refereeLate time.Duration // The referee is this late at every look, while the bot goes on.
}

// play returns the clock once it has expired, and the wall time that took.
func (b bot) play(limit time.Duration) (*Clock, time.Duration) {
	usage := proc.Usage{Threads: map[int]proc.Thread{}}
	c := &Clock{ReadUsage: func() proc.Usage {
		return proc.Usage{Threads: maps.Clone(usage.Threads), Total: usage.Total, Reaped: usage.Reaped}
	}}
	began := time.Unix(0, 0)
	c.Start(began, limit)
	for now := began; !c.Expired(); {
		due := now.Add(max(c.Wait(), ms))
		span := due.Sub(now) + b.refereeLate
		now = now.Add(span)
		for id, h := range b.threads {
			t := h.state
			t.Ran = usage.Threads[id].Ran + span*h.run/100
			t.Waited = usage.Threads[id].Waited + span*h.wait/100
			usage.Threads[id] = t
			usage.Total += span * h.run / 100
		}
		usage.Total += span * b.hiddenWork / 100
		usage.Reaped += int64(b.hiddenWork)
		if b.pauseAt > 0 && now.Sub(began) >= b.pauseAt {
			now, b.pauseAt = now.Add(5*time.Second), 0
		}
		c.Look(due, now)
	}
	return c, c.wall
}

func TestABotIsLateOnlyOnceItHasHadItsTime(t *testing.T) {
	defer func(actual time.Duration) { processors = actual }(processors)
	processors = 2
	sleeper := habit{}
	for name, test := range map[string]struct {
		bot
		wall     time.Duration // It takes so long to use up a second.
		doubtful bool
	}{
		"asleep":                         {bot{threads: []habit{sleeper}}, 1000 * ms, false},
		"computing":                      {bot{threads: []habit{{100, 0, runnable}}}, 1000 * ms, false},
		"computing on a busy host":       {bot{threads: []habit{{25, 75, runnable}, sleeper}}, 4000 * ms, false},
		"half asleep on a busy host":     {bot{threads: []habit{{20, 60, proc.Thread{}}}}, 2500 * ms, true},
		"two threads on a busy host":     {bot{threads: times(2, habit{25, 75, runnable})}, 2000 * ms, true},
		"paused":                         {bot{threads: []habit{sleeper}, pauseAt: 500 * ms}, 6000 * ms, true},
		"never given a processor":        {bot{threads: []habit{{0, 0, runnable}}}, 20_000 * ms, true},
		"waiting for a disk":             {bot{threads: []habit{{0, 0, proc.Thread{OnDisk: true}}}}, 1000 * ms, true},
		"on a system that cannot tell":   {bot{}, 1000 * ms, false},
		"with 25 spinning threads":       {bot{threads: times(25, habit{8, 92, runnable})}, 1000 * ms, false},
		"which hold the referee up too":  {bot{threads: times(25, habit{8, 92, runnable}), refereeLate: 80 * ms}, 1000 * ms, true},
		"whose threads jostle":           {bot{threads: times(30, habit{1, 10, runnable})}, 1000 * ms, true},
		"behind its own brief children":  {bot{threads: []habit{{10, 90, runnable}}, hiddenWork: 190}, 1000 * ms, false},
		"whose brief children wait":      {bot{threads: []habit{{2, 6, proc.Thread{}}}, hiddenWork: 23}, 4000 * ms, true},
		"whose brief children sleep":     {bot{threads: []habit{{1, 3, proc.Thread{}}, {0, 0, proc.Thread{Sleeper: 1}}}, hiddenWork: 1}, 1030 * ms, false},
		"asleep beside a starved thread": {bot{threads: []habit{{25, 75, proc.Thread{Runnable: true, Sleeper: 1}}, sleeper}}, 1000 * ms, true},
		"polling for a starved thread":   {bot{threads: []habit{{24, 75, proc.Thread{Runnable: true, Sleeper: 1}}, {1, 0, proc.Thread{}}}}, 4000 * ms, false},
		"whose waits are late to show":   {bot{threads: []habit{{25, 50, runnable}}}, 4000 * ms, false},
		"with a thread that gives way":   {bot{threads: []habit{sleeper, {1, 99, proc.Thread{Runnable: true, Yielding: true}}}}, 1000 * ms, true},
	} {
		c, wall := test.play(time.Second)
		if wall < test.wall || wall > test.wall+test.wall/50 || c.Doubtful() != test.doubtful {
			t.Errorf("%s: late after %v, doubtful %t; want %v, %t", name, wall, c.Doubtful(), test.wall, test.doubtful)
		}
	}
}

func TestATimeoutSaysWhereItsTimeWent(t *testing.T) {
	defer func(actual time.Duration) { processors = actual }(processors)
	processors = 2
	for name, test := range map[string]struct {
		bot
		wall, processor, waiting time.Duration
	}{
		"asleep":                   {bot{threads: []habit{{}}}, 1000 * ms, 0, 0},
		"computing":                {bot{threads: []habit{{100, 0, runnable}}}, 1000 * ms, 1000 * ms, 0},
		"computing on a busy host": {bot{threads: []habit{{25, 75, runnable}}}, 4000 * ms, 1000 * ms, 3000 * ms},
		"never given a processor":  {bot{threads: []habit{{0, 0, runnable}}}, 20_000 * ms, 0, 20_000 * ms},
		"paused":                   {bot{threads: []habit{{}}, pauseAt: 500 * ms}, 6000 * ms, 0, 0},
	} {
		c, _ := test.play(time.Second)
		got := c.Times()
		isNear := func(got, want time.Duration) bool { return (got - want).Abs() <= want/50 }
		if !isNear(got.Wall, test.wall) || !isNear(*got.Processor, test.processor) || !isNear(*got.Waiting, test.waiting) {
			t.Errorf("%s: wall %v, processor %v, waiting %v", name, got.Wall, *got.Processor, *got.Waiting)
		}
	}
	if c, _ := (bot{}).play(time.Second); c.Times().Processor != nil || c.Times().Waiting != nil {
		t.Error("a system that cannot tell gave a processor or waiting time")
	}
}

func TestAReplyThatCameDuringAPause(t *testing.T) {
	for name, test := range map[string]struct {
		after    proc.Thread
		billed   time.Duration
		doubtful bool
	}{
		"after some work":         {proc.Thread{Ran: 300 * ms}, 300 * ms, false},
		"after too much":          {proc.Thread{Ran: 2000 * ms}, 1000 * ms, true},
		"from a bot that ponders": {proc.Thread{Ran: 3000 * ms, Runnable: true}, 40 * ms, true},
	} {
		var thread proc.Thread
		c := Clock{ReadUsage: func() proc.Usage { return proc.Usage{Threads: map[int]proc.Thread{1: thread}} }}
		began := time.Unix(0, 0)
		c.Start(began, time.Second)
		c.Look(began.Add(20*ms), began.Add(20*ms))
		thread = test.after
		c.Look(began.Add(40*ms), began.Add(3040*ms))
		if billed, doubtful := c.Accept(); billed != test.billed || doubtful != test.doubtful {
			t.Errorf("%s: billed %v, doubtful %t", name, billed, doubtful)
		}
	}
}

func TestWorkDuringAPauseIsSeenWithoutAnEarlierReading(t *testing.T) {
	c := Clock{ReadUsage: func() proc.Usage { return proc.Usage{Threads: map[int]proc.Thread{1: {Ran: 2000 * ms}}} }}
	began := time.Unix(0, 0)
	c.SetBirth(began.Add(-ms))
	c.Start(began, time.Second)
	c.Look(began.Add(20*ms), began.Add(3000*ms))
	if _, doubtful := c.Accept(); !doubtful {
		t.Error("two seconds of work went unseen")
	}
}

func TestAQuickTurnReadsNothing(t *testing.T) {
	c := Clock{ReadUsage: func() proc.Usage { panic("read") }}
	began := time.Unix(0, 0)
	c.Start(began, time.Second)
	c.Look(began.Add(c.Wait()), began.Add(3*ms))
	if billed := c.Stop(); billed != 3*ms || c.Expired() {
		t.Errorf("billed %v", billed)
	}
}

func TestEarlierTurnsBuyNoTime(t *testing.T) {
	waitedLongAgo := proc.Usage{Threads: map[int]proc.Thread{1: {Ran: time.Hour, Waited: time.Hour}}}
	c := Clock{ReadUsage: func() proc.Usage { return waitedLongAgo }}
	now := time.Unix(0, 0)
	for c.Start(now, time.Second); !c.Expired(); c.Look(now, now) {
		now = now.Add(c.Wait())
	}
	if c.wall < time.Second || c.wall > time.Second+longestWait {
		t.Errorf("late after %v", c.wall)
	}
}
