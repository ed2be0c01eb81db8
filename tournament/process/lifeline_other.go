//go:build unix && !linux

package process

import (
	"os/exec"
	"syscall"
)

// A lifeline would kill a bot when this process is killed; only Linux has one.
type lifeline struct{}

func (*lifeline) open(*exec.Cmd, bool) error { return nil }
func (*lifeline) attach(int)                 {}
func (*lifeline) close()                     {}

// newPipe returns the read and write ends of a pipe that children do not inherit.
func newPipe() (ends [2]int, err error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err = syscall.Pipe(ends[:]); err == nil {
		syscall.CloseOnExec(ends[0])
		syscall.CloseOnExec(ends[1])
	}
	return ends, err
}
