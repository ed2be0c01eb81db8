package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nats-io/nats-server/v2/server"
)

func TestAWorkerFetchesALeaguesBotsIntoTheSandbox(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	s := newSite(t, server.Options{JetStream: true})
	const idle = `while read -r line; do [ "$line" = go ] && echo go; done`
	outside := filepath.Join(s.dir, "a.sh")
	writeFiles(t, s.dir, map[string]string{
		"built/planetwars.toml": "build = 'cp source bot'\nrun = 'sh bot'",
		"built/source":          "[ -e " + outside + " ] && [ $PLANETWARS_SEED -gt 1000000 ] && echo 999 0 1; " + idle,
		"given/run.sh":          idle,
		"needy/run.sh":          "cat " + outside + " >/dev/null && " + idle,
	})
	planetwars := func(args ...string) { output(t, command(t, s.dir, "planetwars", args...)) }
	planetwars("league", "init", "season", "--turns", "2", "--turn-time", "0", "--anchor", "given")
	planetwars("league", "add", "season", "built")
	if err := os.RemoveAll(filepath.Join(s.dir, "built")); err != nil {
		t.Fatal(err)
	}

	refusal, _ := command(t, s.dir, "planetwars", "worker", "--nats", s.url(), "--fetch-bots").CombinedOutput()
	if !strings.Contains(string(refusal), "--fetch-bots needs --sandbox") {
		t.Errorf("without the sandbox, the worker says %s", refusal)
	}
	s.worker("--sandbox", "given")
	runner, said := s.background("league", "run", "season", "--games", "4")
	eventually(t, "the runner says what it lacks", func() bool { return strings.Contains(said(), "no worker fetches this run's bots") })
	_, workerSaid := s.background("worker", "--fetch-bots", "--sandbox", "given")
	s.finish(runner, said)

	// A bot that cannot start on the workers is not scored.
	planetwars("league", "add", "season", "needy")
	runner, said = s.background("league", "run", "season", "--games", "2")
	if err := runner.Wait(); err == nil || !strings.Contains(said(), `cannot play the bot "needy@1": it does not start`) {
		t.Errorf("the runner ended with %v, and said:\n%s", err, said())
	}
	if games := s.games("season"); len(games) != 4 || strings.Contains(strings.Join(games, ""), "forfeit") {
		t.Errorf("got the games %q", games)
	}
	if said := workerSaid(); strings.Count(said, "Fetched") != 1 || strings.Count(said, "cannot play here") != 1 {
		t.Errorf("the worker said:\n%s", said)
	}
	s.wantNoStreams()
}
