package process

import (
	"time"

	"golang.org/x/sys/unix"
)

// setTimers says how late the timers of this thread, and of the processes that it starts, may
// fire. Unless they are loose, Go's runtime wakes every 20 µs at first, for a tenth of a quick game.
func setTimers(loose bool) (restore func()) {
	slack := 50 * time.Microsecond // This is the kernel's default.
	if loose {
		slack = 4 * time.Millisecond
	}
	_ = unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack), 0, 0, 0) // Failing that, no thread's are loose.
	return func() { _ = unix.Prctl(unix.PR_SET_TIMERSLACK, 0, 0, 0, 0) }
}
