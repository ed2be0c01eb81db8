package replay

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/planetwars/planetwars/engine"
)

// Rules are the settings of a game, other than its map and seed.
type Rules struct {
	Turns         int           `json:"turns"`
	TurnTime      time.Duration `json:"turn_time_ns"`       // There is no limit if it is 0.
	FirstTurnTime time.Duration `json:"first_turn_time_ns"` // It includes start-up. There is no limit if it is 0.
	TimeMargin    time.Duration `json:"time_margin_ns"`     // So much lateness is forgiven, and bots are not told of it.
	Strict        bool          `json:"strict"`             // Stray lines and orders to their own source forfeit; see StartUp.
	Memory        int64         `json:"memory_bytes"`       // It limits a subprocess and its children, unless it is 0.

	// Odds, where not 0, replaces TurnTime for the player in that seat.
	Odds [2]time.Duration `json:"odds_ns,omitzero"`
}

// TimeFor returns the time that a seat, 0 or 1, has for a turn, counted from 1. It
// leaves out the margin and [Rules.StartUp], and 0 means no limit.
func (r Rules) TimeFor(seat, turn int) time.Duration {
	later := cmp.Or(r.Odds[seat], r.TurnTime)
	switch {
	case turn > 1:
		return later
	case r.FirstTurnTime == 0:
		return 0
	}
	first := max(r.FirstTurnTime, r.Odds[seat])
	least := min(first, cmp.Or(later, first)) // Start-up takes nothing from an ordinary turn.
	return max(first-r.StartUp(), least)
}

// StartUp returns how long a subprocess runs before it is sent the first state: the two
// seconds of the contest's specification, if the rules are strict and that turn is timed.
func (r Rules) StartUp() time.Duration {
	if !r.Strict || r.FirstTurnTime == 0 {
		return 0
	}
	return 2 * time.Second
}

// From returns the rules of a game from a position. If that has an [engine.Origin], the
// turns that it has left replace r.Turns.
func (r Rules) From(start *engine.State) Rules {
	if !start.Origin.IsZero() {
		r.Turns = start.Origin.TurnsLeft()
	}
	return r
}

// DefaultRules returns the contest's rules: 200 turns of one second, and three
// for the first.
func DefaultRules() Rules {
	return Rules{Turns: engine.DefaultTurns, TurnTime: time.Second, FirstTurnTime: 3 * time.Second}
}

// DefaultFirstTurnTime returns the time for a first turn that goes with a turn time. It is never
// stricter than the other turns.
func DefaultFirstTurnTime(turnTime time.Duration) time.Duration {
	if turnTime == 0 {
		return 0
	}
	return max(turnTime, DefaultRules().FirstTurnTime)
}

// Check reports the first setting that is out of range.
func (r Rules) Check() error {
	const maxTime = 1000 * time.Hour
	switch {
	case r.Turns < 1 || r.Turns > engine.MaxTurns:
		return fmt.Errorf("the number of turns must be within the limit of 1 to %d, not %d", engine.MaxTurns, r.Turns)
	case min(r.TurnTime, r.FirstTurnTime, r.TimeMargin, r.Odds[0], r.Odds[1]) < 0:
		return errors.New("a time limit cannot be negative")
	case max(r.TurnTime, r.FirstTurnTime, r.TimeMargin, r.Odds[0], r.Odds[1]) > maxTime:
		return errors.New("a time limit cannot be over 1000 hours; 0 means none")
	case r.Memory < 0:
		return errors.New("the memory limit cannot be negative")
	}
	return nil
}

// A Result is how a game ended. In each pair, player 1 comes first.
type Result struct {
	Map      string        `json:"map"`
	Bots     [2]string     `json:"bots"`
	Winner   engine.Player `json:"winner"` // It is 0 in a draw.
	Reason   engine.Reason `json:"reason"`
	Turns    int           `json:"turns"` // So many were completed, which the turn of a forfeit is not.
	Ships    [2]int        `json:"ships"`
	Faults   []Fault       `json:"faults"`   // It is never nil.
	Warnings [2]int        `json:"warnings"` // They count idle orders and ignored lines.
	Hash     string        `json:"hash"`     // See [Hasher].

	// Params are the values that a bot played with. They are nil unless it was being tuned.
	Params [2]map[string]float64 `json:"params,omitzero"`
}

// A FaultKind classifies a forfeit.
type FaultKind string

// The kinds of fault.
const (
	Timeout      FaultKind = "timeout"
	Crash        FaultKind = "crash" // This is any exit, closed output, error or panic.
	IllegalOrder FaultKind = "illegal_order"
	BadOutput    FaultKind = "bad_output"
	MemoryLimit  FaultKind = "memory_limit"
)

// A Fault is why a bot forfeited. Its text comes from the bot, so escape it
// before showing it.
type Fault struct {
	Player engine.Player `json:"player"`
	Kind   FaultKind     `json:"kind"`
	Turn   int           `json:"turn"`             // Turns count from 1.
	Detail string        `json:"detail"`           // It is the broken rule, with any offending line or exit status.
	Stderr string        `json:"stderr,omitempty"` // It is the end of the bot's stderr.
	Stdout string        `json:"stdout,omitempty"` // It is the end of what was not an order on its stdout.

	// Doubtful marks a timeout on a busy host, or a kill that may have been the
	// host's. The bot might have played on elsewhere.
	Doubtful bool `json:"doubtful,omitempty"`

	// Times, which only a timeout has, differs from one playing of a game to the next.
	Times *Times `json:"times,omitempty"`
}

// Times say when a turn ran out, and how the bot had spent it.
type Times struct {
	At   time.Time     `json:"at"`      // It is in UTC.
	Wall time.Duration `json:"wall_ns"` // It includes any pause.

	// These are how long the bot's threads ran, and waited for a processor, in all. They are nil
	// where that cannot be known: off Linux, and for a bot that has no process of its own.
	Processor *time.Duration `json:"processor_ns,omitempty"`
	Waiting   *time.Duration `json:"waiting_ns,omitempty"`
}

// ForfeitOutcome returns the end of a game in which one or both bots faulted.
func ForfeitOutcome(faults []Fault) engine.Outcome {
	if len(faults) == 1 {
		return engine.Outcome{Winner: faults[0].Player.Opponent(), Reason: engine.Forfeit}
	}
	return engine.Outcome{Reason: engine.Forfeit}
}
