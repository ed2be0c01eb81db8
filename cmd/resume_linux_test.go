package cmd

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestATournamentSurvivesEveryInterruption(t *testing.T) {
	t.Parallel()
	const games = 120
	dir := t.TempDir()
	journal := filepath.Join(dir, "run", "games.jsonl")
	runner := func(args ...string) *exec.Cmd {
		return command(t, dir, "planetwars", append([]string{"tournament", "--maps", "1-10", "--turns", "30", "--turn-time", "0", "--format", "csv"}, args...)...)
	}
	want := output(t, runner("--in-process"))

	// A limit on file size stands in for a full disk.
	full := runner("--out", "run", "--replays", "none")
	full.Path, full.Args = "/bin/sh", append([]string{"sh", "-c", `trap "" XFSZ; ulimit -f 21; exec "$@"`, "sh"}, full.Args...)
	if said, _ := full.CombinedOutput(); full.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "games.jsonl: file too large") {
		t.Errorf("on a full disk: %v\n%s", full.ProcessState, said)
	}

	for _, signal := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT, syscall.SIGKILL, syscall.SIGTERM} {
		var table strings.Builder
		cmd, before := runner("--out", "run", "--jobs", "3"), len(lines(journal))
		cmd.Stdout = &table
		start(t, cmd)
		eventually(t, "more games are played", func() bool { return len(lines(journal)) > before+3 })
		_ = cmd.Process.Signal(signal)
		if _ = cmd.Wait(); signal != syscall.SIGKILL && (cmd.ProcessState.ExitCode() != 128+int(signal) || !strings.Contains(table.String(), "max2")) {
			t.Errorf("after %v: %v, with the table\n%s", signal, cmd.ProcessState, table.String())
		}
		eventually(t, "the folder is free", func() bool {
			return exec.Command("flock", "-n", filepath.Join(dir, "run", "lock"), "true").Run() == nil
		})
	}
	if got := output(t, runner("--out", "run", "--in-process")); got != want || len(lines(journal)) != games {
		t.Errorf("%d games gave\n%swant %d and\n%s", len(lines(journal)), got, games, want)
	}
}
