package process

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
)

// The ways in which a call fails, besides an [*ExitError].
var (
	ErrTimeout  = errors.New(`no "go" in time`)
	ErrUnread   = fmt.Errorf("%w: it did not read its input", ErrTimeout)
	ErrTooLong  = errors.New("the reply is over the limit of 1 MiB a turn")
	ErrTooLarge = errors.New("over the memory limit")
)

// An ExitError reports a bot that ended, or closed its output, before replying.
type ExitError struct {
	Status string // It is like "exit status 1" or "signal: killed", or empty if the bot still runs.
}

func (e *ExitError) Error() string {
	if e.Status == "" {
		return "it closed its standard output"
	}
	return "it ended with " + e.Status
}

// IsClean reports whether the bot ended with status 0.
func (e *ExitError) IsClean() bool { return e.Status == "exit status 0" }

// A Call is one turn of one bot. The caller sets the first five fields and
// [Exchange] the rest, whose bytes are valid until the bot's next call.
type Call struct {
	Bot   *Bot
	Input []byte
	Limit time.Duration // It limits Elapsed, unless it is 0.
	Last  bool          // The bot's input ends after this.
	Delay time.Duration // It comes before Input is sent, and is measured as Elapsed is, but is no part of it.

	Output []byte // It is the reply up to and with its "go", or all that came before Err.
	Stderr []byte // It is the end of what the bot wrote there during the call, and just after its reply, less Notes.
	Err    error  // It is the bot's fault, if any.

	Notes        []byte // These are the lines of stderr that began with [note.Prefix], less that.
	DroppedNotes int    // So many others were over [Bot.NoteLimit].

	// Elapsed is the time that the bot is billed for. That leaves out any pause of
	// this process and, on Linux, the time for which the host had no processor for it.
	Elapsed time.Duration
	// Doubtful is set if the host may have decided the call: for a timeout while it was
	// busy, a kill when it was out of memory, or a reply that came during a pause of
	// this process and may have been late.
	Doubtful bool
	Times    *replay.Times // It is nil but for a timeout.

	delayed bool          // Input is not yet due.
	watched time.Duration // This was the bill at the last [Bot.Watch].
	unsent  []byte
	done    bool
}

const (
	// checkInterval bounds the delay in noticing what no pipe announces:
	// cancellation, memory use, and an exit while a grandchild holds the pipes.
	checkInterval = 20 * time.Millisecond
	// exitGrace is how long a bot that closed its output has to finish exiting.
	exitGrace = time.Second
)

// exchanges counts those in progress.
var exchanges atomic.Int64

// Exchange sends each of one or two bots its input and waits for all the
// replies, so that the bots think at the same time. A bot's fault goes in its
// call and does not disturb the other. An error means that ctx is done or the
// system failed, and that the bots can only be stopped.
func Exchange(ctx context.Context, calls ...*Call) error {
	if len(calls) > maxCalls {
		return fmt.Errorf("process: %d calls in one exchange", len(calls))
	}
	for _, c := range calls {
		if c.Bot.pipes == nil {
			return errors.New("process: the bot has been stopped")
		}
	}
	exchanges.Add(1)
	defer exchanges.Add(-1)
	if err := awaitReplies(ctx, calls); err != nil {
		return err
	}
	for _, c := range calls {
		if err := c.linger(ctx); err != nil {
			return err
		}
		c.end(ctx)
	}
	return ctx.Err()
}

// awaitReplies runs the calls until each has a reply or a fault.
func awaitReplies(ctx context.Context, calls []*Call) error {
	now := time.Now()
	for _, c := range calls {
		c.begin()
	}
	defer func() {
		for _, c := range calls {
			c.Bot.setSuspended(false)
		}
	}()
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		wait, waiting := nextWait(calls)
		if !waiting {
			return nil
		}
		// These facts are read before the pipes, so that a reply that came first
		// is always seen, however long this process was kept from running.
		var exited, late [maxCalls]bool
		for i, c := range calls {
			exited[i], late[i] = c.Bot.hasExited(), c.Bot.clock.Expired()
			if c.Bot.outputInTransit() {
				exited[i], late[i] = false, false
			}
		}
		if err := pump(calls, wait); err != nil {
			return err
		}
		due := now.Add(wait)
		now = time.Now()
		for i, c := range calls {
			if !c.done {
				c.Bot.clock.Look(due, now)
				c.settle(now, exited[i], late[i])
			}
		}
		if len(calls) == maxCalls {
			calls[0].giveWayTo(calls[1])
			calls[1].giveWayTo(calls[0])
		}
	}
}

