// Package replay holds the record of a game: its map, orders and result, from
// which every state can be rebuilt. docs/formats.md describes the file.
package replay

import (
	"fmt"
	"iter"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/fastforward"
)

// A Replay is a whole game.
type Replay struct {
	Start  *engine.State
	Rules  Rules
	Seed   uint64
	Turns  []Turn // These are the completed turns, then the turn of any forfeit, without orders.
	Result Result
}

// A Turn is what the bots did in one turn. In each pair, player 1 comes first.
type Turn struct {
	Orders [2][]engine.Order // They are in the form that [engine.Normalize] gives.
	Think  [2]time.Duration
	Stderr [2]string // It may be only the end.
	Stdout [2]string // So may this, which has the lines that were not orders.

	// Notes has the lines of stderr that were notes, less their prefixes, and a line for any
	// that were dropped. Package note parses them.
	Notes [2]string

	// Doubtful marks a reply that was accepted after a pause of the referee, and may
	// have been late. The file does not keep it.
	Doubtful bool
}

// States yields the starting position and the state after each completed turn.
// It reuses one State, so clone any that must last. It stops at an illegal
// order, which a replay that passes [Replay.Verify] does not have.
func (r *Replay) States() iter.Seq[*engine.State] {
	return func(yield func(*engine.State) bool) {
		s := r.Start.Clone()
		for i := 0; yield(s) && i < min(r.Result.Turns, len(r.Turns)); i++ {
			if s.Step(r.Turns[i].Orders[0], r.Turns[i].Orders[1]) != nil {
				return
			}
		}
	}
}

// StateAfter returns the position after so many completed turns.
func (r *Replay) StateAfter(turns int) (*engine.State, error) {
	if last := min(r.Result.Turns, len(r.Turns)); turns < 0 || turns > last {
		return nil, fmt.Errorf("the game has %d completed turns, not %d", last, turns)
	}
	game := fastforward.New(r.Start)
	for _, played := range r.Turns[:turns] {
		if err := game.Step(played.Orders[0], played.Orders[1]); err != nil {
			return nil, err
		}
	}
	return game.State(), nil
}

// Verify plays the orders again and reports any way in which they disagree
// with the recorded result, or put more fleets in flight than the limit.
func (r *Replay) Verify() error {
	if err := r.checkShape(); err != nil {
		return err
	}
	game, hasher := fastforward.New(r.Start), NewHasher(r.Start)
	for _, turn := range r.Turns[:r.Result.Turns] {
		if _, over := game.Outcome(r.Rules.Turns); over {
			return fmt.Errorf("the game goes on after its end on turn %d", game.Turn())
		}
		if err := game.Step(turn.Orders[0], turn.Orders[1]); err != nil {
			return fmt.Errorf("turn %d: %w", game.Turn()+1, err)
		}
		if game.InFlight() > maxInFlight {
			return errInFlight
		}
		hasher.AddTurn(turn.Orders)
	}

	got := r.Result
	outcome, over := game.Outcome(r.Rules.Turns)
	forfeited := len(got.Faults) > 0
	if forfeited {
		outcome = ForfeitOutcome(got.Faults)
	}
	ships := [2]int{game.Ships(engine.Player1), game.Ships(engine.Player2)}
	switch {
	case over && forfeited:
		return fmt.Errorf("a forfeit follows the end of the game on turn %d", game.Turn())
	case !over && !forfeited:
		return fmt.Errorf("the game is not over after its %d turns", game.Turn())
	case outcome != engine.Outcome{Winner: got.Winner, Reason: got.Reason}:
		return fmt.Errorf("the orders give winner %d (%s), but the result says %d (%q)", outcome.Winner, outcome.Reason, got.Winner, got.Reason)
	case ships != got.Ships:
		return fmt.Errorf("the orders give %v ships, but the result says %v", ships, got.Ships)
	case hasher.Sum() != got.Hash:
		return fmt.Errorf("the orders give hash %s, but the result says %q", hasher.Sum(), got.Hash)
	}
	return nil
}

// checkShape checks all that needs no simulation.
func (r *Replay) checkShape() error {
	if err := r.Rules.Check(); err != nil {
		return err
	}
	if r.Rules != r.Rules.From(r.Start) {
		return fmt.Errorf("the map is %s, but the rules give %d turns", r.Start.Origin, r.Rules.Turns)
	}
	played, previous := r.Result.Turns, engine.Neutral
	for _, f := range r.Result.Faults {
		if f.Player <= previous || f.Player > engine.Player2 || f.Turn != played+1 {
			return fmt.Errorf("a fault of player %d on turn %d does not fit a game of %d turns", f.Player, f.Turn, played)
		}
		previous = f.Player
	}
	if played < 0 || len(r.Turns) != played+min(1, len(r.Result.Faults)) {
		return fmt.Errorf("%d turns are recorded, but the result says %d", len(r.Turns), played)
	}
	for _, unplayed := range r.Turns[played:] {
		if len(unplayed.Orders[0])+len(unplayed.Orders[1]) > 0 {
			return fmt.Errorf("turn %d has both orders and a forfeit", played+1)
		}
	}
	return nil
}
