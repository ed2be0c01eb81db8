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

// A roster is the workers that have lately answered a runner's roll call.
type roster struct {
	sandbox bool // is required

	mu      sync.Mutex
	workers map[string]presence
}

type presence struct {
	answer
	heard time.Time
}

func (r *roster) hear(a answer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.workers[a.Worker] = presence{a, time.Now()}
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
