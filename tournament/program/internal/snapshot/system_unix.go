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

// usedIn returns those of the entries of dir that [wasUsed] is true for. It runs after
// every game, so it spares the system the walk to dir for each.
func usedIn(dir string, names []string) (used []string) {
	folder, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer unix.Close(folder)
	for _, name := range names {
		if wasUsedAt(folder, name) {
			used = append(used, name)
		}
	}
	return used
}

// wasUsed reports whether a file has been read, or a link followed, since its
// time of access was set to longAgo.
func wasUsed(path string) bool { return wasUsedAt(unix.AT_FDCWD, path) }

func wasUsedAt(folder int, name string) bool {
	var stat unix.Stat_t
	return unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) == nil && time.Unix(stat.Atim.Unix()).After(longAgo)
}
