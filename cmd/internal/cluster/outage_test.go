package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/tournament"
)

// smallPayload sends every job and replay through the object store.
const smallPayload = "max_payload: 1024\n"

var payloads = map[string]string{"in messages": "", "in objects": smallPayload}

func TestAFrozenServerIsWaitedFor(t *testing.T) {
	t.Parallel()
	for name, settings := range payloads {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network := startRelay(t, startNode(t, settings).Addr().String())
			worker := startHeldWorker(t, network.address(), 2)
			runner := startRunner(t, network.address())
			wait := runner.play(t, 8)
			worker.awaitTurns(t, 2)

			thaw := network.freeze(t)
			worker.proceed()
			job := newJob()
			waitForLateGame := inBackground(t, "the late game", func() error {
				_, err := runner.Execute(t.Context(), job)
				return err
			})
			runner.said.await(t, "waiting for it to return")
			worker.said.await(t, "waiting for it to return")
			thaw()

			must(t, errors.Join(wait(), waitForLateGame()))
			if worker.said.has("failed") {
				t.Error("the outage counted against a game")
			}
		})
	}
}

func TestAnInterruptNeedsNoServer(t *testing.T) {
	t.Parallel()
	for name, notice := range map[string]string{"at once": "", "while reconnecting": "waiting for it to return"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			network := startRelay(t, startNode(t, "").Addr().String())
			worker := startHeldWorker(t, network.address(), 3)
			runner := startRunner(t, network.address())
			wait := runner.play(t, 2)
			worker.awaitTurns(t, 2)

			network.freeze(t)
			runner.said.await(t, notice)
			worker.said.await(t, notice)
			runner.interrupt()
			worker.interrupt()

			if err := wait(); !errors.Is(err, context.Canceled) {
				t.Errorf("the games ended with %v", err)
			}
			must(t, inBackground(t, "Close", runner.closeOnce)())
			must(t, worker.wait())
			if notice == "" && (runner.said.has("Lost") || worker.said.has("Lost")) {
				t.Error("the interrupt had to wait until the server was found to be lost")
			}
			if !runner.said.has(string(runner.queue) + " may be left") {
				t.Error("the runner did not say what it left behind")
			}
		})
	}
}

func TestAnInterruptEndsAnAttemptToConnect(t *testing.T) {
	t.Parallel()
	network := startRelay(t, startNode(t, "").Addr().String())
	network.freeze(t)
	ctx, interrupt := context.WithCancel(t.Context())
	time.AfterFunc(retryPause, interrupt)
	if _, err := NewExecutor(ctx, network.address(), Run{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
}

func TestBeingShutOutIsAnError(t *testing.T) {
	t.Parallel()
	const secret = "hunter2"
	const user = "authorization: {users: [{user: ada, password: %s}]}"
	for cause, change := range map[string]string{
		"Authorization Violation": fmt.Sprintf(user, "another"),
		"Permissions Violation":   fmt.Sprintf(user, secret+`, permissions: {publish: {deny: ">"}}`),
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			n := startNode(t, fmt.Sprintf(user, secret))
			network := startRelay(t, n.Addr().String())
			server := Server{URL: strings.Replace(network.address().URL, "//", "//ada:"+secret+"@", 1)}
			worker := startHeldWorker(t, server, 1)
			runner := startRunner(t, server)
			wait := runner.play(t, 2)
			worker.awaitTurns(t, 1)

			n.configure(t, change)
			n.reload(t, network)
			runnerErr := wait()
			worker.proceed()
			workerErr := worker.wait()

			wantError(t, runnerErr, cause)
			wantError(t, workerErr, cause)
			if errors.Is(runnerErr, tournament.ErrUnplayable) {
				t.Error("the error blames one game, so the run would go on")
			}
			if all := fmt.Sprint(runnerErr, workerErr, runner.said, worker.said); strings.Contains(all, secret) {
				t.Errorf("the password is in %s", all)
			}
		})
	}
}

func TestExpiredCredentialsAreAnError(t *testing.T) {
	t.Parallel()
	account := newSignedAccount(t, "R1")
	server := account.user(t, startNode(t, account.settings), 10*time.Second)
	worker := startHeldWorker(t, server, 1)
	wantError(t, startRunner(t, server).play(t, 2)(), "credentials expired")
	worker.proceed()
	wantError(t, worker.wait(), "credentials expired")
}

func TestWhatTheServerLosesIsReplaced(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(ctx context.Context, js jetstream.JetStream, q string) error{
		"the stream":       func(ctx context.Context, js jetstream.JetStream, q string) error { return js.DeleteStream(ctx, q) },
		"the object store": func(ctx context.Context, js jetstream.JetStream, q string) error { return js.DeleteObjectStore(ctx, q) },
		"a consumer": func(ctx context.Context, js jetstream.JetStream, q string) error {
			return js.DeleteConsumer(ctx, q, results)
		},
		"the jobs": func(ctx context.Context, js jetstream.JetStream, q string) error {
			stream, err := js.Stream(ctx, q)
			if err != nil {
				return err
			}
			return stream.Purge(ctx)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := startNode(t, smallPayload).address()
			worker := startHeldWorker(t, server, 1)
			runner := startRunner(t, server)
			wait := runner.play(t, 4)
			worker.awaitTurns(t, 1)
			awaitMessages(t, server, runner.queue, 4)

			must(t, lose(t.Context(), admin(t, server), string(runner.queue)))
			worker.proceed()
			must(t, wait())
		})
	}
}

func TestAJobWhoseBodyIsLateUsesUpNoAttempts(t *testing.T) {
	t.Parallel()
	server := startNode(t, smallPayload).address()
	runner := startRunner(t, server)
	worker := startHeldWorker(t, server, 1)
	worker.proceed()
	job := newJob()
	game := newPendingGame(job, false)
	runner.pending.add(game)
	_, err := runner.send(t.Context(), runner.queue, jobs, nats.Header{gameHeader: {job.ID}, objectHeader: {"late"}}, nil)
	must(t, err)

	eventually(t, "the worker misses the body", func() bool { return worker.said.has("object not found") })
	body, err := encodeJob(game)
	must(t, err)
	must(t, runner.putObject(t.Context(), runner.queue, "late", body))
	eventually(t, "the game is settled", game.isSettled)
	must(t, game.err)
	if worker.said.has("failed") {
		t.Error("the delay counted against the game")
	}
}

func awaitMessages(t *testing.T, server Server, q queue, count uint64) {
	t.Helper()
	js := admin(t, server)
	eventually(t, "the jobs are queued", func() bool {
		stream, err := js.Stream(t.Context(), string(q))
		return err == nil && stream.CachedInfo().State.Msgs >= count
	})
}

func TestAWorkerMovesOnFromARunThatEndedUnheard(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	worker := startHeldWorker(t, server, 1)
	first := startRunner(t, server)
	first.play(t, 1)
	worker.awaitTurns(t, 1)

	first.stop() // This stops its roll calls.
	must(t, admin(t, server).DeleteStream(t.Context(), string(first.queue)))
	worker.proceed()
	must(t, startRunner(t, server).play(t, 1)())
}
