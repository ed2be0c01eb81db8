package cluster

import (
	"errors"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/referee"
)

const (
	// dropAfter is how long a worker keeps a bot that no run asks about.
	dropAfter = time.Hour
	// refetchPause follows a transfer that broke off.
	refetchPause = 5 * time.Second
)

// A shelf holds what has come of a worker's fetches.
type shelf struct {
	maxFetches int // at a time
	fetchers   sync.WaitGroup

	mu      sync.Mutex
	places  map[string]*place // by digest
	fetches int               // in progress
	closed  bool
}

// A fetched is a bot that is ready, or why it cannot play on this worker.
type fetched struct {
	player  referee.Player
	release func() error
	refusal error
}

type place struct {
	bot      *fetched // nil until a fetch has been conclusive
	fetching bool
	retryAt  time.Time
	wanted   time.Time // when it was last looked for
}

// newShelf allows at least two fetches, so that one slow build holds up no other bot.
func newShelf(slots int) *shelf {
	return &shelf{maxFetches: max(slots, 2), places: map[string]*place{}}
}

// look returns nil unless a fetch of the bot has been conclusive. It counts as a use.
func (s *shelf) look(digest string) *fetched {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := s.places[digest]
	if p == nil {
		return nil
	}
	p.wanted = time.Now()
	return p.bot
}

// stock calls fetch in the background and then, once the outcome is on the shelf,
// announce. It does nothing if the bot needs no fetch now, or too many are in progress.
func (s *shelf) stock(digest string, fetch func() (_ fetched, conclusive bool), announce func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed || s.fetches >= s.maxFetches {
		return
	}
	if p := s.places[digest]; p != nil && (p.bot != nil || p.fetching || time.Now().Before(p.retryAt)) {
		return
	}
	s.places[digest] = &place{fetching: true}
	s.fetches++
	s.fetchers.Go(func() {
		bot, conclusive := fetch()
		s.endFetch(digest, bot, conclusive)
		announce()
	})
}

func (s *shelf) endFetch(digest string, bot fetched, conclusive bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &place{wanted: time.Now(), retryAt: time.Now().Add(refetchPause)}
	if conclusive {
		p.bot = &bot
	}
	s.places[digest] = p
	s.fetches--
}

func (s *shelf) dropUnused(now time.Time) error {
	return s.drop(func(p *place) bool { return !p.fetching && now.Sub(p.wanted) > dropAfter })
}

// close waits for the fetches in progress, and drops every bot.
func (s *shelf) close() error {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.fetchers.Wait()
	return s.drop(func(*place) bool { return true })
}

// drop releases the bots without the lock, which a roll call needs.
func (s *shelf) drop(matches func(*place) bool) error {
	var errs []error
	for _, bot := range s.remove(matches) {
		errs = append(errs, bot.release())
	}
	return errors.Join(errs...)
}

func (s *shelf) remove(matches func(*place) bool) (ready []*fetched) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for digest, p := range s.places {
		if !matches(p) {
			continue
		}
		delete(s.places, digest)
		if p.bot != nil && p.bot.refusal == nil {
			ready = append(ready, p.bot)
		}
	}
	return ready
}
