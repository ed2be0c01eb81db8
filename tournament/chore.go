package tournament

import "context"

// A Chore is how far some long work other than play has got.
type Chore struct {
	What string // such as "reading games"
	Done int    // so many of them
}

// A pacer lets long work be watched and stopped.
type pacer struct {
	ctx     context.Context
	onChore func(Chore) // may be nil
}

// begin returns a function to call for each item of a chore. Once that returns an
// error, the chore must end.
func (p pacer) begin(what string) (step func() error) {
	const reportEvery = 256
	chore := Chore{What: what}
	return func() error {
		chore.Done++
		if p.onChore != nil && chore.Done%reportEvery == 0 {
			p.onChore(chore)
		}
		return p.ctx.Err()
	}
}
