package cluster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

func TestMain(m *testing.M) {
	// The tests mostly wait, so by default they all run at once.
	if err := flag.Set("test.parallel", "64"); err != nil {
		panic(err)
	}
	cache, err := os.MkdirTemp("", "planetwars-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(cache)
	if err := errors.Join(os.Setenv("XDG_CACHE_HOME", cache), os.Setenv("HOME", cache)); err != nil {
		panic(err)
	}
	m.Run()
}

// testPatience is far more than anything takes. It only turns a hang into a failure.
const testPatience = time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(testPatience); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// inBackground starts a task, and returns a function that waits for its error.
func inBackground(t *testing.T, what string, task func() error) (wait func() error) {
	done := make(chan error, 1)
	go func() { done <- task() }()
	return sync.OnceValue(func() error {
		select {
		case err := <-done:
			return err
		case <-time.After(testPatience):
			t.Errorf("gave up waiting for %s", what)
			return context.DeadlineExceeded
		}
	})
}

// A transcript is what a runner or a worker has said.
type transcript struct {
	mu   sync.Mutex
	text string
}

func newTranscript(t *testing.T, speaker string) *transcript {
	s := &transcript{}
	t.Cleanup(func() { t.Logf("the %s said:\n%s", speaker, s) })
	return s
}

func (s *transcript) add(line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.text += line + "\n"
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text
}

func (s *transcript) has(text string) bool { return strings.Contains(s.String(), text) }

func (s *transcript) await(t *testing.T, text string) {
	t.Helper()
	eventually(t, fmt.Sprintf("it says %q", text), func() bool { return s.has(text) })
}

// A testRunner is an executor for the bots of [newJob].
type testRunner struct {
	*Executor
	said      *transcript
	interrupt context.CancelFunc
	closeOnce func() error
	ctx       context.Context
}

func startRunner(t *testing.T, server Server) *testRunner {
	t.Helper()
	job := newJob()
	return startRun(t, server, Run{Bots: job.Bots[:]})
}

func startRun(t *testing.T, server Server, run Run) *testRunner {
	t.Helper()
	r := &testRunner{said: newTranscript(t, "runner")}
	r.ctx, r.interrupt = context.WithCancel(t.Context())
	run.Notify = r.said.add
	executor, err := NewExecutor(r.ctx, server, run)
	if err != nil {
		t.Fatal(err)
	}
	r.Executor = executor
	r.closeOnce = sync.OnceValue(executor.Close)
	t.Cleanup(func() {
		if err := r.closeOnce(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// play starts some games, and returns a function that waits for them. It is an
// error if one differs from the same game played locally.
func (r *testRunner) play(t *testing.T, games int) (wait func() error) {
	group, ctx := errgroup.WithContext(r.ctx)
	for i := range games {
		job := newJob()
		job.ID = fmt.Sprint("game", i)
		job.Map = maps.Generate(uint64(i))
		group.Go(func() error {
			got, err := r.Execute(ctx, job)
			if err != nil {
				return err
			}
			want, err := tournament.Local{}.Execute(ctx, job)
			if err == nil && got.Result.Hash != want.Result.Hash {
				return fmt.Errorf("%s is %+v, want %+v", job.ID, got.Result, want.Result)
			}
			return err
		})
	}
	return inBackground(t, "the games", group.Wait)
}

// execute starts one game, and returns a function that waits for it.
func (r *testRunner) execute(ctx context.Context, t *testing.T, job tournament.Job) (wait func() error) {
	return inBackground(t, job.ID, func() error {
		_, err := r.Execute(ctx, job)
		return err
	})
}

// runWorker runs a worker until the test ends.
func runWorker(t *testing.T, server Server, w Worker) *transcript {
	said := newTranscript(t, "worker")
	w.Notify = said.add
	wait := inBackground(t, "the worker", func() error { return w.Run(t.Context(), server) })
	t.Cleanup(func() { must(t, wait()) })
	return said
}

// A testWorker has an idle bot under every digest. Its games stop in the middle
// until it is told to proceed.
type testWorker struct {
	said      *transcript
	turns     atomic.Int32 // Its bots have begun so many.
	proceed   func()
	interrupt context.CancelFunc
	wait      func() error
}

// A heldBot waits to be let go. An interrupt reaches it only through its game, which so cannot
// be played to the end first.
type heldBot struct {
	worker   *testWorker
	released <-chan struct{}
}

func (b heldBot) Play(ctx context.Context, _ *engine.State) ([]engine.Order, error) {
	b.worker.turns.Add(1)
	select {
	case <-b.released:
	case <-ctx.Done():
	}
	return nil, nil
}

func startHeldWorker(t *testing.T, server Server, slots int) *testWorker {
	ctx, interrupt := context.WithCancel(t.Context())
	held, proceed := context.WithCancel(context.WithoutCancel(ctx))
	w := &testWorker{said: newTranscript(t, "worker"), proceed: proceed, interrupt: interrupt}
	player := referee.Player{New: func(engine.Setup) engine.Bot { return heldBot{w, held.Done()} }}
	worker := Worker{Jobs: slots, Notify: w.said.add, Find: func(string) (referee.Player, bool) { return player, true }}
	w.wait = inBackground(t, "the worker", func() error { return worker.Run(ctx, server) })
	t.Cleanup(func() { _ = w.wait() })
	return w
}

func (w *testWorker) awaitTurns(t *testing.T, turns int32) {
	t.Helper()
	eventually(t, "the worker is playing", func() bool { return w.turns.Load() >= turns })
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
