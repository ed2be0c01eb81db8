package trial

import (
	"slices"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Answers are what a bot did in a trial.
type Answers struct {
	orders [][]engine.Order
	OnTime bool          // The first came without the margin.
	Fault  *replay.Fault // It followed them, unless the machine may have caused it.
}

// AnswersIn returns those of a seat in some completed turns, and in the faults that followed.
func AnswersIn(turns []replay.Turn, seat int, faults []replay.Fault) (a Answers) {
	for _, turn := range turns {
		a.orders = append(a.orders, turn.Orders[seat])
	}
	a.setFault(faults, seat)
	return a
}

func (a *Answers) setFault(faults []replay.Fault, seat int) {
	for _, f := range faults {
		restsOnMachine := f.Doubtful || f.Kind == replay.MemoryLimit || f.Kind == replay.Timeout && f.Turn > 1
		if int(f.Player) == seat+1 && !restsOnMachine {
			a.Fault = &f
		}
	}
}

// Departure returns the first turn on which two sets of answers differ, or 0.
func (a Answers) Departure(b Answers) (turn int) {
	both := min(len(a.orders), len(b.orders))
	for i := range both {
		if !slices.Equal(a.orders[i], b.orders[i]) {
			return i + 1
		}
	}
	if len(a.orders) < len(b.orders) && a.Fault != nil || len(b.orders) < len(a.orders) && b.Fault != nil {
		return both + 1
	}
	return 0
}

// Always reports whether something holds too often to be chance. It goes on for over a second,
// since a bot may take its seed from the time of day.
func Always(holds func() (bool, error)) (bool, error) {
	const times, pause = 4, 350 * time.Millisecond
	for i := range times {
		if i > 0 {
			time.Sleep(pause)
		}
		if held, err := holds(); !held || err != nil {
			return false, err
		}
	}
	return true, nil
}
