package referee_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/planetwars/planetwars/tournament/replay"
)

func threadTime() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t)
	return time.Duration(t.Nano())
}

// Each game is stopped for 1.5 s, while a bot that needs 0.2 s of its 1 s is thinking.
func TestAPauseIsBilledToNoBot(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		referee string
		stopBot bool
	}{
		"of the referee":             {"clocked-referee", false},
		"of the referee and its bot": {"clocked-referee", true},
		"of a bot in the referee":    {"local-referee", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "pids")
			args := child("start " + test.referee + " " + path).Command.Args
			cmd := exec.Command(args[0], args[1:]...)
			var ending strings.Builder
			cmd.Stdout = &ending
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			bot, _ := strconv.Atoi(announced(t, path, 1)[0])
			stopped := []int{cmd.Process.Pid}
			if test.stopBot {
				stopped = append(stopped, bot)
			}
			for _, pid := range stopped {
				_ = syscall.Kill(pid, syscall.SIGSTOP)
			}
			time.Sleep(1500 * time.Millisecond)
			for _, pid := range stopped {
				_ = syscall.Kill(pid, syscall.SIGCONT)
			}
			err := cmd.Wait()
			var reason string
			var billed int
			if _, _ = fmt.Sscan(ending.String(), &reason, &billed); err != nil || reason != "turn_limit" || billed >= 1000 {
				t.Errorf("the game ended with %q, %v", ending.String(), err)
			}
		})
	}
}

func TestSpinningThreadsDoNotMakeARivalLate(t *testing.T) {
	pid := filepath.Join(t.TempDir(), "pid")
	spinner := child("start announce "+pid, "1 spinners "+strconv.Itoa(16*runtime.NumCPU()))
	// The spinner is suspended only once its rival has been kept waiting, so the rival looks all through its turn.
	workAndLook := []string{"2 compute 20", "2 log-stat " + pid}
	g := newGame(spinner, child(slices.Repeat(workAndLook, 10)...))
	g.Rules.Turns, g.Rules.Odds[1] = 2, 600*time.Millisecond
	r := record(t, g)
	checkFault(t, r.Result, replay.Fault{})
	if billed := r.Timing(1).Slowest; billed < 100*time.Millisecond {
		t.Errorf("200 ms of work was billed as %v", billed)
	}
	if !slices.ContainsFunc(r.Turns, func(turn replay.Turn) bool { return strings.Contains(turn.Stderr[1], ") T ") }) {
		t.Errorf("the spinner was never suspended for its rival: %s", r.Turns[1].Stderr[1])
	}
}

func TestThreadsBuyNoTime(t *testing.T) {
	for _, late := range []string{"2 hang", "2 compute 400"} {
		g := newGame(child("1 spinners 24", late), waiter)
		g.Rules.TurnTime = 200 * time.Millisecond
		checkFault(t, record(t, g).Result, replay.Fault{Player: 1, Kind: replay.Timeout, Turn: 2})
	}
}
