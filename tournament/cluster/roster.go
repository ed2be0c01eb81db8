package cluster

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament"
)

// A roster is the workers that have answered a runner's roll call.
type roster struct {
	sandbox bool // is required

	mu      sync.Mutex
	workers map[string]presence // those heard lately

	// Only a roll call that some worker answers ends a round, so no rounds pass
	// while the server is out or the runner is paused.
	round     int
	answered  bool           // in this round
	lastRound map[string]int // in which each worker was heard
}

func newRoster(sandbox bool) *roster {
	return &roster{sandbox: sandbox, workers: map[string]presence{}, lastRound: map[string]int{}}
}

type presence struct {
	answer
	heard time.Time
}

func (r *roster) hear(a answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.workers[a.Worker] = presence{a, time.Now()}
	r.lastRound[a.Worker] = r.round
	r.answered = true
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

func digestOf(b tournament.Bot) string { return cmp.Or(b.Digest, b.Name) }

// obstacle says why no worker can play two bots, or "" if one can.
func (r *roster) obstacle(bots [2]tournament.Bot) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var someHave [2]bool
	var unfit []string
	for id, w := range r.workers {
		has := [2]bool{slices.Contains(w.Digests, digestOf(bots[0])), slices.Contains(w.Digests, digestOf(bots[1]))}
		switch {
		case time.Since(w.heard) > absentAfter:
			delete(r.workers, id)
		case w.Versions != ourVersions:
			unfit = append(unfit, fmt.Sprintf("a worker has rules version %d and wire version %d, and this run needs %d and %d",
				w.Versions.Rules, w.Versions.Wire, ourVersions.Rules, ourVersions.Wire))
		case r.sandbox && !w.Sandbox:
			unfit = append(unfit, "a worker was started without --sandbox, which this run needs")
		case has[0] && has[1]:
			return ""
		default:
			someHave = [2]bool{someHave[0] || has[0], someHave[1] || has[1]}
		}
	}
	switch {
	case len(r.workers) == 0:
		return "there is no worker; start one with planetwars worker"
	case len(unfit) == len(r.workers):
		return strings.Join(slices.Compact(slices.Sorted(slices.Values(unfit))), "; ")
	}
	for i, b := range bots {
		if !someHave[i] {
			return fmt.Sprintf("no worker has the bot %q (%.40s); give a worker the same name and arguments and an exact copy of the bot's folder, or the same release", b.Name, digestOf(b))
		}
	}
	return fmt.Sprintf("no one worker has both %q and %q", min(bots[0].Name, bots[1].Name), max(bots[0].Name, bots[1].Name))
}
