package app

import "context"

// Interruptible returns what work does, or at once the context's error when a signal comes.
// The work then runs on until the command exits, so it must need no cleaning up. Unlike
// [DieOnSignals] it leaves signals caught, for a command that will have a bot to stop.
func Interruptible[T any](ctx context.Context, work func() (T, error)) (none T, _ error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}
