package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// stubborn is a bot with a child, both of which ignore polite signals and the
// end of their input. It reports them once the game has begun.
const stubborn = `sh -c 'trap "" INT TERM HUP PIPE; sleep 100 & read l; echo $! >>pids; echo $$ >>pids; while read l; do [ "$l" = go ] && echo go; done; wait'`

func hasEnded(pid string) bool {
	stat, err := os.ReadFile("/proc/" + pid + "/stat")
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func TestNoBuildOutlivesTheCommand(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			pids := filepath.Join(t.TempDir(), "pids")
			writeFiles(t, dir, map[string]string{
				"bot/planetwars.toml": `build = 'sleep 0.1; sleep 100 & echo $! >>"$PIDS"; echo $$ >>"$PIDS"; wait'` + "\nrun = 'true'",
			})
			cmd := command(t, dir, "playgame", "1", "bot", "max2")
			cmd.Env = append(cmd.Env, "PIDS="+pids)
			start(t, cmd)
			eventually(t, "the build runs", func() bool { return len(lines(pids)) == 2 })
			_ = cmd.Process.Signal(signal)
			_ = cmd.Wait()
			for _, pid := range lines(pids) {
				eventually(t, "process "+pid+" has ended", func() bool { return hasEnded(pid) })
			}
		})
	}
}

func TestNoBotOutlivesTheCommand(t *testing.T) {
	for name, test := range map[string]struct {
		signal syscall.Signal // 0 closes stdout
		status int
	}{
		"Ctrl-C": {syscall.SIGINT, 130}, "SIGTERM": {syscall.SIGTERM, 143}, "kill -9": {syscall.SIGKILL, -1}, "closed stdout": {0, 141},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			cmd := command(t, dir, "playgame", "1", "0", "100000", os.DevNull, stubborn, stubborn)
			stdout, err := cmd.StdoutPipe()
			if err != nil {
				t.Fatal(err)
			}
			start(t, cmd)
			eventually(t, "the bots run", func() bool { return len(lines(filepath.Join(dir, "pids"))) == 4 })
			if test.signal != 0 {
				_ = cmd.Process.Signal(test.signal)
			} else {
				stdout.Close()
			}
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != test.status {
				t.Errorf("%v, want exit status %d", cmd.ProcessState, test.status)
			}
			for _, pid := range lines(filepath.Join(dir, "pids")) {
				eventually(t, "process "+pid+" has ended", func() bool { return hasEnded(pid) })
			}
		})
	}
}
