//go:build unix

package snapshot

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// holdForks keeps other goroutines from starting a process. One that did would
// share our open files for a moment, and a program that is open for writing
// cannot be started.
func holdForks() (release func()) {
	syscall.ForkLock.RLock()
	return syscall.ForkLock.RUnlock
}

// link makes a symbolic link that counts as not yet used.
func link(target, path string) error {
	if err := os.Symlink(target, path); err != nil {
		return err
	}
	never := unix.NsecToTimeval(longAgo.UnixNano())
	return unix.Lutimes(path, []unix.Timeval{never, never})
}

// wasUsed reports whether a file has been read, or a link followed, since its
// time of access was set to longAgo.
func wasUsed(path string) bool {
	var stat unix.Stat_t
	return unix.Lstat(path, &stat) == nil && time.Unix(stat.Atim.Unix()).After(longAgo)
}
