package warm

import (
	"sync"

	"github.com/planetwars/planetwars/tournament/program"
)

// A Key is the same for all of a bot's games, whatever its parameters.
type Key struct {
	Program *program.Program
	Digest  string
}

const (
	// ageFactor is how many times older than at any check a process may get without one.
	ageFactor = 4
	// checkEvery is the most warm games that a bot plays between checks.
	checkEvery = 64
)

// A bot is what a run has learnt of one that may be kept alive. It is safe for concurrent use.
type bot struct {
	firstCheck sync.Once // No warm game counts before it has ended.

	mu        sync.Mutex
	isCold    bool     // It gets a fresh process for each game.
	games     []string // They are the ids of its warm games that count.
	remembers bool     // Those must be withdrawn.

	// These count a check from when it begins, so that games which end meanwhile need none.
	checkedAge    int // It is the greatest so far.
	checkedNewMap bool
	unchecked     int // So many games have followed the last check.

	passedAge int   // It is the greatest at which a check has passed.
	oldest    *game // It is at the greatest age, if that is over passedAge.
}

func (b *bot) isWarm() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return !b.isCold
}

// cool gives the bot a fresh process for each game from now on, and reports whether that is news.
func (b *bot) cool(f finding) (isNews bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	isNews = !b.isCold || f.remembers && !b.remembers
	b.isCold, b.remembers = true, b.remembers || f.remembers
	return isNews
}

// claimCheck reports whether a warm game must pass one before it counts.
func (b *bot) claimCheck(g *game) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	isDue := g.age > ageFactor*b.checkedAge || g.newMap && !b.checkedNewMap || b.unchecked >= checkEvery || g.isAtFault()
	if !isDue || b.isCold {
		return false
	}
	b.checkedAge, b.checkedNewMap, b.unchecked = max(b.checkedAge, g.age), b.checkedNewMap || g.newMap, 0
	return true
}

// count lets a warm game count, unless the bot has been found out in the meantime.
func (b *bot) count(id string, g *game, wasChecked bool) (counts bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.isCold {
		return false
	}
	if wasChecked {
		if b.passedAge = max(b.passedAge, g.age); b.oldest != nil && b.oldest.age <= g.age {
			b.oldest = nil
		}
		return true
	}
	b.games = append(b.games, id)
	b.unchecked++
	if g.age > b.passedAge && (b.oldest == nil || g.age > b.oldest.age) {
		b.oldest = g
	}
	return true
}

// takeOldest returns the game that is owed a check, or nil.
func (b *bot) takeOldest() (g *game) {
	b.mu.Lock()
	defer b.mu.Unlock()
	g, b.oldest = b.oldest, nil
	return g
}

// suspects returns the ids of the games to withdraw.
func (b *bot) suspects() []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !b.remembers {
		return nil
	}
	return b.games
}

// forget is for a bot whose suspect games have been withdrawn.
func (b *bot) forget() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.remembers {
		b.games, b.oldest = nil, nil
	}
}
