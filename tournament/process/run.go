package process

import (
	"context"
	"io"
	"sync/atomic"
	"time"
)

// An allowance is the billed time that some commands have left between them.
type allowance struct {
	nanosecondsLeft atomic.Int64
	cancel          context.CancelCauseFunc
}

type allowanceKey struct{}

// WithBilledTimeout is like [context.WithTimeout], but counts only the time of the
// commands that [Run] runs under it, each billed as a bot's turn is. When they have used
// up the limit, the context ends with the cause [ErrTimeout].
func WithBilledTimeout(ctx context.Context, limit time.Duration) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(ctx)
	a := &allowance{cancel: cancel}
	a.nanosecondsLeft.Store(int64(limit))
	return context.WithValue(ctx, allowanceKey{}, a), func() { cancel(nil) }
}

// Run runs a command that is not a bot, such as a compiler, to its end. The
// command has no input, and like a bot it leaves no process behind, even if this
// one is killed. A failure is an [*ExitError].
//
// If memoryLimit is not 0, it works as [Bot.MemoryLimit] does, and a command that
// passes it ends with [ErrTooLarge]. One that passes a limit set by
// [WithBilledTimeout] ends with [ErrTimeout].
func Run(ctx context.Context, c Command, memoryLimit int64, stdout, stderr io.Writer) error {
	b, err := newBot(c)
	if err != nil {
		return err
	}
	b.MemoryLimit = memoryLimit
	b.cmd.Stdout, b.cmd.Stderr = stdout, stderr
	b.cmd.WaitDelay = exitGrace // A child that it left may hold its output open.
	if err := b.launch(); err != nil {
		return startError(c, err)
	}
	defer b.kill()
	return b.awaitEnd(ctx)
}

// awaitEnd holds a command to its limits until it ends.
func (b *Bot) awaitEnd(ctx context.Context) error {
	allowed, isBilled := ctx.Value(allowanceKey{}).(*allowance)
	if isBilled {
		b.clock.Start(time.Now(), time.Duration(max(1, allowed.nanosecondsLeft.Load()))) // A limit of 0 would be none.
		defer func() { allowed.nanosecondsLeft.Add(-int64(b.clock.Billed())) }()
	}
	for {
		due := time.Now().Add(checkInterval)
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-b.exited:
			if !b.cmd.ProcessState.Success() {
				return &ExitError{Status: b.cmd.ProcessState.String()}
			}
			return nil
		case <-time.After(checkInterval):
		}
		now := time.Now()
		if err := b.sampleLimits(now); err != nil {
			return err
		}
		if !isBilled {
			continue
		}
		if b.clock.Look(due, now); b.clock.Expired() {
			allowed.cancel(ErrTimeout)
			return ErrTimeout
		}
	}
}
