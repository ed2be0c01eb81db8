package cluster

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// DefaultJobs is a good [tournament.Tournament.Jobs] with an [Executor], where
// it is the number of games on offer to the workers at once.
const DefaultJobs = 1024

// A Run describes what an [Executor] is for.
type Run struct {
	Bots    []tournament.Bot
	Dir     string       // the tournament's folder, if any; what a killed run of it left on the server is removed
	Sandbox bool         // use only workers that sandbox their bots
	Notify  func(string) // if not nil, told of waits and outages, from any goroutine
}

// An Executor is the [tournament.Executor] that hands games to workers.
type Executor struct {
	*link
	queue  queue
	call   rollCall
	roster roster
	stop   context.CancelFunc
	tasks  sync.WaitGroup

	mu      sync.Mutex
	pending map[string]*pendingGame // by id
}

type pendingGame struct {
	job      tournament.Job
	outcomes chan outcome // with room for one; more are duplicates
}

type outcome struct {
	replay *replay.Replay
	err    error
}

// errQueueLost makes a game be sent again.
var errQueueLost = errors.New("the server lost the queue")

// NewExecutor sets up a run on a server. The caller must close it.
func NewExecutor(ctx context.Context, server Server, run Run) (*Executor, error) {
	l, err := server.connect(ctx, "planetwars runner", run.Notify)
	if err != nil {
		return nil, err
	}
	family := queueFamily(run.Dir)
	e := &Executor{
		link: l, queue: queue(family + rand.Text()[:8]), pending: map[string]*pendingGame{},
		roster: roster{sandbox: run.Sandbox, workers: map[string]presence{}},
	}
	e.call = rollCall{Versions: ourVersions, Run: e.queue, Sandbox: run.Sandbox}
	for _, b := range run.Bots {
		e.call.Digests = append(e.call.Digests, digestOf(b))
	}
	var background context.Context
	background, e.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err := e.start(ctx, background, family); err != nil {
		return nil, errors.Join(fmt.Errorf("setting up the run on %s: %w", server, err), e.Close())
	}
	return e, nil
}

// queueFamily returns the start of the queue names of all runs of one folder.
func queueFamily(dir string) string {
	identity := rand.Text()
	if dir != "" {
		host, _ := os.Hostname()
		path, _ := filepath.Abs(dir)
		identity = host + ":" + path
	}
	sum := sha256.Sum256([]byte(identity))
	return fmt.Sprintf("%s%x-", queuePrefix, sum[:8])
}

func (e *Executor) start(ctx, background context.Context, family string) error {
	streams := e.js.StreamNames(ctx)
	for name := range streams.Name() {
		if name = strings.TrimPrefix(name, "OBJ_"); strings.HasPrefix(name, family) {
			if err := e.deleteQueue(ctx, queue(name)); err != nil {
				return err
			}
		}
	}
	if err := cmp.Or(streams.Err(), e.createQueue(ctx, e.queue)); err != nil {
		return err
	}
	consumer, err := e.js.Consumer(ctx, string(e.queue), results)
	if err != nil {
		return err
	}
	inbox := e.conn.NewInbox()
	if _, err := e.conn.Subscribe(inbox, e.hearAnswer); err != nil {
		return err
	}
	e.tasks.Go(func() { e.supervise(background, inbox) })
	for range runtime.GOMAXPROCS(0) {
		e.tasks.Go(func() { e.collect(background, consumer) })
	}
	return nil
}

// Close tells the workers that the run is over and removes it from the server.
func (e *Executor) Close() error {
	e.stop()
	e.tasks.Wait()
	defer e.conn.Close()
	e.call.Over = true
	e.callRoll("")
	if err := e.deleteQueue(context.Background(), e.queue); err != nil {
		return fmt.Errorf("removing the stream %s from the NATS server: %w", e.queue, err)
	}
	return nil
}

