package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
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

	Jobs    int          // games at a time; 0 means one
	Sandbox bool         // the bots that Find returns are sandboxed
	Notify  func(string) // if not nil, told of runs, failures and outages, from any goroutine
}

// A shift is a worker at work.
type shift struct {
	Worker
	*link
	name string

	mu      sync.Mutex
	runs    []*joinedRun
	turn    int           // for sharing the worker among the runs
	changed chan struct{} // closed, and replaced, when a run's jobs can be taken
}

type joinedRun struct {
	queue  queue
	room   int64
	ctx    context.Context // ends with the run or the link, so it outlasts an interrupt
	cancel context.CancelFunc

	// These are guarded by the shift's mutex.
	jobs  jetstream.Consumer // nil until it is found
	heard time.Time
}

// Run works until ctx is done, then hands its unfinished games back and returns
// nil, within about a second even if the server is away. It waits out any
// outage, but returns an error if the server shuts it out.
func (w Worker) Run(ctx context.Context, server Server) error {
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

	s := &shift{Worker: w, link: l, name: name, changed: make(chan struct{})}
	if _, err := s.conn.Subscribe(rollCallSubject, s.answerRollCall); err != nil {
		return err
	}
	s.say("Worker %s is ready on %s.", s.name, server)
	var slots sync.WaitGroup
	for range max(w.Jobs, 1) {
		slots.Go(func() { s.work(working) })
	}
	slots.Wait()
	if ctx.Err() == nil {
		return context.Cause(working)
	}
	parting, cancel := context.WithTimeout(l.life, partingTime)
	defer cancel()
	_ = s.conn.FlushWithContext(parting) // for the last acknowledgements
	return nil
}

func (s *shift) answerRollCall(msg *nats.Msg) {
	var call rollCall
	_ = json.Unmarshal(msg.Data, &call) // a call that we cannot read still learns our versions
	if call.Over {
		s.leave(func(r *joinedRun) bool { return r.queue == call.Run })
		return
	}
	a := answer{Versions: ourVersions, Worker: s.name, Sandbox: s.Sandbox}
	for _, digest := range call.Digests {
		if _, found := s.Find(digest); found {
			a.Digests = append(a.Digests, digest)
		}
	}
	fit := call.Versions == ourVersions && (s.Sandbox || !call.Sandbox) && len(a.Digests) >= 2
	if fit {
		s.join(call)
	}
	reply, _ := json.Marshal(a) // it holds only strings and numbers
	_ = msg.Respond(reply)      // there is another call in a second
}

// join notes that a run is alive. It does not wait for the server, so that a run
// in trouble cannot keep the worker from answering the others.
func (s *shift) join(call rollCall) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.runs, func(r *joinedRun) bool { return r.queue == call.Run }); i >= 0 {
		s.runs[i].heard = time.Now()
		return
	}
	s.say("Joining the run %s.", call.Run)
	r := &joinedRun{queue: call.Run, room: call.Room, heard: time.Now()}
	r.ctx, r.cancel = context.WithCancel(s.life)
	s.runs = append(s.runs, r)
	go s.findJobs(r)
}

// findJobs opens a run to the worker's slots, or leaves it until its next roll call.
func (s *shift) findJobs(r *joinedRun) {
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
func (s *shift) whileHeard(ctx context.Context, r *joinedRun) (context.Context, context.CancelFunc) {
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

func (s *shift) isAlive(r *joinedRun) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(r.heard) <= absentAfter
}

func (s *shift) leave(ended func(*joinedRun) bool) {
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
func (s *shift) nextRun() (r *joinedRun, alive int, changed <-chan struct{}) {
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
func (s *shift) work(ctx context.Context) {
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
		if alive > 1 { // an empty queue must not hold up the others
			wait /= 5
		}
		msg := s.receive(r.jobs, wait)
		if msg != nil {
			s.handle(ctx, r, msg)
		}
	}
}
