package process

import (
	"time"

	"golang.org/x/sys/unix"
)

// loosenTimers lets the timers of this thread, and of the processes that it starts, fire
// late. Go's runtime otherwise wakes every 20 µs at first, for a tenth of a quick game.
func loosenTimers() (restore func()) {
	const slack = 4 * time.Millisecond
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0) // It only saves time.
	return func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }
}
