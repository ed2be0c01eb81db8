package replay

import "time"

// A Timing sums up how one player used its clock in a game.
type Timing struct {
	Total   time.Duration
	First   time.Duration // It is the first turn, and any start-up after [Rules.StartUp].
	Slowest time.Duration // It is the slowest of the later turns.
	// Forgiven counts the turns that were late, but within [Rules.TimeMargin].
	Forgiven int
}

// Timing returns what the player in a seat, 0 or 1, was billed.
func (r *Replay) Timing(seat int) (t Timing) {
	for i := range r.Turns {
		think := r.Turns[i].Think[seat]
		t.Total += think
		if i == 0 {
			t.First = think
		} else {
			t.Slowest = max(t.Slowest, think)
		}
		limit := r.Rules.TimeFor(seat, i+1)
		if r.Rules.TimeMargin > 0 && limit > 0 && think > limit && i < r.Result.Turns {
			t.Forgiven++
		}
	}
	return t
}
