package process

import (
	"os"

	"golang.org/x/sys/unix"
)

// awaitExit returns once a child has ended, or at once on a kernel before 5.10. It does not
// reap the child. Unlike [os.Process.Wait] it blocks in no system call, in which this
// goroutine would keep the referee from a processor until the Go scheduler noticed.
func awaitExit(pid int) {
	fd, err := unix.PidfdOpen(pid, unix.PIDFD_NONBLOCK)
	if err != nil {
		return
	}
	child := os.NewFile(uintptr(fd), "child")
	defer child.Close()
	if conn, err := child.SyscallConn(); err == nil {
		_ = conn.Read(hasEnded) // Failing that, Wait waits.
	}
}

func hasEnded(pidfd uintptr) bool {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(pidfd), Events: unix.POLLIN}}, 0)
	return ready > 0 || err != nil
}
