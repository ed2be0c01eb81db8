// Package champion is the strongest bundled bot.
//
// It has two parts, each a package under internal:
//
//   - The planner finds a good plan in a position. It prices each planet as the
//     known fleets leave it, and as if both sides threw everything at it.
//   - The lookahead plays the planner's best plans and some all-out attacks out
//     against guesses at the enemy, for as long as the effort allows, and picks
//     the one that the network rates best.
//
// The starters that "planetwars new" writes are a gentler place to begin a bot.
package champion

import (
	"context"
	"time"

	"github.com/planetwars/planetwars/bots/champion/internal/lookahead"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// DefaultEffort is the effort at which the bot is measured.
const DefaultEffort = 100

// New returns a champion for one game. Its thinking grows with the effort, which
// is at least 1. The same effort gives the same moves on any machine that is
// fast enough to finish in 60% of the setup's turn time.
func New(setup engine.Setup, effort int) engine.Bot {
	o := DefaultOptions()
	o.Effort = max(effort, 1)
	return o.newBot(setup)
}

type bot struct {
	turnTime time.Duration
	search   *lookahead.Search
}

func (b *bot) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	thinking, cancel := b.guard(ctx)
	defer cancel()
	return b.search.Choose(thinking, s), ctx.Err()
}

// Explain is like Play, and also gives the candidates and how each fared.
func (b *bot) Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error) {
	thinking, cancel := b.guard(ctx)
	defer cancel()
	orders, notes := b.search.Explain(thinking, s)
	return orders, notes, ctx.Err()
}

// guard only prevents a forfeit on a slow host or a huge map.
func (b *bot) guard(ctx context.Context) (context.Context, context.CancelFunc) {
	if b.turnTime == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, b.turnTime*6/10)
}
