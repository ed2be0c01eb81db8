package cmd

import (
	"bufio"
	"bytes"
	"os/exec"
	"strings"
	"sync"
	"testing"
)

// A website is a running planetwars serve. The end of the test kills it.
type website struct {
	url    string // with a final slash
	cmd    *exec.Cmd
	stderr *sharedText
}

// A sharedText can be read while a process writes to it.
type sharedText struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (s *sharedText) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *sharedText) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// startSite runs planetwars serve in dir, on a free port unless the arguments name one.
func startSite(t testing.TB, dir string, args ...string) *website {
	t.Helper()
	return startServing(t, command(t, dir, "planetwars", append([]string{"serve", "--listen", "127.0.0.1:0"}, args...)...))
}

// startServing returns once the command has printed its address.
func startServing(t testing.TB, cmd *exec.Cmd) *website {
	t.Helper()
	w := &website{cmd: cmd, stderr: new(sharedText)}
	w.cmd.Stderr = w.stderr
	stdout, err := w.cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	start(t, w.cmd)
	t.Cleanup(w.kill)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("%v: %v\n%s", w.cmd, w.cmd.Wait(), w.stderr)
	}
	words := strings.Fields(line)
	w.url = words[len(words)-1]
	return w
}

// kill gives the server no chance to tidy up.
func (w *website) kill() {
	_ = w.cmd.Process.Kill()
	_ = w.cmd.Wait()
}

// newToken runs planetwars league token.
func newToken(t testing.TB, dir string, args ...string) string {
	t.Helper()
	return strings.TrimSpace(output(t, command(t, dir, "planetwars", append([]string{"league", "token"}, args...)...)))
}
