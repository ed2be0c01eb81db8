package process

import (
	"context"
	"time"
)

// Many bots log a line just after "go". Nothing orders one pipe against another, so
// that line is sure to be in its own turn only if the bot is left to finish it.

// The bounds on the wait after a reply. It is timed as a turn is, so a busy host does
// not cut it short.
const (
	longestLinger      = 10 * time.Millisecond
	longestFirstLinger = 100 * time.Millisecond // a runtime loads its logging code on first use
	lingersPerTurn     = 10                     // so that a bot gains little by thinking meanwhile
)

// linger collects what a bot writes on stderr between its reply and its next wait for
// input.
func (c *Call) linger(ctx context.Context) error {
	b := c.Bot
	if c.Err != nil || !b.mayLog() {
		return nil
	}
	const interval = time.Millisecond
	b.lingerClock.Start(time.Now(), c.lingerLimit())
	for writing := true; ctx.Err() == nil && !b.lingerClock.Expired() && b.isWorking(writing); {
		before, due := len(b.stderr), time.Now().Add(interval)
		if err := pump([]*Call{c}, interval); err != nil {
			return err
		}
		writing = len(b.stderr) != before
		b.lingerClock.Look(due, time.Now())
	}
	b.pipes.readStderr(b)
	return nil
}

// mayLog is false for a bot that has shown itself to be quiet, but for any greeting in
// its first turn. Looking at its threads would take longer than a quick bot's turn.
func (b *Bot) mayLog() bool {
	return len(b.stderr) > 0 || b.lastLogged > 1 || b.calls == b.lastLogged+1
}

func (c *Call) lingerLimit() time.Duration {
	limit := longestLinger
	if c.Bot.calls == 1 {
		limit = longestFirstLinger
	}
	if c.Limit > 0 {
		limit = min(limit, max(1, c.Limit/lingersPerTurn)) // 0 would be no limit
	}
	return limit
}

// isWorking reports whether any of the bot's threads will go on without more input.
// Where the system does not say, it returns the guess.
func (b *Bot) isWorking(guess bool) bool {
	threads := b.readUsage().Threads
	for _, t := range threads {
		if t.Runnable || t.OnDisk || t.Sleeper != 0 {
			return true
		}
	}
	return len(threads) == 0 && guess
}
