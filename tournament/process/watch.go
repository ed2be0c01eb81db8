package process

import (
	"time"

	"github.com/planetwars/planetwars/tournament/internal/proc"
)

// watchInterval spaces out the calls of [Bot.Watch]. A quicker turn has none.
const watchInterval = 100 * time.Millisecond

// A Wait describes a turn that a bot has yet to answer. It is valid only during [Bot.Watch].
type Wait struct {
	PID            int
	Elapsed, Limit time.Duration
	Stdout, Stderr []byte // They are this turn's.

	// These say that a signal has stopped the bot, and that it did so because the bot used
	// the terminal. They are known only on Linux.
	IsStopped, WantsTerminal bool

	bot *Bot
}

// IsWorking reports whether the bot will go on without more input. It is true only on Linux.
func (w Wait) IsWorking() bool { return proc.AnyWorking(w.bot.processes()) }

// watch returns the verdict of [Bot.Watch] on an unfinished call, when one is due.
func (c *Call) watch() error {
	b := c.Bot
	if b.Watch == nil || c.delayed || b.clock.Billed() < c.watched+watchInterval {
		return nil
	}
	c.watched = b.clock.Billed()
	w := Wait{PID: b.PID(), Elapsed: c.watched, Limit: c.Limit, Stdout: b.stdout.reply(), Stderr: b.stderr.tail(), bot: b}
	w.IsStopped, w.WantsTerminal = stopOf(w.PID)
	return b.Watch(w)
}
