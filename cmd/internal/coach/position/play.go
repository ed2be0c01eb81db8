package position

import (
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A play is the part of a game that an expectation covers: its first turns, or all of it
// if it ended sooner. The bot is player 1.
type play struct {
	game  *replay.Replay
	turns int
}

// states yields the start and the position after each turn, reusing one State.
func (p play) states() iter.Seq[*engine.State] {
	return func(yield func(*engine.State) bool) {
		for s := range p.game.States() {
			if s.Turn > p.turns || !yield(s) {
				return
			}
		}
	}
}

// orders yields the position at the start of each turn, and the bot's orders in it.
func (p play) orders() iter.Seq2[*engine.State, []engine.Order] {
	return func(yield func(*engine.State, []engine.Order) bool) {
		for s := range p.states() {
			if s.Turn == p.completed() || !yield(s, p.game.Turns[s.Turn].Orders[0]) {
				return
			}
		}
	}
}

func (p play) completed() int { return min(p.turns, p.game.Result.Turns) }

// last returns the position after the last turn.
func (p play) last() *engine.State {
	s, _ := p.game.StateAfter(p.completed()) // The referee has played those turns.
	return s
}

// fault returns a player's forfeit within the turns, or nil.
func (p play) fault(player engine.Player) *replay.Fault {
	for _, f := range p.game.Result.Faults {
		if f.Player == player && f.Turn <= p.turns {
			return &f
		}
	}
	return nil
}
