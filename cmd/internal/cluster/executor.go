package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// DefaultJobs is a good [tournament.Tournament.Jobs] with an [Executor], where
// it is the number of games on offer to the workers at once.
const DefaultJobs = 1024

const (
	// maxSending bounds the jobs in transit, so that on a slow network they
	// do not hold each other up until they time out.
	maxSending = 32
	// closingTime is how long Close waits out an outage: enough for a cluster
	// to elect a leader.
	closingTime = 20 * time.Second
)

// A Run describes what an [Executor] is for.
type Run struct {
	Bots    []tournament.Bot // These are known from the start, and jobs may bring others.
	Dir     string           // It is the tournament's folder, if any. What a killed run of it left on the server is removed.
	Sandbox bool             // Only workers that sandbox their bots are used.
	Notify  func(string)     // If not nil, it is told of waits and outages, from any goroutine.

	// Share hands the bots that were prepared from kept versions to the workers that
	// fetch bots, and to anyone else on the server who asks. Keep such a
	// program open while it has jobs.
	Share bool
}

// An Executor is the [tournament.Executor] that hands games to workers.
type Executor struct {
	*link
	queue   queue
	layout  layout
	share   bool
	lineup  lineup
	roster  *roster
	pending pendingGames

	call       rollCall // It lacks its bots.
	calling    sync.Mutex
	callWanted chan struct{} // It has room for one request.

	jobBytes *semaphore.Weighted // It shares out the queue's room for jobs.
	sending  *semaphore.Weighted

	caller     context.Context // It is that of NewExecutor.
	background context.Context // It ends as Close begins.
	stop       context.CancelFunc
	tasks      sync.WaitGroup
}

// NewExecutor sets up a run on a server. The caller must close it.
func NewExecutor(ctx context.Context, server Server, run Run) (*Executor, error) {
	l, err := server.connect(ctx, "planetwars runner", run.Notify)
	if err != nil {
		return nil, err
	}
	family := queueFamily(run.Dir)
	e := &Executor{
		link:       l,
		queue:      queue(family + rand.Text()[:8]),
		share:      run.Share,
		roster:     newRoster(run),
		callWanted: make(chan struct{}, 1),
		sending:    semaphore.NewWeighted(maxSending),
		caller:     ctx,
	}
	e.call = rollCall{Versions: ourVersions, Run: e.queue, Sandbox: run.Sandbox}
	var known []entrant
	for _, b := range slices.DeleteFunc(slices.Clone(run.Bots), tournament.Bot.Learns) {
		known = append(known, entrantOf(b, run.Share))
	}
	e.lineup.enter(known)
	e.background, e.stop = context.WithCancel(l.life)
	stopEnding := l.endAfter(ctx)
	defer stopEnding()
	if err := e.start(ctx, family); err != nil {
		return nil, errors.Join(fmt.Errorf("setting up the run on %s: %w", server, err), e.Close())
	}
	return e, nil
}

func (e *Executor) start(ctx context.Context, family string) error {
	ctx, cancel := e.during(ctx)
	defer cancel()
	consumer, err := e.setUpQueue(ctx, family)
	if err != nil {
		return err
	}
	inbox := e.conn.NewInbox()
	if _, err := e.conn.Subscribe(inbox, e.hearAnswer); err != nil {
		return err
	}
	if _, err := e.conn.Subscribe(e.queue.subject(notes), e.hearNote); err != nil {
		return err
	}
	if e.share {
		if _, err := e.conn.Subscribe(e.queue.subject(fetches), e.hearFetch); err != nil {
			return err
		}
	}
	e.tasks.Go(func() { e.supervise(e.background, inbox) })
	e.tasks.Go(func() { e.callEarly(e.background, inbox) })
	e.tasks.Go(func() { e.maintain(e.background) })
	for range runtime.GOMAXPROCS(0) {
		e.tasks.Go(func() { e.collect(e.background, consumer) })
	}
	return nil
}

// setUpQueue returns the consumer of the results.
func (e *Executor) setUpQueue(ctx context.Context, family string) (jetstream.Consumer, error) {
	err := e.deleteFamily(ctx, family)
	if err != nil {
		return nil, err
	}
	e.layout, err = e.placeQueue(ctx, e.queue)
	if err != nil {
		return nil, err
	}
	e.call.Room = e.layout.room
	e.jobBytes = semaphore.NewWeighted(jobsRoom(e.layout.room))
	return e.consumer(ctx, e.queue, results)
}

// Close tells the workers that the run is over and removes it from the server.
// If the server is out of reach it waits a little, and only a second once the
// context of [NewExecutor] has ended. It then says what is left there, which is
// no error: the games are safe.
func (e *Executor) Close() error {
	defer e.disconnect()
	e.endAfter(e.caller)
	timer := time.AfterFunc(closingTime, func() { e.end(errNoAnswer) })
	defer timer.Stop()

	e.stop()
	e.tasks.Wait()
	e.call.Over = true
	e.callRoll("")
	err := e.deleteQueue(e.life, e.queue)
	switch {
	case err == nil:
		return nil
	case e.life.Err() != nil:
		e.say("The streams %[1]s and %[2]s%[1]s may be left on the NATS server.", e.queue, storePrefix)
		return nil
	}
	return fmt.Errorf("removing the stream %s from the NATS server: %w", e.queue, err)
}

// Slots returns how many games the workers now present can play at once. It counts
// all that have the run's versions and sandbox, whichever bots they have.
func (e *Executor) Slots() int { return e.roster.slots() }

// Execute implements [tournament.Executor]. It waits as long as it takes for the
// server, and for a worker that can play the game, saying what is missing. If
// ctx ends first, the game is withdrawn. A bot that learns plays on this machine, which
// has its state.
func (e *Executor) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	if slices.ContainsFunc(job.Bots[:], tournament.Bot.Learns) {
		return tournament.Local{}.Execute(ctx, job)
	}
	game := newPendingGame(job, e.share)
	if e.lineup.enter(game.entrants[:]) {
		e.callSoon()
	}
	defer e.lineup.leave(game.entrants[:])
	e.pending.add(game)
	defer e.pending.remove(game)

	// Offering has its own goroutine, because a silent server can hold it up
	// beyond the end of its context.
	offering, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		err := e.offer(offering, game)
		if offering.Err() == nil {
			game.settle(nil, err)
		}
	}()

	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-e.life.Done():
		return nil, context.Cause(e.life)
	case <-game.settled:
		return game.replay, game.err
	}
}
