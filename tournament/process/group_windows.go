package process

import (
	"fmt"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is a bot and its children, as a job object. Windows kills them when
// its handle is closed, which also happens if this process dies.
type group struct{ job windows.Handle }

func (g *group) start(cmd *exec.Cmd) (err error) {
	if g.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return fmt.Errorf("creating a job object: %w", err)
	}
	defer func() {
		if err != nil {
			g.kill()
		}
	}()
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return fmt.Errorf("configuring a job object: %w", err)
	}

	// A group of its own keeps Ctrl-C from looking like the bot's crash.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return err
	}
	// Joining fails only if the bot has already ended, which its first turn reports.
	return cmd.Process.WithHandle(func(handle uintptr) {
		_ = windows.AssignProcessToJobObject(g.job, windows.Handle(handle))
	})
}

func (g *group) kill() { _ = windows.CloseHandle(g.job) }
