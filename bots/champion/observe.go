package champion

import (
	"context"

	"github.com/planetwars/planetwars/engine"
)

// An Observer is a bot that can be taken quickly through turns whose orders are already settled.
// Every champion is one.
type Observer interface {
	// Observe has the same effect on the bot's later moves as Play.
	Observe(ctx context.Context, s *engine.State)
}

func (b *bot) Observe(ctx context.Context, s *engine.State) { b.search.Observe(ctx, s) }
