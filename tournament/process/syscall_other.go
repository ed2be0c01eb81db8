//go:build unix && !linux && !portablepipes

package process

import (
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Only Linux has a stable way around the Go scheduler.

func readNow(fd int, p []byte) (int, error)  { return syscall.Read(fd, p) }
func writeNow(fd int, p []byte) (int, error) { return syscall.Write(fd, p) }

// poll always looks at the pipes, even if a signal cuts its wait short.
func poll(watches []unix.PollFd, wait time.Duration) error {
	for milliseconds := int((wait + time.Millisecond - 1) / time.Millisecond); ; milliseconds = 0 {
		if _, err := unix.Poll(watches, milliseconds); !temporary(err) {
			return os.NewSyscallError("poll", err)
		}
	}
}
