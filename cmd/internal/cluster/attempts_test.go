package cluster

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

// With so short a wait for a sign of progress, the server takes the worker to
// be paused again and again, and each time delivers the game to another slot.
func TestAPausedWorkerUsesUpNoAttempts(t *testing.T) {
	t.Parallel()
	const deliveries = 2 * maxAttempts
	server := startServer(t)
	runner := startRunner(t, server)
	js := admin(t, server)
	consumer, err := js.Consumer(t.Context(), string(runner.queue), jobs)
	must(t, err)
	impatient := consumer.CachedInfo().Config
	impatient.AckWait = 50 * time.Millisecond
	_, err = js.UpdateConsumer(t.Context(), string(runner.queue), impatient)
	must(t, err)

	worker := startHeldWorker(t, server, deliveries)
	wait := runner.play(t, 1)
	worker.awaitTurns(t, deliveries)
	worker.proceed()
	must(t, wait())
}

func TestAGameThatKillsItsWorkersIsGivenUp(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runner := startRunner(t, server)
	wait := runner.play(t, 1)
	eventually(t, "the game is pending", func() bool { return runner.pending.find("game0") != nil })
	conn := admin(t, server).Conn()
	for i := range maxAttempts {
		header := nats.Header{gameHeader: {"game0"}, workerHeader: {fmt.Sprint("victim", i)}}
		_, err := conn.RequestMsg(&nats.Msg{Subject: runner.queue.subject(claims), Header: header}, testPatience)
		must(t, err)
	}
	bystander := Worker{Find: func(string) (referee.Player, bool) { return idler, false }}
	waitForBystander := inBackground(t, "the bystander", func() error { return bystander.Run(t.Context(), server) })
	t.Cleanup(func() { must(t, waitForBystander()) })
	eventually(t, "a victim is missed", func() bool { return runner.roster.countGone([]string{"victim3"}) == 1 })

	worker := startHeldWorker(t, server, 1)
	err := wait()
	wantError(t, err, "4 workers stopped while playing it")
	if !errors.Is(err, tournament.ErrUnplayable) || worker.turns.Load() > 0 {
		t.Errorf("the next worker played %d turns, and the error is %v", worker.turns.Load(), err)
	}
}

func TestOnlyWorkersThatStayAwayCountAgainstAGame(t *testing.T) {
	for name, c := range map[string]struct {
		answering []string
		released  string
		wanted    bool
	}{
		"all are dead":       {answering: []string{"next"}},
		"the server is out":  {wanted: true},
		"one was paused":     {answering: []string{"next", "a"}, wanted: true},
		"one handed it back": {answering: []string{"next"}, released: "a", wanted: true},
	} {
		workers := newRoster(Run{})
		game := newPendingGame(newJob(), false)
		for _, holder := range [maxAttempts]string{"a", "b", "c", "d"} {
			game.claim(holder, workers)
		}
		game.release(c.released, nil)
		for range 2 * absentCalls {
			for _, worker := range c.answering {
				workers.hear(answer{Worker: worker})
			}
			workers.endCall()
		}
		if got := game.claim("next", workers); got != c.wanted {
			t.Errorf("%s: the next claim gives %v", name, got)
		}
	}
}

func TestAnInterruptedWorkerUsesUpNoAttempts(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	runner := startRunner(t, server)
	wait := runner.play(t, 1)
	for range maxAttempts {
		worker := startHeldWorker(t, server, 1)
		worker.awaitTurns(t, 1)
		worker.interrupt()
		must(t, worker.wait())
	}
	game := runner.pending.find("game0")
	eventually(t, "every claim is released", func() bool {
		game.mu.Lock()
		defer game.mu.Unlock()
		return len(game.holders) == 0
	})
	startWorker(t, server, idler)
	must(t, wait())
	if runner.said.has("lost") {
		t.Error("a job was lost as it was handed back")
	}
}
