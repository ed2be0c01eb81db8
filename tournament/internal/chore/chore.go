// Package chore lets long work other than play be watched and stopped.
package chore

import "context"

// progress is the shape of the type that the public packages report.
type progress = struct {
	What string
	Done int
}

// A Pacer is handed to long work.
type Pacer struct {
	ctx    context.Context
	report func(progress)
}

// NewPacer returns a pacer that stops work once ctx is done, and now and then tells
// onChore, if that is not nil, how far it has got.
func NewPacer[C ~progress](ctx context.Context, onChore func(C)) Pacer {
	return Pacer{ctx, func(p progress) {
		if onChore != nil {
			onChore(C(p))
		}
	}}
}

// Err is not nil once the work must end.
func (p Pacer) Err() error { return p.ctx.Err() }

// Begin returns a function to call for each item of a chore. Once that returns an
// error, the chore must end.
func (p Pacer) Begin(what string) (step func() error) {
	const reportEvery = 256
	chore := progress{What: what}
	return func() error {
		chore.Done++
		if chore.Done%reportEvery == 0 {
			p.report(chore)
		}
		return p.Err()
	}
}
