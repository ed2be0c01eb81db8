package process

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// A lifeline makes the kernel kill a bot's whole group when this process dies,
// even by SIGKILL. It is a pipe of which we hold both ends, each set to send
// the group SIGKILL in place of SIGIO; whichever closes first fires the other.
type lifeline struct {
	ends   [2]int
	signal syscall.Signal
}

// guardScript runs a command beside a guard, which kills their group once the lifeline
// has closed. The first process of a namespace ignores a SIGKILL that comes from a pipe,
// but not one that comes from a process outside.
const guardScript = `{ read -r _ <&3; kill -9 0; } >&- 2>&- & exec "$@" 3<&-`

func (l *lifeline) open(cmd *exec.Cmd, container bool) (err error) {
	// This reaches only the bot itself, but covers the moment before attach.
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
	l.signal = syscall.SIGKILL
	if l.ends, err = newPipe(); err != nil || !container {
		return os.NewSyscallError("pipe", err)
	}
	guardsEnd, err := unix.FcntlInt(uintptr(l.ends[0]), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		l.close()
		return os.NewSyscallError("dup", err)
	}
	cmd.ExtraFiles = []*os.File{os.NewFile(uintptr(guardsEnd), "lifeline")}
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", guardScript, "sh", cmd.Path}, cmd.Args[1:]...)
	cmd.SysProcAttr.Setpgid, cmd.SysProcAttr.Setsid = false, true
	l.signal = syscall.SIGCONT // The guard may have been suspended with the bot.
	return nil
}

func (l *lifeline) attach(group int) {
	for _, fd := range l.ends {
		// On a kernel that refuses these, Pdeathsig is what remains.
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETOWN, -group)
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETSIG, int(l.signal))
		_, _ = unix.FcntlInt(uintptr(fd), unix.F_SETFL, unix.O_ASYNC)
	}
}

func (l *lifeline) close() {
	for _, fd := range l.ends {
		syscall.Close(fd)
	}
}

// newPipe returns the read and write ends of a pipe that children do not inherit.
func newPipe() (ends [2]int, err error) {
	err = syscall.Pipe2(ends[:], syscall.O_CLOEXEC)
	return ends, err
}
