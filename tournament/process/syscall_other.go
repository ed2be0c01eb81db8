//go:build unix && !linux && !portablepipes

package process

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// Only Linux has a stable way around the scheduler for calls that cannot block.

func readNow(fd int, p []byte) (int, error)  { return syscall.Read(fd, p) }
func writeNow(fd int, p []byte) (int, error) { return syscall.Write(fd, p) }
func readyNow([]unix.PollFd) bool            { return false }
