//go:build unix

package snapshot

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// holdForks keeps other goroutines from starting a process. One that did would
// share our open files for a moment, and a program that is open for writing
// cannot be started.
func holdForks() (release func()) {
	syscall.ForkLock.RLock()
	return syscall.ForkLock.RUnlock
}

// markAt includes the time of the last change, which no program can set.
func markAt(path string) mark {
	var stat unix.Stat_t
	if unix.Lstat(path, &stat) != nil {
		return mark{}
	}
	return mark{Stamp: Stamp{stat.Size, stat.Mtim.Nano()}, mode: uint32(stat.Mode), changed: stat.Ctim.Nano()} //nolint:unconvert // macOS has 16 bits
}
