package cluster

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func local(play func(*engine.State) []engine.Order) referee.Player {
	return referee.Player{New: func(engine.Setup) engine.Bot { return engine.BotFunc(play) }}
}

var idler = local(func(*engine.State) []engine.Order { return nil })

func newJob() tournament.Job {
	job := tournament.Job{ID: "game", Map: maps.Generate(1), Rules: replay.Rules{Turns: 1}, Seed: 9}
	job.Bots[0].Player, job.Bots[1].Player = idler, idler
	job.Bots[0].Name, job.Bots[1].Name = "a", "b"
	return job
}

func startExecutor(t *testing.T, server Server, job tournament.Job) *Executor {
	t.Helper()
	e, err := NewExecutor(t.Context(), server, Run{Bots: job.Bots[:]})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := e.Close(); err != nil {
			t.Error(err)
		}
	})
	return e
}

// startWorker starts one that has the same player under every digest.
func startWorker(t *testing.T, server Server, player referee.Player) {
	var running sync.WaitGroup
	running.Go(func() {
		w := Worker{Jobs: 2, Find: func(string) (referee.Player, bool) { return player, true }}
		if err := w.Run(t.Context(), server); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(running.Wait)
}

func TestALongGameStaysWithItsWorker(t *testing.T) {
	t.Parallel()
	server, job := startServer(t), newJob()
	var turns atomic.Int32
	startWorker(t, server, local(func(*engine.State) []engine.Order {
		turns.Add(1)
		time.Sleep(ackWait * 6 / 10)
		return nil
	}))
	if r, err := startExecutor(t, server, job).Execute(t.Context(), job); err != nil || r.Seed != job.Seed || turns.Load() != 2 {
		t.Errorf("the two bots played %d turns, with error %v", turns.Load(), err)
	}
}

func TestAMapKeepsItsTurn(t *testing.T) {
	t.Parallel()
	server, job := startServer(t), newJob()
	job.Map.Start.Origin = engine.Origin{Turn: 30, Limit: 40}
	startWorker(t, server, idler)
	r, err := startExecutor(t, server, job).Execute(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if r.Result.Turns != 11 || r.Start.Origin != job.Map.Start.Origin {
		t.Errorf("the game had %d turns from %v, want 11 from turn 30 of 40", r.Result.Turns, r.Start.Origin)
	}
}

func TestNotesComeBackFromAWorker(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("it needs sh")
	}
	server, job := startServer(t), newJob()
	const notes = `{"numbers":{"depth":3}}` + "\n"
	startWorker(t, server, referee.Player{Command: process.Command{Args: []string{"sh", "-c", `printf '@note %s' "$0" >&2; echo go; cat >/dev/null`, notes}}})
	r, err := startExecutor(t, server, job).Execute(t.Context(), job)
	if err != nil || r.Turns[0].Notes != [2]string{notes, notes} {
		t.Errorf("got %+v, %v", r, err)
	}
}

// It is not parallel. A game that timed out is played again alone, so it would wait for the games
// that other tests hold, and keep them from starting the ones that they wait for.
func TestATimeoutsTimesComeBackFromAWorker(t *testing.T) {
	server, job := startServer(t), newJob()
	job.Rules.FirstTurnTime = time.Millisecond
	startWorker(t, server, referee.Player{New: func(engine.Setup) engine.Bot { return stuckBot{} }})
	r, err := startExecutor(t, server, job).Execute(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	if times := r.Result.Faults[0].Times; times == nil || times.At.IsZero() || times.Wall < time.Millisecond || times.Processor != nil {
		t.Errorf("a bot in the worker's process has the times %+v", times)
	}
}

type stuckBot struct{}

func (stuckBot) Play(ctx context.Context, _ *engine.State) ([]engine.Order, error) {
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestAGameThatKeepsFailingIsAnError(t *testing.T) {
	t.Parallel()
	server, job := startServer(t), newJob()
	startWorker(t, server, referee.Player{Command: process.Command{Args: []string{"./no-such-bot"}}})
	_, err := startExecutor(t, server, job).Execute(t.Context(), job)
	if !errors.Is(err, tournament.ErrUnplayable) || !strings.Contains(err.Error(), "cannot start ./no-such-bot") {
		t.Errorf("got error %v", err)
	}
}

func TestAFalseResultIsNeverReturned(t *testing.T) {
	t.Parallel()
	for want, falsify := range map[string]func(*replay.Replay){
		"the orders give winner 0": func(r *replay.Replay) { r.Result.Winner = engine.Player1 },
		"of another game":          func(r *replay.Replay) { r.Seed++ },
	} {
		job := newJob()
		r, err := tournament.Local{}.Execute(t.Context(), job)
		if err != nil {
			t.Fatal(err)
		}
		var forged bytes.Buffer
		if falsify(r); r.Write(&forged) != nil {
			t.Fatal("cannot write the replay")
		}
		e := startExecutor(t, startServer(t), job)
		ctx, cancel := context.WithCancel(t.Context())
		var forger sync.WaitGroup
		forger.Go(func() {
			for pause(ctx, 10*time.Millisecond) {
				e.roster.hear(answer{Versions: ourVersions, Digests: []string{"a", "b"}})
				_, _ = e.send(ctx, e.queue, results, nats.Header{gameHeader: {job.ID}}, forged.Bytes())
			}
		})
		if _, err := e.Execute(ctx, job); !errors.Is(err, tournament.ErrUnplayable) || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %s", err, want)
		}
		cancel()
		forger.Wait()
	}
}

func TestObstacles(t *testing.T) {
	worker := func(id string, digests ...string) answer {
		return answer{Versions: ourVersions, Worker: id, Digests: digests, Sandbox: true}
	}
	newer, exposed := worker("newer", "a", "b"), worker("exposed", "a", "b")
	newer.Versions.Rules, exposed.Sandbox = 99, false
	for want, workers := range map[string][]answer{
		"there is no worker":            nil,
		"a worker has rules version 99": {newer},
		"a worker was started without":  {exposed},
		`no worker has the bot "b"`:     {newer, worker("1", "a")},
		"no one worker has both":        {worker("1", "a"), worker("2", "b")},
		"":                              {newer, worker("1", "a", "b")},
	} {
		r := newRoster(Run{Sandbox: true})
		for _, w := range workers {
			r.hear(w)
		}
		if got := r.obstacle(newPendingGame(newJob(), false).entrants); !strings.HasPrefix(got, want) || (got == "") != (want == "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAServerPrintsWithoutCredentials(t *testing.T) {
	for url, want := range map[string]string{
		"tls://ada:pa@ss@one:1, token@two": "tls://one:1,nats://two",
		"nats://ada:pa,ss@one":             "nats://one",
		"one:1,two":                        "nats://one:1,nats://two",
	} {
		if got := (Server{URL: url, Password: "x"}).String(); got != want {
			t.Errorf("%s prints as %s, want %s", url, got, want)
		}
	}
}
