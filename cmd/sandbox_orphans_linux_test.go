package cmd

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// startingBubblewrap stays as bubblewrap is while it starts, when its child has yet to
// ask to die with its parent.
const startingBubblewrap = `#!/bin/sh
for arg; do shift; [ "$arg" = --die-with-parent ] || set -- "$@" "$arg"; done
exec %s "$@"
`

// family returns a process's descendants.
func family(pid string) (all []string) {
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			all = append(append(all, child), family(child)...)
		}
	}
	return all
}

func signalAll(pids []string, signal syscall.Signal) {
	for _, pid := range pids {
		if id, err := strconv.Atoi(pid); err == nil && !hasEnded(pid) {
			_ = syscall.Kill(id, signal)
		}
	}
}

func TestNoStartingSandboxOutlivesTheCommand(t *testing.T) {
	needSandbox(t)
	installed, err := exec.LookPath("bwrap")
	need(t, "bubblewrap", err)
	for name, state := range map[string]syscall.Signal{"running": syscall.SIGCONT, "suspended": syscall.SIGSTOP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeFiles(t, dir, map[string]string{"bot/run.sh": "exec sleep 600\n", "bin/bwrap": fmt.Sprintf(startingBubblewrap, installed)})
			cmd := command(t, dir, "playgame", "1", "bot", "max2", "--sandbox", "--turn-time", "0")
			cmd.Env = append(cmd.Env, "PATH="+filepath.Join(dir, "bin")+":"+os.Getenv("PATH"))
			start(t, cmd)
			referee := strconv.Itoa(cmd.Process.Pid)
			eventually(t, "the bot runs", func() bool {
				return slices.ContainsFunc(family(referee), func(pid string) bool {
					return slices.Equal(lines("/proc/"+pid+"/comm"), []string{"sleep"})
				})
			})
			started := family(referee)
			defer signalAll(started, syscall.SIGKILL)
			signalAll(started, state)
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			for _, pid := range started {
				eventually(t, "process "+pid+" has ended", func() bool { return hasEnded(pid) })
			}
		})
	}
}
