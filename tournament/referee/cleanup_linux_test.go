package referee_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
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
		eventually(t, "process "+pid+" has ended", func() bool {
			stat, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || strings.Contains(string(stat), ") Z ")
		})
	}
}

func TestNoProcessOutlivesTheGame(t *testing.T) {
	for _, spawn := range []string{"spawn", "spawn-detached"} {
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

// The referee is suspended past the deadline, while the bot answers in time.
func TestAStalledRefereeBlamesNoBot(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "pids")
	args := child("start clocked-referee " + path).Command.Args
	cmd := exec.Command(args[0], args[1:]...)
	var verdict strings.Builder
	cmd.Stdout = &verdict
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	announced(t, path, 1)
	_ = cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(1500 * time.Millisecond)
	_ = cmd.Process.Signal(syscall.SIGCONT)
	if err := cmd.Wait(); err != nil || verdict.String() != "turn_limit" {
		t.Errorf("the game ended with %q, %v", verdict.String(), err)
	}
}

func TestMemoryLimitCountsChildren(t *testing.T) {
	const megabytes = 150
	allocate := "allocate " + strconv.Itoa(2*megabytes)
	overLimit := replay.Fault{Player: 1, Kind: replay.MemoryLimit, Detail: "150 MiB"}
	for _, test := range []struct {
		bot  referee.Player
		want replay.Fault
	}{
		{child("each sleep 25"), replay.Fault{}}, // a Go program reserves far more than it touches
		{child("2 "+allocate, "2 hang"), overLimit},
		{child("start spawn "+os.DevNull+","+allocate, "2 hang"), overLimit},
	} {
		g := newGame(test.bot, waiter)
		g.Rules.Memory = megabytes << 20
		checkFault(t, record(t, g).Result, test.want)
	}
}
