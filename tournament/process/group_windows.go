package process

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A group is a bot and its children, as a job object. Windows kills them when
// its handle is closed, which also happens if this process dies.
type group struct{ job windows.Handle }

func (g *group) start(cmd *exec.Cmd, _ bool) (err error) {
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

	// A group of its own keeps Ctrl-C from looking like the bot's crash. The bot starts
	// suspended, or it could have a child before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_SUSPENDED}
	if err := quoteForCmd(cmd); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	if err := g.admit(cmd.Process); err != nil {
		_ = cmd.Process.Kill() // The first error is the cause.
		_ = cmd.Wait()
		return err
	}
	return nil
}

// resumeProcess stands in for ResumeThread, whose handle os/exec does not keep.
var resumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

// admit puts a suspended process into the job, and lets it run.
func (g *group) admit(p *os.Process) error {
	rights := uint32(windows.PROCESS_SET_QUOTA | windows.PROCESS_TERMINATE | windows.PROCESS_SUSPEND_RESUME)
	handle, err := windows.OpenProcess(rights, false, uint32(p.Pid))
	if err != nil {
		return fmt.Errorf("opening its process: %w", err)
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // nothing depends on it
	if err := windows.AssignProcessToJobObject(g.job, handle); err != nil {
		return fmt.Errorf("putting it into a job object: %w", err)
	}
	if status, _, _ := resumeProcess.Call(uintptr(handle)); status != 0 {
		return fmt.Errorf("resuming it: %w", windows.NTStatus(status))
	}
	return nil
}

func (g *group) kill() { _ = windows.CloseHandle(g.job) }
