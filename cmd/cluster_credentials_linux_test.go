package cmd

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

func TestARunThatIsShutOutEndsAndResumes(t *testing.T) {
	t.Parallel()
	s := newSite(t, server.Options{JetStream: true})
	worker := s.worker(append(nappers, "--jobs", "1")...)
	runner, said := s.background(napperRun("remote")...)
	eventually(t, "a game is played", func() bool { return len(s.games("remote")) > 0 })

	s.stopServer()
	s.options.Authorization = "a token that no client has"
	s.startServer()
	for _, cmd := range []*exec.Cmd{runner, worker} {
		timer := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		timer.Stop()
		if cmd.ProcessState.ExitCode() != 2 {
			t.Fatalf("%v: %v\n%s", cmd, err, said())
		}
	}
	if !strings.Contains(said(), "Authorization Violation") || !strings.Contains(said(), "To go on") {
		t.Errorf("the runner said\n%s", said())
	}

	s.stopServer()
	s.options.Authorization = ""
	s.startServer()
	s.worker(append(nappers, "--jobs", "8")...)
	s.finish(s.background(napperRun("remote")...))
	if got := len(s.games("remote")); got != 36 {
		t.Errorf("the folder has %d games, want 36", got)
	}
	s.wantNoStreams()
}
