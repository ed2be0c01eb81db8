package cmd

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/cluster"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
)

// keptBots returns bots that were prepared from kept copies of the site's folders.
func (s *site) keptBots(names ...string) map[string]tournament.Bot {
	workspace, err := program.Open(s.Context(), program.Options{})
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = workspace.Close() })
	prepare := func(source *program.Source, err error) *program.Program {
		if err != nil {
			s.Fatal(err)
		}
		p, err := workspace.Prepare(s.Context(), source)
		if err != nil {
			s.Fatal(err)
		}
		return p
	}
	bots, store := map[string]tournament.Bot{}, s.TempDir()
	for _, name := range names {
		kept := program.Kept{Store: store, Name: name}
		if kept.Digest, err = prepare(program.Find(filepath.Join(s.dir, name))).Keep(kept, name); err != nil {
			s.Fatal(err)
		}
		bots[name] = tournament.FromProgram(name, prepare(kept.Find()))
	}
	return bots
}

func TestAWorkerFetchesBotsIntoTheSandbox(t *testing.T) {
	t.Parallel()
	needSandbox(t)
	s := newSite(t, server.Options{JetStream: true})
	const idle = `while read -r line; do [ "$line" = go ] && echo go; done`
	outside := filepath.Join(s.dir, "a.sh")
	writeFiles(t, s.dir, map[string]string{
		"built/planetwars.toml": "build = 'cp source bot'\nrun = 'sh bot'",
		"built/source":          "[ -e " + outside + " ] || " + idle,
		"given/run.sh":          idle,
		"needy/run.sh":          "cat " + outside + " >/dev/null && " + idle,
	})
	bots := s.keptBots("built", "given", "needy")
	if err := errors.Join(os.RemoveAll(filepath.Join(s.dir, "built")), os.RemoveAll(filepath.Join(s.dir, "needy"))); err != nil {
		t.Fatal(err)
	}

	refusal, _ := command(t, s.dir, "planetwars", "worker", "--nats", s.url(), "--fetch-bots").CombinedOutput()
	if !strings.Contains(string(refusal), "--fetch-bots needs --sandbox") {
		t.Errorf("without the sandbox, the worker says %s", refusal)
	}
	_, workerSaid := s.background("worker", "--fetch-bots", "--sandbox", "given")

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	executor, err := cluster.NewExecutor(ctx, cluster.Server{URL: s.url()}, cluster.Run{Share: true, Notify: func(message string) {
		if strings.Contains(message, `cannot play the bot "needy": it does not start`) {
			stopWaiting()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	defer executor.Close()
	job := func(name string) tournament.Job {
		return tournament.Job{ID: name, Map: maps.Generate(1), Rules: replay.Rules{Turns: 2}, Bots: [2]tournament.Bot{bots[name], bots["given"]}}
	}

	played, err := executor.Execute(ctx, job("built"))
	if err != nil {
		t.Fatalf("%v; the worker said:\n%s", err, workerSaid())
	}
	if len(played.Turns) != 2 || len(played.Result.Faults) > 0 {
		t.Errorf("got the result %+v", played.Result)
	}
	if played, err := executor.Execute(waiting, job("needy")); !errors.Is(err, context.Canceled) {
		t.Errorf("a bot that cannot start there got the replay %+v and the error %v", played, err)
	}
	if said := workerSaid(); strings.Count(said, "Fetched") != 1 || strings.Count(said, "cannot play here") != 1 {
		t.Errorf("the worker said:\n%s", said)
	}
}
