package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

func jobFor(id, first, second string) tournament.Job {
	job := newJob()
	job.ID = id
	job.Bots[0].Name = first
	job.Bots[1].Name = second
	return job
}

// having returns a Find with an idle bot under each digest.
func having(digests ...string) func(string) (referee.Player, bool) {
	return func(digest string) (referee.Player, bool) { return idler, slices.Contains(digests, digest) }
}

func TestJobsBringTheirBotsWithoutWaitingForARollCall(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runner := startRun(t, server, Run{})
	if slots := runner.Slots(); slots != 0 {
		t.Errorf("got %d slots without a worker", slots)
	}
	startWorker(t, server, idler)
	runWorker(t, server, Worker{Jobs: 3, Find: having()})
	eventually(t, "both workers count", func() bool { return runner.Slots() == 5 })

	rounds := func() int {
		runner.roster.mu.Lock()
		defer runner.roster.mu.Unlock()
		return runner.roster.round
	}
	// Each new bot would otherwise need a round of its own.
	for game := 0; ; game++ {
		if game == 20 {
			t.Fatal("no three games with new bots fell in one round")
		}
		before := rounds()
		for i := range 3 {
			name := fmt.Sprint("new", game, i)
			must(t, runner.execute(t.Context(), t, jobFor(name, name, name))())
		}
		if rounds() == before {
			break
		}
	}
}

func TestOnlyBotsLongUnusedAreForgotten(t *testing.T) {
	var l lineup
	open, over := []entrant{{digest: "a"}, {digest: "c"}}, []entrant{{digest: "b"}, {digest: "c"}}
	l.enter(open)
	l.enter(over)
	l.leave(over)
	for _, c := range []struct {
		after time.Duration
		want  []string
	}{{0, []string{"a", "c", "b"}}, {2 * forgetAfter, []string{"a", "c"}}} {
		l.forgetUnused(time.Now().Add(c.after))
		if got, _ := l.digests(); !slices.Equal(got, c.want) {
			t.Errorf("after %v the call has %q, want %q", c.after, got, c.want)
		}
	}
}

func TestAWorkerPassesOverTheGamesThatItCannotPlay(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runner := startRun(t, server, Run{})
	busy := startHeldWorker(t, server, 1)
	waits := []func() error{runner.execute(t.Context(), t, jobFor("first", "a", "rare"))}
	busy.awaitTurns(t, 1)
	const others = 2 * maxAttempts
	for i := range others {
		waits = append(waits, runner.execute(t.Context(), t, jobFor(fmt.Sprint("rare", i), "a", "rare")))
	}
	awaitMessages(t, server, runner.queue, 1+others)

	runWorker(t, server, Worker{Find: having("a", "b")})
	for i := range maxAttempts + 1 {
		must(t, runner.execute(t.Context(), t, jobFor(fmt.Sprint("common", i), "a", "b"))())
	}
	busy.proceed()
	for _, wait := range waits {
		must(t, wait())
	}
}

func TestAWorkerRestsOnlyOnceItHasBeenRoundTheQueue(t *testing.T) {
	s, r := new(session), &joinedRun{passed: map[string]bool{}}
	var rests []bool
	for _, game := range []string{"a", "b", "a", "b", "a"} {
		rests = append(rests, s.pauseAfterPassing(r, game) == retryPause)
	}
	if want := []bool{false, false, true, false, true}; !slices.Equal(rests, want) {
		t.Errorf("it rests %v, want %v", rests, want)
	}
}

func TestACancelledJobLeavesTheQueue(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runner := startRun(t, server, Run{})
	worker := startHeldWorker(t, server, 1)
	waitForFirst := runner.execute(t.Context(), t, jobFor("first", "a", "b"))
	worker.awaitTurns(t, 1)
	ctx, retire := context.WithCancel(t.Context())
	wait := runner.execute(ctx, t, jobFor("second", "a", "retired"))
	eventually(t, "the job is queued", func() bool {
		game := runner.pending.find("second")
		return game != nil && game.queued.Load()
	})
	retire()
	if err := wait(); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	eventually(t, "only the first job is left", func() bool {
		messages, err := runner.inspectQueue(t.Context(), runner.queue)
		return err == nil && messages == 1
	})
	worker.proceed()
	must(t, waitForFirst())
	if runner.said.has("lost") || worker.said.has("failed") {
		t.Error("the cancellation passed for a fault")
	}
}
