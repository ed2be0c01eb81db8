//go:build unix

package snapshot

import (
	"path/filepath"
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

func markAt(path string) mark { return markIn(unix.AT_FDCWD, path) }

// marksIn runs before every game, so it spares the system the walk to dir for each entry.
func marksIn(dir string, entries []*entry) []mark {
	if len(entries) == 0 {
		return nil
	}
	marks := make([]mark, len(entries))
	folder, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return marks
	}
	defer unix.Close(folder)
	for i, e := range entries {
		marks[i] = markIn(folder, filepath.Base(e.at))
	}
	return marks
}

// markIn includes the time of the last change, which no program can set.
func markIn(folder int, name string) mark {
	var stat unix.Stat_t
	if unix.Fstatat(folder, name, &stat, unix.AT_SYMLINK_NOFOLLOW) != nil {
		return mark{}
	}
	return mark{Stamp: Stamp{stat.Size, stat.Mtim.Nano()}, mode: uint32(stat.Mode), changed: stat.Ctim.Nano()} //nolint:unconvert // macOS has 16 bits
}
