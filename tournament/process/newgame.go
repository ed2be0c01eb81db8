package process

import (
	"context"
	"time"

	"github.com/planetwars/planetwars/engine/protocol"
)

// Rest is for a bot that is kept between games. On Linux it cannot run until [Bot.NewGame].
func (b *Bot) Rest() { b.setSuspended(!b.plain) }

// NewGame asks a bot that has played a game to start over with some environment variables,
// and waits up to a limit for it to agree. After an error it can only be stopped.
func (b *Bot) NewGame(ctx context.Context, variables []string, limit time.Duration) error {
	b.setSuspended(false)
	b.pipes.readStderr(b) // That belongs to the last game, and the call drops it.
	b.stdout.awaitsReady = true
	call := &Call{Bot: b, Input: protocol.NewGame(variables), Limit: limit}
	if err := awaitReplies(ctx, []*Call{call}); err != nil {
		return err
	}
	if call.Err != nil {
		call.end(ctx)
		return call.Err
	}
	b.stdout.awaitsReady = false
	b.calls, b.lastLogged = 0, 0
	return nil
}
