package process

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A lifeline makes the kernel kill a bot's whole group when this process dies,
// even by SIGKILL. It is a pipe of which we hold both ends, each set to send
// the group SIGKILL in place of SIGIO; whichever closes first fires the other.
type lifeline [2]int

func (l *lifeline) open(attr *syscall.SysProcAttr) (err error) {
	// This reaches only the bot itself, but covers the moment before attach.
	attr.Pdeathsig = syscall.SIGKILL
	*l, err = newPipe()
	return os.NewSyscallError("pipe", err)
}

func (l *lifeline) attach(group int) {
	for _, fd := range l {
		// On a kernel that refuses these, Pdeathsig is what remains.
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETSIG, int(unix.SIGKILL))
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_ASYNC)
	}
}

func (l *lifeline) close() {
	for _, fd := range l {
		syscall.Close(fd)
	}
}

// newPipe returns the read and write ends of a pipe that children do not inherit.
func newPipe() (ends [2]int, err error) {
	err = syscall.Pipe2(ends[:], syscall.O_CLOEXEC)
	return ends, err
}