// Execute implements [tournament.Executor]. It waits as long as it takes for a
// worker that can play the game, saying what is missing.
func (e *Executor) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	body, err := json.Marshal(wireJob{
		ID: job.ID, MapName: job.Map.Name, Map: string(protocol.Format(job.Map.Start)), Rules: job.Rules, Seed: job.Seed,
		Names: [2]string{job.Bots[0].Name, job.Bots[1].Name}, Digests: [2]string{digestOf(job.Bots[0]), digestOf(job.Bots[1])},
	})
	if err != nil {
		return nil, err
	}
	game := &pendingGame{job, make(chan outcome, 1)}
	e.setPending(job.ID, game)
	defer e.setPending(job.ID, nil)

	for attempt := 1; ; attempt++ {
		for e.roster.obstacle(job.Bots) != "" {
			if !pause(ctx, retryPause) {
				return nil, ctx.Err()
			}
		}
		if err := e.send(ctx, e.queue, jobs, nats.Header{gameHeader: {job.ID}}, body); err != nil {
			return nil, fmt.Errorf("queueing the game: %w", err)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case o := <-game.outcomes:
			if o.err == nil || errors.Is(o.err, tournament.ErrUnplayable) {
				return o.replay, o.err
			}
			if attempt == maxAttempts {
				return nil, fmt.Errorf("%w: %w", tournament.ErrUnplayable, o.err)
			}
		}
	}
}

func (e *Executor) setPending(id string, game *pendingGame) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.pending[id] = game; game == nil {
		delete(e.pending, id)
	}
}

func (g *pendingGame) settle(o outcome) {
	select {
	case g.outcomes <- o:
	default:
	}
}

// collect takes in results until ctx is done.
func (e *Executor) collect(ctx context.Context, consumer jetstream.Consumer) {
	for ctx.Err() == nil {
		msg, err := consumer.Next(jetstream.FetchMaxWait(retryPause))
		if err != nil {
			pauseUnlessTimeout(ctx, err)
			continue
		}
		e.mu.Lock()
		game := e.pending[msg.Headers().Get(gameHeader)]
		e.mu.Unlock()
		if game != nil { // or else it has been counted
			game.settle(e.readResult(ctx, msg, game.job))
		}
		e.finish(ctx, e.queue, msg)
	}
}

// pauseUnlessTimeout keeps a loop from spinning while the server is away.
func pauseUnlessTimeout(ctx context.Context, err error) {
	if !errors.Is(err, nats.ErrTimeout) {
		pause(ctx, retryPause)
	}
}

func (e *Executor) readResult(ctx context.Context, msg jetstream.Msg, job tournament.Job) outcome {
	worker := msg.Headers().Get(workerHeader)
	body, err := e.body(ctx, e.queue, msg)
	if err != nil {
		return outcome{err: err}
	}
	if msg.Headers().Get(failureHeader) != "" {
		return outcome{err: fmt.Errorf("%w: worker %s: %s", tournament.ErrUnplayable, worker, body)}
	}
	r, err := replay.Read(bytes.NewReader(body)) // which checks the orders against the result
	if err == nil && !isReplayOf(r, job) {
		err = errors.New("the replay is of another game")
	}
	if err != nil {
		e.say("Worker %s returned a bad result, which does not count: %v", worker, err)
		return outcome{err: fmt.Errorf("worker %s: %w", worker, err)}
	}
	return outcome{replay: r}
}

func isReplayOf(r *replay.Replay, job tournament.Job) bool {
	return r.Start.Equal(job.Map.Start) && r.Rules == job.Rules && r.Seed == job.Seed &&
		r.Result.Map == jsonText(job.Map.Name) && r.Result.Bots == [2]string{jsonText(job.Bots[0].Name), jsonText(job.Bots[1].Name)}
}

// jsonText returns a string as it survives JSON, which replaces invalid UTF-8.
func jsonText(s string) string { return string([]rune(s)) }
