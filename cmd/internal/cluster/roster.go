package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"
)

// A roster is the workers that have answered a runner's roll call.
type roster struct {
	needsSandbox bool
	share        bool // The run hands out its bots.

	mu      sync.Mutex
	workers map[string]presence // These have been heard lately.
	changed chan struct{}       // It is closed, and replaced, when a worker comes or its bots change.

	// Only a roll call that some worker answers ends a round, so no rounds pass
	// while the server is out or the runner is paused.
	round     int
	answered  bool           // Some worker has answered in this round.
	lastRound map[string]int // Each worker was last heard in this round.
}

func newRoster(run Run) *roster {
	return &roster{
		needsSandbox: run.Sandbox, share: run.Share,
		workers: map[string]presence{}, changed: make(chan struct{}), lastRound: map[string]int{},
	}
}

// A presence is a worker's latest answer. Its maps never change.
type presence struct {
	answer
	has   map[string]bool // These are the answer's digests.
	heard time.Time
}

func (r *roster) hear(a answer) {
	has := make(map[string]bool, len(a.Digests))
	for _, digest := range a.Digests {
		has[digest] = true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if !maps.Equal(r.workers[a.Worker].has, has) {
		close(r.changed)
		r.changed = make(chan struct{})
	}
	r.workers[a.Worker] = presence{a, has, time.Now()}
	r.lastRound[a.Worker] = r.round
	r.answered = true
}

// nextChange returns a channel that is closed when an obstacle may have gone.
func (r *roster) nextChange() <-chan struct{} {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.changed
}

// hearOf notes a sign of life other than an answer.
func (r *roster) hearOf(worker string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastRound[worker] = r.round
}

// endCall is called after each roll call.
func (r *roster) endCall() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.answered {
		r.round++
	}
	r.answered = false
}

// countGone returns how many of the workers have stayed silent while others answered.
func (r *roster) countGone(workers []string) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	gone := 0
	for _, worker := range workers {
		if r.round-r.lastRound[worker] >= absentCalls {
			gone++
		}
	}
	return gone
}

// present returns the workers that may play for the run, and what is wrong with the
// others, both in order.
func (r *roster) present() (fit []presence, flaws []string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for id, w := range r.workers {
		switch {
		case time.Since(w.heard) > absentAfter:
			delete(r.workers, id)
		case w.Versions != ourVersions:
			flaws = append(flaws, fmt.Sprintf("a worker has rules version %d and wire version %d, and this run needs %d and %d",
				w.Versions.Rules, w.Versions.Wire, ourVersions.Rules, ourVersions.Wire))
		case r.needsSandbox && !w.Sandbox:
			flaws = append(flaws, "a worker was started without --sandbox, which this run needs")
		default:
			fit = append(fit, w)
		}
	}
	slices.SortFunc(fit, func(a, b presence) int { return cmp.Compare(a.Worker, b.Worker) })
	slices.Sort(flaws)
	return fit, slices.Compact(flaws)
}

func (r *roster) slots() (total int) {
	const mostPerWorker = 1 << 16 // No answer can then overflow the sum.
	fit, _ := r.present()
	for _, w := range fit {
		total += min(max(w.Slots, 1), mostPerWorker)
	}
	return total
}