const maxCalls = 2

func (c *Call) begin() {
	if c.Bot.calls++; c.Bot.calls > 1 { // A first turn has all since the bot was told of its game.
		c.Bot.stderr.reset()
	}
	c.Bot.stdout.nextTurn()
	c.Output, c.Stderr, c.Err = nil, nil, nil
	c.Doubtful, c.Times, c.done = false, nil, false
	if c.Delay == 0 {
		c.send()
		return
	}
	c.delayed = true
	c.unsent = nil
	c.Bot.clock.Start(time.Now(), c.Delay)
}

// send starts the bot's turn.
func (c *Call) send() {
	c.delayed, c.watched = false, 0
	c.unsent = c.Input
	c.Bot.clock.Start(time.Now(), c.Limit)
	c.Bot.pipes.write(c)
}

// nextWait returns how long the pipes may be watched before some call needs
// attention, and whether any is unfinished.
func nextWait(calls []*Call) (wait time.Duration, waiting bool) {
	wait = checkInterval
	for _, c := range calls {
		switch {
		case c.done:
			continue
		case c.answered() || c.Bot.stdoutClosed && !c.Bot.stdout.complete():
			wait = 0
		default:
			wait = min(wait, c.Bot.clock.Wait())
		}
		waiting = true
	}
	return wait, waiting
}

func (c *Call) answered() bool { return c.Bot.stdout.complete() && !c.delayed && len(c.unsent) == 0 }

// wantsOutput reports whether to read the bot's stdout. What follows "go" stays
// in the pipe until the next turn.
func (c *Call) wantsOutput() bool {
	return !c.done && !c.Bot.stdoutClosed && !c.Bot.stdout.complete() && !c.Bot.stdout.tooLong()
}

// giveWayTo suspends a bot that has had its turn for as long as its rival is short
// of a processor, so that it cannot win by keeping the machine busy.
func (c *Call) giveWayTo(rival *Call) {
	c.Bot.setSuspended(c.done && !rival.done && rival.Bot.clock.Starved())
}

// settle finishes the call if it can. The bot had exited, or was late, before its
// pipes were last emptied.
func (c *Call) settle(now time.Time, exited, late bool) {
	b := c.Bot
	excess := b.sampleLimits(now)
	switch {
	case b.stdout.tooLong():
		c.Err = ErrTooLong
	case excess != nil:
		c.Err = excess
	case c.answered():
	case exited || b.stdoutClosed && !b.stdout.complete():
		c.Err = &ExitError{}
	case late && c.delayed:
		c.send()
		return
	case late && len(c.unsent) > 0:
		c.Err = ErrUnread
	case late:
		c.Err = ErrTimeout
	default:
		if c.Err = c.watch(); c.Err == nil {
			return
		}
	}
	c.done = true
	if c.Err == nil {
		c.Elapsed, c.Doubtful = b.clock.Accept()
		return
	}
	c.Elapsed = b.clock.Stop()
	if errors.Is(c.Err, ErrTimeout) {
		c.Doubtful, c.Times = b.clock.Doubtful(), b.clock.Times()
	}
}

// end publishes what the bot wrote, after collecting a crashed bot's last words
// and exit status.
func (c *Call) end(ctx context.Context) {
	b := c.Bot
	if exit, crashed := c.Err.(*ExitError); crashed { //nolint:errorlint // settle never wraps it
		for deadline := time.Now().Add(exitGrace); ctx.Err() == nil && time.Now().Before(deadline); {
			exited := b.hasExited()
			if err := pump([]*Call{c}, time.Millisecond); err != nil || exited {
				break
			}
		}
		if b.hasExited() {
			exit.Status = b.cmd.ProcessState.String()
			c.Doubtful = b.killedForMemory()
		}
	}
	if c.Err != nil {
		b.pipes.readStderr(b)
	}
	b.stderr.endTurn()
	if len(b.stderr.text) > 0 {
		b.lastLogged = b.calls
	}
	c.Output, c.Stderr = b.stdout.reply(), b.stderr.tail()
	c.Notes, c.DroppedNotes = b.stderr.notes, b.stderr.dropped
}
