package process

import (
	"context"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// Many bots log a line just after "go". Nothing orders one pipe against another, so
// that line is sure to be in its own turn only if the bot is left to finish it.

// The bounds on the wait after a reply. It is timed as a turn is, so a busy host does
// not cut it short.
const (
	longestLinger      = 10 * time.Millisecond
	longestFirstLinger = 100 * time.Millisecond // A runtime loads its logging code on first use.
	lingersPerTurn     = 10                     // A bot then gains little by thinking meanwhile.
)

// linger collects what a bot writes on stderr between its reply and its next wait for
// input.
func (c *Call) linger(ctx context.Context) error {
	b := c.Bot
	if c.Err != nil {
		return nil
	}
	if !b.mayLog() {
		if !b.plain || b.stderrBytes > 0 { // A note may have come between the last poll and "go".
			b.pipes.readStderr(b)
		}
		return nil
	}
	b.lingerClock.Start(time.Now(), c.lingerLimit())
	for wait := firstLingerStep(); ctx.Err() == nil && !b.lingerClock.Expired(); wait = min(4*wait, longestLingerStep) {
		before, due := b.stderrBytes, time.Now().Add(wait)
		if err := pump([]*Call{c}, wait); err != nil {
			return err
		}
		if !b.isWorking(b.stderrBytes != before) {
			break
		}
		b.lingerClock.Look(due, time.Now())
	}
	b.pipes.readStderr(b)
	return nil
}

const longestLingerStep = time.Millisecond

// firstLingerStep only lets a bot that shares our processor get back to its input, where
// the system says whether it has. Elsewhere a step of silence is the only sign.
func firstLingerStep() time.Duration {
	if proc.Available {
		return 20 * time.Microsecond
	}
	return longestLingerStep
}

// mayLog is false for a bot that has shown itself to be quiet, but for any greeting in
// its first turn and for notes. Looking at its threads would take longer than a quick bot's turn.
func (b *Bot) mayLog() bool {
	return b.AlwaysLinger || len(b.stderr.text) > 0 || b.lastLogged > 1 || b.calls == b.lastLogged+1 && !b.plain
}

func (c *Call) lingerLimit() time.Duration {
	limit := longestLinger
	if c.Bot.calls == 1 {
		limit = longestFirstLinger
	}
	if c.Limit > 0 {
		limit = min(limit, max(1, c.Limit/lingersPerTurn)) // A limit of 0 would be none.
	}
	return limit
}

// isWorking reports whether any of the bot's threads will go on without more input.
// Where the system does not say, it returns the guess.
func (b *Bot) isWorking(guess bool) bool {
	if !proc.Available {
		return guess
	}
	return proc.AnyWorking(b.processes())
}
