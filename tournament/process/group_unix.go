//go:build unix

package process

import (
	"os/exec"
	"syscall"
)

// A group is a bot and its children, as a process group of their own. Ctrl-C
// does not reach it, so a program must cancel its games on a signal.
type group struct {
	id       int
	lifeline lifeline
}

func (g *group) start(cmd *exec.Cmd, container bool) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := g.lifeline.open(cmd, container); err != nil {
		return err
	}
	defer closeFiles(cmd.ExtraFiles)
	if err := cmd.Start(); err != nil {
		g.lifeline.close()
		return err
	}
	g.id = cmd.Process.Pid
	g.lifeline.attach(g.id)
	return nil
}

func (g *group) kill() {
	_ = syscall.Kill(-g.id, syscall.SIGKILL) // The group may be empty.
	g.lifeline.close()
}
