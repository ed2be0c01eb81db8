package process

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// childInfo is the start of a [unix.Siginfo] about a child, whose fields that type hides.
type childInfo struct {
	_      [3]int32
	_      [0]uintptr // The rest is aligned as a pointer is.
	pid, _ int32
	signal int32
}

// stopOf reports whether a signal has stopped a child, and whether the terminal sent it, as that
// does to the whole group of a process that uses it. A debugger's stops are not seen.
func stopOf(pid int) (isStopped, byTerminal bool) {
	var info unix.Siginfo
	err := unix.Waitid(unix.P_PID, pid, &info, unix.WSTOPPED|unix.WNOHANG|unix.WNOWAIT, nil)
	child := (*childInfo)(unsafe.Pointer(&info))
	signal := unix.Signal(child.signal)
	return err == nil && child.pid != 0, signal == unix.SIGTTIN || signal == unix.SIGTTOU
}
