package cmd

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// command returns one of our commands, to run in dir. The end of the test kills it.
func command(t testing.TB, dir, name string, args ...string) *exec.Cmd {
	t.Helper()
	build(t)
	cmd := exec.CommandContext(t.Context(), filepath.Join(binDir, name), args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "GORACE=atexit_sleep_ms=0", "XDG_CACHE_HOME="+filepath.Join(binDir, "cache"), "XDG_CONFIG_HOME="+filepath.Join(binDir, "config"))
	return cmd
}

func start(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); {
		waited := time.Since(began)
		if waited > time.Minute {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(2*time.Millisecond + min(waited/20, 20*time.Millisecond))
	}
}

// lines returns the finished lines of a file that may not exist yet.
func lines(path string) []string {
	data, _ := os.ReadFile(path)
	all := strings.Split(string(data), "\n")
	return all[:len(all)-1]
}

func output(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, stderr.String())
	}
	return string(stdout)
}

// need skips a test for want of something, except in CI, which must run it.
func need(t testing.TB, what string, err error) {
	t.Helper()
	if err != nil && os.Getenv("CI") != "" {
		t.Fatalf("%s: %v", what, err)
	} else if err != nil {
		t.Skipf("%s: %v", what, err)
	}
}

func writeFiles(t testing.TB, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o777); err != nil {
			t.Fatal(err)
		}
	}
}

func readReplay(t testing.TB, path string) (*replay.Replay, []*engine.State) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var states []*engine.State
	for s := range r.States() {
		states = append(states, s.Clone())
	}
	return r, states
}
