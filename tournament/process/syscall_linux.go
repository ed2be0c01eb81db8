//go:build !portablepipes

package process

import (
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These calls bypass the Go scheduler. It takes any pause in which a quick bot has the
// core for blocking, and then watches this process and wakes threads, which costs more
// than the turn.

func readNow(fd int, p []byte) (int, error) { return transfer(syscall.SYS_READ, fd, p) }

func writeNow(fd int, p []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, p) }

func transfer(call uintptr, fd int, p []byte) (int, error) {
	n, _, errno := syscall.RawSyscall(call, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if errno != 0 {
		return 0, errno
	}
	return int(n), nil
}

// poll always looks at the pipes, even if a signal cuts its wait short.
func poll(watches []unix.PollFd, wait time.Duration) error {
	held := min(wait, longestHold())
	if ready, err := pollHoldingProcessor(watches, held); err == nil && (ready || held == wait) {
		return nil
	}
	for timeout := unix.NsecToTimespec(int64(wait - held)); ; timeout = (unix.Timespec{}) {
		if _, err := unix.Ppoll(watches, &timeout, nil); !temporary(err) {
			return os.NewSyscallError("poll", err)
		}
	}
}

// longestHold returns how long a game may wait without lending its processor to other
// goroutines. That is not at all if another game may need it.
func longestHold() time.Duration {
	if exchanges.Load() > int64(runtime.GOMAXPROCS(0)) {
		return 0
	}
	return 5 * time.Millisecond // This is over a kernel's tick, so that it need not set a timer.
}

func pollHoldingProcessor(watches []unix.PollFd, wait time.Duration) (ready bool, err error) {
	timeout := unix.NsecToTimespec(int64(wait))
	n, _, errno := syscall.RawSyscall6(syscall.SYS_PPOLL,
		uintptr(unsafe.Pointer(unsafe.SliceData(watches))), uintptr(len(watches)), uintptr(unsafe.Pointer(&timeout)), 0, 0, 0)
	if errno != 0 {
		return false, errno
	}
	return n > 0, nil
}
