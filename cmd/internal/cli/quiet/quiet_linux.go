package quiet

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

// init lets the timers of every thread but the main one fire late. The runtime's monitor
// otherwise wakes every 20 µs at first, which on one core takes a seventh of a quick game. The
// main goroutine keeps the clocks, and so stays on the main thread. A bot inherits nothing from
// this, since the package process sets its timers.
func init() {
	if len(os.Args) > 1 && os.Args[1] == "--serve-bundled-bot" {
		return
	}
	const slack = 4 * time.Millisecond
	runtime.LockOSThread()
	_, _, _ = syscall.AllThreadsSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, uintptr(slack), 0) // It only saves time.
	_, _, _ = syscall.RawSyscall(syscall.SYS_PRCTL, syscall.PR_SET_TIMERSLACK, 0, 0)
}
