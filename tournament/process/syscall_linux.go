//go:build !portablepipes

package process

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls cannot block, so they bypass the Go scheduler. Otherwise, whenever
// a write lets a bot take over the core, the scheduler mistakes the pause for
// blocking and wakes another thread.

func readNow(fd int, p []byte) (int, error) { return transfer(syscall.SYS_READ, fd, p) }

func writeNow(fd int, p []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, p) }

func transfer(call uintptr, fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// readyNow reports whether any pipe is ready, as it is after a quick bot has had
// the core.
func readyNow(watches []unix.PollFd) bool {
	var noWait unix.Timespec
	n, _, errno := syscall.RawSyscall6(syscall.SYS_PPOLL,
		uintptr(unsafe.Pointer(unsafe.SliceData(watches))), uintptr(len(watches)), uintptr(unsafe.Pointer(&noWait)), 0, 0, 0)
	return errno == 0 && n > 0
}
