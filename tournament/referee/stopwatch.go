package referee

import (
	"os"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/clock"
	"github.com/planetwars/planetwars/tournament/internal/proc"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A stopwatch keeps the clock of a bot in this process, from a timer, while the
// game's goroutine is inside the bot. A goroutine has no thread of its own, so the
// bot is billed as if the whole process were its.
type stopwatch struct {
	expire func()
	timer  *time.Timer
	began  time.Time

	mu      sync.Mutex // It guards what follows.
	clock   clock.Clock
	due     time.Time // The next look is due then.
	running bool      // The turn has a limit, and is not over.
	expired bool
}

func newStopwatch(expire func()) *stopwatch {
	w := &stopwatch{expire: expire}
	w.clock.ReadUsage = func() proc.Usage { return proc.ReadUsage([]int{os.Getpid()}) }
	w.timer = time.AfterFunc(time.Hour, w.tick)
	w.timer.Stop()
	return w
}

func (w *stopwatch) start(limit time.Duration) {
	w.began = time.Now()
	if limit == 0 {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.running = true
	w.clock.Start(w.began, limit)
	w.schedule(w.began)
}

func (w *stopwatch) schedule(lastLook time.Time) {
	wait := w.clock.Wait()
	w.due = lastLook.Add(wait)
	w.timer.Reset(wait)
}

func (w *stopwatch) tick() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.running {
		return
	}
	now := time.Now()
	w.clock.Look(w.due, now)
	if !w.clock.Expired() {
		w.schedule(now)
		return
	}
	w.running, w.expired = false, true
	w.expire()
}

func (w *stopwatch) stop() (billed time.Duration, late bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.expired:
		return w.clock.Billed(), true
	case !w.running:
		return time.Since(w.began), false
	}
	w.running = false
	w.timer.Stop()
	w.clock.Look(w.due, time.Now())
	return w.clock.Stop(), w.clock.Expired()
}

// timeout returns the fault of a bot that was late, once the watch has stopped.
func (w *stopwatch) timeout() *replay.Fault {
	times := w.clock.Times()
	times.Processor, times.Waiting = nil, nil // They are the whole process's.
	return &replay.Fault{Kind: replay.Timeout, Doubtful: w.clock.Doubtful(), Times: times}
}
