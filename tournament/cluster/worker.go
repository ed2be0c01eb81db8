package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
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
	changed chan struct{} // closed, and replaced, when a run is joined
}

type joinedRun struct {
	queue  queue
	jobs   jetstream.Consumer
	heard  time.Time
	ctx    context.Context // ends with the run, not with the worker
	cancel context.CancelFunc
}

// Run works until ctx is done, then hands its unfinished games back and returns nil.
func (w Worker) Run(ctx context.Context, server Server) error {
	host, _ := os.Hostname()
	s := &shift{Worker: w, name: cmp.Or(host, "worker") + "/" + rand.Text()[:6], changed: make(chan struct{})}
	var err error
	if s.link, err = server.connect(ctx, "planetwars worker "+s.name, w.Notify); err != nil {
		return err
	}
	defer s.conn.Close()
	working, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	s.conn.SetClosedHandler(func(conn *nats.Conn) {
		stop(errors.Join(errors.New("the NATS server closed the connection for good"), conn.LastError()))
	})
	if _, err := s.conn.Subscribe(rollCallSubject, func(msg *nats.Msg) { s.answerRollCall(working, msg) }); err != nil {
		return err
	}
	s.say("Worker %s is ready on %s.", s.name, server)

	var slots sync.WaitGroup
	for range max(w.Jobs, 1) {
		slots.Go(func() { s.work(working) })
	}
	if slots.Wait(); ctx.Err() == nil {
		return context.Cause(working)
	}
	_ = s.conn.FlushTimeout(time.Second) // for the last acknowledgements
	return nil
}

func (s *shift) answerRollCall(ctx context.Context, msg *nats.Msg) {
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
	if fit && !s.join(ctx, call.Run) {
		return
	}
	reply, _ := json.Marshal(a) // it holds only strings and numbers
	_ = msg.Respond(reply)      // there is another call in a second
}

// join notes that a run is alive, and reports whether we can take its jobs.
func (s *shift) join(ctx context.Context, q queue) bool {
	s.mu.Lock()
	i := slices.IndexFunc(s.runs, func(r *joinedRun) bool { return r.queue == q })
	if i >= 0 {
		s.runs[i].heard = time.Now()
	}
	s.mu.Unlock()
	if i >= 0 {
		return true
	}
	consumer, err := s.js.Consumer(ctx, string(q), jobs)
	if err != nil {
		return false
	}
	s.say("Joining the run %s.", q)
	r := &joinedRun{queue: q, jobs: consumer, heard: time.Now()}
	r.ctx, r.cancel = context.WithCancel(context.WithoutCancel(ctx))
	s.mu.Lock()
	defer s.mu.Unlock()
	close(s.changed)
	s.runs, s.changed = append(s.runs, r), make(chan struct{})
	return true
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
	live := slices.DeleteFunc(slices.Clone(s.runs), func(r *joinedRun) bool { return time.Since(r.heard) > absentAfter })
	if s.turn++; len(live) > 0 {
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
		wait := 2 * retryPause
		if alive > 1 { // an empty queue must not hold up the others
			wait /= 10
		}
		// The request is not cancelled, or a job sent to it would be stranded.
		if msg, err := r.jobs.Next(jetstream.FetchMaxWait(wait)); err == nil {
			s.handle(ctx, r, msg)
		} else {
			pauseUnlessTimeout(ctx, err)
		}
	}
}
