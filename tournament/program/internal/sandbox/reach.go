package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/internal/proc"
	"github.com/planetwars/planetwars/tournament/process"
)

// Reach opens a private folder of the wrapped command that runs as pid, or returns nil. No link
// leads out of the result, which can still be read once the command has ended.
func Reach(pid int, dir string) *os.Root {
	ours, _ := os.Stat("/") // It is always there.
	for _, child := range proc.Descendants(pid) {
		top, err := os.OpenRoot(fmt.Sprintf("/proc/%d/root", child))
		if err != nil {
			continue
		}
		defer top.Close()
		if theirs, err := top.Stat("."); err == nil && !os.SameFile(theirs, ours) {
			folder, _ := top.OpenRoot("." + dir) // The bot may have removed it.
			return folder
		}
	}
	return nil
}

var canHide = sync.OnceValue(func() bool {
	return runtime.GOOS == "linux" && exec.Command("bwrap", "--dev-bind", "/", "/", "/bin/sh", "-c", ":").Run() == nil
})

// Hide returns a command that sees this machine as c does, but for a folder. That is empty and
// cannot be written, except for the given paths in it. Where that cannot be had, it returns c.
func Hide(c process.Command, folder string, except []string) process.Command {
	if folder == "" || !canHide() {
		return c
	}
	args := []string{"bwrap", "--dev-bind", "/", "/", "--tmpfs", folder}
	for _, path := range except {
		args = append(args, "--dev-bind-try", path, path)
	}
	c.Args = slices.Concat(args, []string{"--remount-ro", folder, "--"}, c.Args)
	return c
}
