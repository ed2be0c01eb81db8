package referee

import (
	"errors"
	"fmt"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The bounds on a player's fleets, without which it could exhaust the referee's
// memory or bury its rival in input.
const (
	maxFleetsInFlight = 50_000
	maxFleetsInGame   = 2_000_000
)

// A side is one player of a match, with its record so far.
type side struct {
	seat
	player engine.Player
	rules  replay.Rules

	startingFleets int // These are the map's, and are not held against it.
	launched       int
	warnings       int
	stderr, stray  transcript
	notes          notebook
}

func (s *side) index() int { return int(s.player) - 1 }

// timeLimit returns what the rules allow for the turn after state, without the margin.
func (s *side) timeLimit(state *engine.State) time.Duration {
	return s.rules.TimeFor(s.index(), state.Turn+1)
}

// judge rules on the side's answer and enters it in turn. Unless it returns a fault,
// the orders there are legal and normalized.
func (s *side) judge(state *engine.State, turn *replay.Turn) *replay.Fault {
	a := s.answer()
	s.warnings += a.ignoredLines
	s.stderr.write(a.stderr)
	s.stray.write(a.stray)
	i := s.index()
	turn.Think[i], turn.Stderr[i], turn.Stdout[i] = a.billed, s.stderr.endTurn(), s.stray.endTurn()
	turn.Notes[i] = s.notes.record(state.Turn+1, a.notes, a.droppedNotes)
	turn.Doubtful = turn.Doubtful || a.maybeLate

	fault := a.fault
	if fault == nil {
		fault = s.checkOrders(state, a.orders)
	}
	if fault == nil {
		turn.Orders[i] = engine.Normalize(a.orders)
		fault = s.countFleets(state, len(turn.Orders[i]))
	}
	if fault != nil {
		s.complete(fault, state)
	}
	return fault
}

func (s *side) complete(f *replay.Fault, state *engine.State) {
	f.Player, f.Turn = s.player, state.Turn+1
	f.Stderr, f.Stdout = s.stderr.tail(), s.stray.tail()
	if f.Kind != replay.Timeout {
		return
	}
	progress := f.Detail
	f.Detail = fmt.Sprintf("no reply within %v", s.timeLimit(state))
	if progress != "" {
		f.Detail += ": " + progress
	}
}

func (s *side) checkOrders(state *engine.State, orders []engine.Order) *replay.Fault {
	illegal := func(o engine.Order, rule string) *replay.Fault {
		return &replay.Fault{Kind: replay.IllegalOrder, Detail: fmt.Sprintf("order %q: %s", o, rule)}
	}
	if err := state.CheckOrders(s.player, orders); err != nil {
		broken, _ := errors.AsType[*engine.OrderError](err)
		return illegal(broken.Order, broken.Rule)
	}
	for _, o := range orders {
		if s.rules.Strict && o.Source == o.Destination {
			return illegal(o, "the source and destination are the same planet")
		}
		if o.Idle() {
			s.warnings++
		}
	}
	return nil
}

func (s *side) countFleets(state *engine.State, launching int) *replay.Fault {
	s.launched += launching
	switch {
	case s.launched > maxFleetsInGame:
		return &replay.Fault{Kind: replay.BadOutput, Detail: fmt.Sprintf("it launched more than the limit of %d fleets in a game", maxFleetsInGame)}
	case s.launched > maxFleetsInFlight && fleetsOf(s.player, state)+launching > maxFleetsInFlight+s.startingFleets:
		return &replay.Fault{Kind: replay.BadOutput, Detail: fmt.Sprintf("it would have more than the limit of %d fleets in flight", maxFleetsInFlight)}
	}
	return nil
}

func fleetsOf(player engine.Player, state *engine.State) (fleets int) {
	for i := range state.Fleets {
		if state.Fleets[i].Owner == player {
			fleets++
		}
	}
	return fleets
}
