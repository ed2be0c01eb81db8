package cluster

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
)

// forgetAfter is how long a bot stays in the roll call after its last job. To learn
// of it again costs only an early call.
const forgetAfter = time.Minute

// An entrant is a bot as workers are asked for it.
type entrant struct {
	name   string
	digest string
	parcel *program.Parcel // It is nil unless the bot is shared.
}

func entrantOf(b tournament.Bot, share bool) entrant {
	e := entrant{name: b.Name, digest: cmp.Or(b.Digest, b.Name)}
	if share && b.Program != nil {
		e.parcel = b.Program.Parcel()
	}
	return e
}

// A lineup is the bots that a runner's roll call asks about. The zero value is empty.
type lineup struct {
	mu   sync.Mutex
	bots map[string]*listing // They are keyed by digest.
}

type listing struct {
	uses         []entrant // These are by open jobs, and by the run itself.
	lastUse      entrant
	lastUseEnded time.Time

	// twice is for a bot that plays itself, as a worker joins a run only if it has
	// two of the call's bots.
	twice bool
}

// parcel prefers that of an open job, as a twin that has none may have been closed.
func (l *listing) parcel() *program.Parcel {
	if len(l.uses) > 0 {
		return l.uses[0].parcel
	}
	return l.lastUse.parcel
}

// enter lists bots that may meet, until they leave. It reports whether that changes the call.
func (l *lineup) enter(entrants []entrant) (changed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.bots == nil {
		l.bots = map[string]*listing{}
	}
	seen := map[string]bool{}
	for _, e := range entrants {
		bot := l.bots[e.digest]
		if bot == nil {
			bot = &listing{}
			l.bots[e.digest] = bot
			changed = true
		}
		if seen[e.digest] && !bot.twice {
			bot.twice = true
			changed = true
		}
		seen[e.digest] = true
		bot.uses = append(bot.uses, e)
	}
	return changed
}

func (l *lineup) leave(entrants []entrant) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, e := range entrants {
		bot := l.bots[e.digest]
		i := slices.Index(bot.uses, e)
		bot.uses = slices.Delete(bot.uses, i, i+1)
		bot.lastUse = e
		bot.lastUseEnded = time.Now()
	}
}

func (l *lineup) forgetUnused(now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.bots, func(_ string, bot *listing) bool {
		return len(bot.uses) == 0 && now.Sub(bot.lastUseEnded) > forgetAfter
	})
}

// digests returns those for a roll call. The most used come first, and so are fetched first.
func (l *lineup) digests() (unshared, shared []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	byUse := func(a, b string) int { return cmp.Or(len(l.bots[b].uses)-len(l.bots[a].uses), cmp.Compare(a, b)) }
	for _, digest := range slices.SortedFunc(maps.Keys(l.bots), byUse) {
		bot, list := l.bots[digest], &unshared
		if bot.parcel() != nil {
			list = &shared
		}
		*list = append(*list, digest)
		if bot.twice {
			*list = append(*list, digest)
		}
	}
	return unshared, shared
}

// parcel returns nil for a bot that is not listed, or not shared.
func (l *lineup) parcel(digest string) (parcel *program.Parcel, inUse bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	bot := l.bots[digest]
	if bot == nil {
		return nil, false
	}
	return bot.parcel(), len(bot.uses) > 0
}
