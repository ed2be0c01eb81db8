package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

func TestTheLogOfAHungGameCanBeRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"log.txt": "initializing\n"})
	game := command(t, dir, "playgame", "--turn-time", "0", "--log", "log.txt", "7", "max2", "sleep 1000")
	start(t, game)
	hasState := func() bool { return slices.Contains(lines(filepath.Join(dir, "log.txt")), "go") }
	eventually(t, "the log has the first state", hasState)
	if err := game.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	err := game.Wait()
	if left, _ := filepath.Glob(filepath.Join(dir, ".*.partial")); game.ProcessState.ExitCode() != 130 || !hasState() || left != nil {
		log, _ := os.ReadFile(filepath.Join(dir, "log.txt"))
		t.Errorf("it ends with %v, and leaves %v and the log %q", err, left, log)
	}
}

func TestABotOfPlaygameHasPromptTimers(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/proc/self/timerslack_ns"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "--log", "log.txt", "7", "max2", `sh -c "cat /proc/self/timerslack_ns"`))
	if log := lines(filepath.Join(dir, "log.txt")); !slices.Contains(log, "player2 > engine: 50000") {
		t.Errorf("the log ends with %q", log[max(0, len(log)-3):])
	}
}
