// Package proc finds a bot's processes and reads what they use, from Linux's /proc.
// On other systems it finds nothing. A process may end at any moment, so whatever
// cannot be read is left out.
//
// Orphans and daemons are known by their process group, or by a mark in RLIMIT_LOCKS, which Linux
// ignores and children inherit. Only the sandbox catches one that leaves the group and wipes the
// mark.
package proc

import "time"

// Usage is what some processes have had of the processors since they started.
type Usage struct {
	Threads map[int]Thread // They are keyed by id.

	// Total includes the threads and children that have ended, but can be out by
	// up to TotalError.
	Total, TotalError time.Duration
	// Reaped is a number that grows whenever a child ends.
	Reaped int64
}

// A Thread is one thread's account with the scheduler.
type Thread struct {
	Ran    time.Duration // It has been on a processor for this long.
	Waited time.Duration // It has waited this long for one. A wait is added when it ends.

	Runnable bool // It is on a processor or waiting for one.
	OnDisk   bool // It is in an uninterruptible wait.
	Yielding bool // It has a lower priority than this process.

	// Sleeper, if not 0, is a main thread that sleeps on a timer: that of this thread's
	// process, or of one above it.
	Sleeper int
}
