//go:build linux || windows

package referee_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// announced waits for n process ids in a file.
func announced(t *testing.T, path string, n int) (pids []string) {
	t.Helper()
	eventually(t, "the bots have started", func() bool {
		data, _ := os.ReadFile(path)
		pids = strings.Fields(string(data))
		return len(pids) == n
	})
	return pids
}

func waitForEnd(t *testing.T, pids []string) {
	t.Helper()
	for _, pid := range pids {
		eventually(t, "process "+pid+" has ended", func() bool { return hasEnded(pid) })
	}
}

func TestNoProcessOutlivesTheGame(t *testing.T) {
	t.Parallel()
	for _, spawn := range spawns {
		for ending, fault := range map[string]replay.Fault{
			"eof spin": {},
			"3 exit 0": {Kind: replay.Crash, Turn: 3, Detail: "exit status 0"},
		} {
			for seat := range 2 {
				t.Run(spawn+" "+ending, func(t *testing.T) {
					t.Parallel()
					pids := filepath.Join(t.TempDir(), "pids")
					g := newGame(child(), child())
					g.Players[seat] = child("start ignore-signals", "start announce "+pids, "start "+spawn+" "+pids, ending)
					want := fault
					want.Player = engine.Player(seat + 1)
					checkFault(t, record(t, g).Result, want)
					waitForEnd(t, announced(t, pids, 2))
				})
			}
		}
	}
}

func TestNoProcessOutlivesAKilledReferee(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pids")
	args := child("start referee " + path).Command.Args
	cmd := exec.Command(args[0], args[1:]...)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	pids := announced(t, path, 4)
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	waitForEnd(t, pids)
}
