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

// A botCache holds what has come of a worker's fetches.
type botCache struct {
	maxFetches int // So many may run at a time.
	fetchers   sync.WaitGroup

	mu      sync.Mutex
	entries map[string]*cacheEntry // They are keyed by digest.
	fetches int                    // So many are in progress.
	closed  bool
}

// A fetchedBot is a bot that is ready, or why it cannot play on this worker.
type fetchedBot struct {
	player  referee.Player
	release func() error
	refusal error
}

type cacheEntry struct {
	bot      *fetchedBot // It is nil until a fetch has been conclusive.
	fetching bool
	retryAt  time.Time
	lastUsed time.Time
}

// newBotCache allows at least two fetches, so that one slow build holds up no other bot.
func newBotCache(slots int) *botCache {
	return &botCache{maxFetches: max(slots, 2), entries: map[string]*cacheEntry{}}
}

// get returns nil unless a fetch of the bot has been conclusive. It counts as a use.
func (c *botCache) get(digest string) *fetchedBot {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := c.entries[digest]
	if p == nil {
		return nil
	}
	p.lastUsed = time.Now()
	return p.bot
}

// fill calls fetch in the background and then, once the outcome is in the cache,
// announce. It does nothing if the bot needs no fetch now, or too many are in progress.
func (c *botCache) fill(digest string, fetch func() (_ fetchedBot, conclusive bool), announce func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.fetches >= c.maxFetches {
		return
	}
	if p := c.entries[digest]; p != nil && (p.bot != nil || p.fetching || time.Now().Before(p.retryAt)) {
		return
	}
	c.entries[digest] = &cacheEntry{fetching: true}
	c.fetches++
	c.fetchers.Go(func() {
		bot, conclusive := fetch()
		c.endFetch(digest, bot, conclusive)
		announce()
	})
}

func (c *botCache) endFetch(digest string, bot fetchedBot, conclusive bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	p := &cacheEntry{lastUsed: time.Now(), retryAt: time.Now().Add(refetchPause)}
	if conclusive {
		p.bot = &bot
	}
	c.entries[digest] = p
	c.fetches--
}

func (c *botCache) dropUnused(now time.Time) error {
	return c.drop(func(p *cacheEntry) bool { return !p.fetching && now.Sub(p.lastUsed) > dropAfter })
}

// close waits for the fetches in progress, and drops every bot.
func (c *botCache) close() error {
	c.mu.Lock()
	c.closed = true
	c.mu.Unlock()
	c.fetchers.Wait()
	return c.drop(func(*cacheEntry) bool { return true })
}

// drop releases the bots without the lock, which a roll call needs.
func (c *botCache) drop(matches func(*cacheEntry) bool) error {
	var errs []error
	for _, bot := range c.remove(matches) {
		errs = append(errs, bot.release())
	}
	return errors.Join(errs...)
}

func (c *botCache) remove(matches func(*cacheEntry) bool) (ready []*fetchedBot) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for digest, p := range c.entries {
		if !matches(p) {
			continue
		}
		delete(c.entries, digest)
		if p.bot != nil && p.bot.refusal == nil {
			ready = append(ready, p.bot)
		}
	}
	return ready
}
