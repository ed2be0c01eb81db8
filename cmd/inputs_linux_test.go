package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

var (
	readsPosition = []string{"test", "bully", "input"}
	readsParams   = []string{"tune", "sed -un s,^go$,go,p", "--params", "input", "--games", "10", "--turns", "1"}
	readsRoster   = []string{"league", "init", "season", "--roster", "input"}
)

// numbered returns a format once for each number from 1 to n.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i+1)
	}
	return b.String()
}

func TestAnInputIsReadUpToItsLimit(t *testing.T) {
	t.Parallel()
	const planets = "P 0 0 1 50 1\nP 9 0 2 50 1\n"
	for want, test := range map[string]struct {
		args  []string
		limit int
		input func(n int) string
	}{
		"limit of 1,000 expectations": {readsPosition, 1000, func(n int) string {
			return planets + "# expect: holds planets 0" + strings.Repeat(" and 0", n-2) + " against rage\n# expect: waits\n"
		}},
		"limit of 10,000 bytes":   {readsPosition, 10_000, func(n int) string { return planets + "# expect: waits" + strings.Repeat(".", n-len("waits")) }},
		"limit of 1000":           {readsParams, 1000, func(n int) string { return numbered("p%d=1:0:5\n", n) }},
		"limit of 100 characters": {readsParams, 100, func(n int) string { return strings.Repeat("p", n) + "=1:0:5" }},
		"limit of 8 MiB":          {readsRoster, 8 << 20, func(n int) string { return "name\nAnn" + strings.Repeat("\n", n-len("name\nAnn")) }},
		"limit of 20000 students": {readsRoster, 20_000, func(n int) string { return "name,id\n" + numbered("Ann Lee,%d\n", n) }},
		"limit of 255 characters": {readsRoster, 255, func(n int) string { return "name\n" + strings.Repeat("é", n) }},
	} {
		for _, n := range []int{test.limit, test.limit + 1} {
			dir := t.TempDir()
			writeFiles(t, dir, map[string]string{"input": test.input(n)})
			cmd := command(t, dir, "planetwars", test.args...)
			printed, _ := cmd.CombinedOutput()
			isRefused := cmd.ProcessState.ExitCode() == 2
			if isRefused != (n > test.limit) || isRefused != strings.Contains(string(printed), want) {
				t.Errorf("%s: with %d, it ends with %v: %.300s", want, n, cmd.ProcessState, printed)
			}
		}
	}
}

func TestReadingAnInputHeedsCtrlC(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{readsPosition, readsParams, readsRoster, {"ask", "bully", "input"}} {
		dir := t.TempDir()
		if err := syscall.Mkfifo(filepath.Join(dir, "input"), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := command(t, dir, "planetwars", args...)
		start(t, cmd)
		var endless *os.File
		eventually(t, "it opens its input", func() bool {
			endless, _ = os.OpenFile(filepath.Join(dir, "input"), os.O_WRONLY|syscall.O_NONBLOCK, 0)
			return endless != nil
		})
		t.Cleanup(func() { endless.Close() })
		if err := cmd.Process.Signal(syscall.SIGINT); err != nil {
			t.Fatal(err)
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("%v ends with %v", args, err)
		}
	}
}
