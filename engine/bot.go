package engine

import (
	"context"
	"time"
)

// A Bot plays one game.
type Bot interface {
	// Play returns the orders for the next turn. The bot is always [Me].
	//
	// The state is the bot's to read or change until Play returns, and the
	// orders are the caller's until the next call. Play should return promptly
	// once ctx is done. An error forfeits the game.
	Play(ctx context.Context, s *State) ([]Order, error)
}

// BotFunc makes a [Bot] of a function that cannot fail.
type BotFunc func(s *State) []Order

// Play returns f(s).
func (f BotFunc) Play(_ context.Context, s *State) ([]Order, error) { return f(s), nil }

// A Setup is what a bot may know of a game besides its states.
type Setup struct {
	Seed     uint64        // It is the source of any random choices, and each seat has its own.
	Turns    int           // This is the turn limit.
	TurnTime time.Duration // Each turn may take this long, or any time if this is 0.
}
