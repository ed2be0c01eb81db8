package cmd

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var load = flag.Bool("load", false, "run the test that overloads the machine")

// thinker uses 50 ms of processor time a turn, by the kernel's account, and then gives
// orders that depend on its seed.
const thinker = `n=0; while read -r kind x y owner rest; do
	[ "$kind $owner" = "P 1" ] && echo "$n 0 $((PLANETWARS_SEED % 3))"
	n=$((n + 1)); [ "$kind" = go ] || continue
	read -r began rest </proc/self/schedstat; now=$began
	while [ $((now - began)) -lt 50000000 ]; do read -r now rest </proc/self/schedstat; done
	echo go; n=0
done`

// loadMachine keeps four processes busy for each core, until the test ends.
func loadMachine(t *testing.T) {
	for range 4 * runtime.NumCPU() {
		spinner := exec.CommandContext(t.Context(), "sh", "-c", "while :; do :; done")
		spinner.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		start(t, spinner)
		t.Cleanup(func() { _ = spinner.Wait() })
	}
}

func childrenOf(pid int) (children []int) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for word := range strings.FieldsSeq(string(data)) {
			child, _ := strconv.Atoi(word)
			children = append(children, child)
		}
	}
	return children
}

// pauseAtRandom stops a runner now and then, alone or with its bots, until ctx is done.
func pauseAtRandom(ctx context.Context, runner *os.Process) (pauses int) {
	rng := rand.New(rand.NewPCG(1, 1))
	for ; ; pauses++ {
		select {
		case <-ctx.Done():
			return pauses
		case <-time.After(time.Duration(100+rng.IntN(600)) * time.Millisecond):
		}
		_ = runner.Signal(syscall.SIGSTOP)
		var bots []int
		if rng.IntN(2) == 0 {
			bots = childrenOf(runner.Pid)
		}
		for _, bot := range bots {
			_ = syscall.Kill(bot, syscall.SIGSTOP)
		}
		time.Sleep(time.Duration(30+rng.IntN(400)) * time.Millisecond)
		for _, bot := range bots {
			_ = syscall.Kill(bot, syscall.SIGCONT)
		}
		_ = runner.Signal(syscall.SIGCONT)
	}
}

func TestTheHostDoesNotChangeTheTable(t *testing.T) {
	if !*load {
		t.Skip("it takes the whole machine, so it runs only with -load")
	}
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot/run.sh": thinker})
	common := []string{"tournament", "--turn-time", "150ms", "--replays", "none"}
	runs := [][]string{
		slices.Concat(common, []string{"--maps", "1", "--turns", "5", "a=bot", "b=bot", "max2"}),
		slices.Concat(common, []string{"--maps", "1-25", "--in-process", "--jobs", "100"}),
	}
	var quiet []string
	for _, args := range runs {
		quiet = append(quiet, output(t, command(t, dir, "planetwars", args...)))
	}
	loadMachine(t)
	var troubled sync.WaitGroup
	defer troubled.Wait()
	for i, args := range runs {
		var table strings.Builder
		runner := command(t, dir, "planetwars", args...)
		runner.Stdout = &table
		start(t, runner)
		running, ended := context.WithCancel(t.Context())
		go func() {
			_ = runner.Wait()
			ended()
		}()
		troubled.Go(func() {
			pauses := pauseAtRandom(running, runner.Process)
			if table.String() != quiet[i] || !strings.Contains(quiet[i], "No timeouts") || pauses == 0 {
				t.Errorf("after %d pauses the table is\n%s\nand from a quiet run\n%s", pauses, &table, quiet[i])
			}
		})
	}
}
