// Package monitor lets long work other than play be watched and stopped.
package monitor

import "context"

// A Monitor is handed to long work.
type Monitor struct {
	ctx    context.Context
	onStep func(task string, done int)
}

// New returns a monitor that stops work once ctx is done, and now and then tells onStep, if
// that is not nil, how far a task has got.
func New(ctx context.Context, onStep func(task string, done int)) Monitor {
	return Monitor{ctx, onStep}
}

// Err is not nil once the work must end.
func (m Monitor) Err() error { return m.ctx.Err() }

// Begin returns a function to call for each item of a task, such as "reading games". Once
// that returns an error, the task must end.
func (m Monitor) Begin(task string) (step func() error) {
	const reportEvery = 256
	done := 0
	return func() error {
		if done++; done%reportEvery == 0 && m.onStep != nil {
			m.onStep(task, done)
		}
		return m.Err()
	}
}
