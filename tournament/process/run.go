package process

import (
	"context"
	"io"
	"time"
)

// Run runs a command that is not a bot, such as a compiler, to its end. The
// command has no input, and like a bot it leaves no process behind, even if this
// one is killed. A failure is an [*ExitError].
//
// If memoryLimit is not 0, it works as [Bot.MemoryLimit] does, and a command that
// passes it ends with [ErrTooLarge].
func Run(ctx context.Context, c Command, memoryLimit int64, stdout, stderr io.Writer) error {
	b, err := newBot(c)
	if err != nil {
		return err
	}
	b.MemoryLimit = memoryLimit
	b.cmd.Stdout, b.cmd.Stderr = stdout, stderr
	b.cmd.WaitDelay = exitGrace // a child that it left may hold its output open
	if err := b.launch(); err != nil {
		return startError(c, err)
	}
	defer b.kill()

	checks := time.NewTicker(checkInterval)
	defer checks.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-checks.C:
			if err := b.sampleLimits(time.Now()); err != nil {
				return err
			}
		case <-b.exited:
			if !b.cmd.ProcessState.Success() {
				return &ExitError{Status: b.cmd.ProcessState.String()}
			}
			return nil
		}
	}
}
