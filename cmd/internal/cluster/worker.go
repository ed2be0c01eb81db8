package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/planetwars/planetwars/tournament/referee"
)

// A Worker plays games for every run on a server.
type Worker struct {
	// Find returns the worker's own bot with a digest, which is untrusted text.
	// It is called from many goroutines.
	Find func(digest string) (referee.Player, bool)

	// Fetch, if not nil, has the worker fetch the bots that runs share and Find lacks,
	// which needs Sandbox. It readies one from the stream of a parcel, as
	// [program.Workspace.Receive] does, trusting neither that nor the digest. It must
	// fail if the bot would not start. The worker calls it from many goroutines, not
	// again for a bot that fails, and release once it has no more use for the player.
	Fetch func(ctx context.Context, digest string, parcel io.Reader) (_ referee.Player, release func() error, _ error)

	Jobs    int          // It plays so many games at a time, or one if this is 0.
	Sandbox bool         // The bots that Find and Fetch return are sandboxed.
	Notify  func(string) // If not nil, it is told of runs, failures and outages, from any goroutine.
}

func (w Worker) slots() int { return max(w.Jobs, 1) }

// A session is a worker's time on one server.
type session struct {
	Worker
	*link
	name  string
	cache *botCache

	mu      sync.Mutex
	runs    []*joinedRun
	turn    int           // It shares the worker among the runs.
	changed chan struct{} // It is closed, and replaced, when a run's jobs can be taken.
}

type joinedRun struct {
	queue  queue
	room   int64
	ctx    context.Context // It ends with the run or the link, so it outlasts an interrupt.
	cancel context.CancelFunc

	// These are guarded by the session's mutex.
	jobs   jetstream.Consumer // It is nil until it is found.
	heard  time.Time
	passed map[string]bool // These games were lately handed back for lack of a bot.
}

// Run works until ctx is done, then hands its unfinished games back and returns
// nil, within about a second even if the server is away. It waits out any
// outage, but returns an error if the server shuts it out.
func (w Worker) Run(ctx context.Context, server Server) error {
	if w.Fetch != nil && !w.Sandbox {
		return errors.New("a worker may fetch bots only if it plays them in the sandbox")
	}
	host, _ := os.Hostname()
	name := cmp.Or(host, "worker") + "/" + rand.Text()[:6]
	l, err := server.connect(ctx, "planetwars worker "+name, w.Notify)
	if err != nil {
		return err
	}
	defer l.disconnect()
	stopEnding := l.endAfter(ctx)
	defer stopEnding()
	working, stop := l.during(ctx)
	defer stop()

	s := &session{Worker: w, link: l, name: name, cache: newBotCache(w.slots()), changed: make(chan struct{})}
	if _, err := s.conn.Subscribe(rollCallSubject, func(msg *nats.Msg) { s.answerRollCall(working, msg) }); err != nil {
		return err
	}
	s.say("Worker %s is ready on %s.", s.name, server)
	var tasks sync.WaitGroup
	for range w.slots() {
		tasks.Go(func() { s.work(working) })
	}
	tasks.Go(func() { s.pruneCache(working) })
	tasks.Wait()
	s.reportRemoval(s.cache.close())
	if ctx.Err() == nil {
		return context.Cause(working)
	}
	parting, cancel := context.WithTimeout(l.life, partingTime)
	defer cancel()
	_ = s.conn.FlushWithContext(parting) // This sends the last acknowledgements.
	return nil
}

// join notes that a run is alive. It does not wait for the server, so that a run
// in trouble cannot keep the worker from answering the others.
func (s *session) join(call rollCall) *joinedRun {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.runs, func(r *joinedRun) bool { return r.queue == call.Run }); i >= 0 {
		s.runs[i].heard = time.Now()
		return s.runs[i]
	}
	s.say("Joining the run %s.", call.Run)
	r := &joinedRun{queue: call.Run, room: call.Room, heard: time.Now(), passed: map[string]bool{}}
	r.ctx, r.cancel = context.WithCancel(s.life)
	s.runs = append(s.runs, r)
	go s.findJobs(r)
	return r
}

// findJobs opens a run to the worker's slots, or leaves it until its next roll call.
func (s *session) findJobs(r *joinedRun) {
	ctx, cancel := s.whileHeard(r.ctx, r)
	defer cancel()
	consumer, err := s.consumer(ctx, r.queue, jobs)
	if s.life.Err() != nil {
		return
	}
	if err != nil {
		s.leave(func(other *joinedRun) bool { return other == r })
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	r.jobs = consumer
	close(s.changed)
	s.changed = make(chan struct{})
}

// whileHeard returns a context that ends if the server is there and the runner
// stays silent. A run that ended while the worker was away has no queue, which
// would otherwise pass for an endless outage.
func (s *session) whileHeard(ctx context.Context, r *joinedRun) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		defer cancel()
		for missed := 0; missed < absentCalls && pause(ctx, rollCallPeriod); {
			missed++
			if s.isAlive(r) || s.conn.FlushTimeout(rollCallPeriod) != nil {
				missed = 0
			}
		}
	}()
	return ctx, cancel
}

func (s *session) isAlive(r *joinedRun) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(r.heard) <= absentAfter
}

func (s *session) leave(ended func(*joinedRun) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.runs = slices.DeleteFunc(s.runs, func(r *joinedRun) bool {
		if !ended(r) {
			return false
		}
		r.cancel()
		s.say("Leaving the run %s.", r.queue)
		return true
	})
}

// nextRun takes the runs whose runners are alive in turn. It also says how many
// there are, and returns a channel that tells of a new one.
func (s *session) nextRun() (r *joinedRun, alive int, changed <-chan struct{}) {
	const abandonedAfter = time.Hour
	s.leave(func(r *joinedRun) bool { return time.Since(r.heard) > abandonedAfter })
	s.mu.Lock()
	defer s.mu.Unlock()
	live := slices.DeleteFunc(slices.Clone(s.runs), func(r *joinedRun) bool {
		return r.jobs == nil || time.Since(r.heard) > absentAfter
	})
	s.turn++
	if len(live) > 0 {
		r = live[s.turn%len(live)]
	}
	return r, len(live), s.changed
}

// work plays one game at a time, and asks for a job only when it is free, so no
// game waits behind a busy worker.
func (s *session) work(ctx context.Context) {
	for ctx.Err() == nil {
		r, alive, changed := s.nextRun()
		if r == nil {
			select {
			case <-ctx.Done():
			case <-changed:
			case <-time.After(retryPause):
			}
			continue
		}
		wait := retryPause
		if alive > 1 { // An empty queue must not hold up the others.
			wait /= 5
		}
		msg := s.receive(r.jobs, wait)
		if msg != nil {
			s.handle(ctx, r, msg)
		}
	}
}
