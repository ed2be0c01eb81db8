// Package dataset turns recorded games into a table with a row for each turn.
// docs/research.md describes the columns.
package dataset

import (
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is a replay with the names that its rows have.
type Game struct {
	*replay.Replay
	ID     string
	Source string // It is the folder or file that it is from.
	Bots   [2]string

	Wanted   [2]bool // That seat passes the filter.
	Withheld [2]bool // What the bot in that seat wrote is private.
}

// numbers returns the named numbers that may be shown of a turn, counted from 1.
func (g *Game) numbers(turn int) (numbers [2]map[string]float64) {
	if g.Turns[turn-1].Notes == [2]string{} {
		return numbers
	}
	numbers = g.Numbers(turn)
	for seat, isPrivate := range g.Withheld {
		if isPrivate {
			numbers[seat] = nil
		}
	}
	return numbers
}

// rows yields each position that the bots were sent, with the orders that were then played.
// It reuses the state.
func (g *Game) rows() iter.Seq2[*engine.State, [2][]engine.Order] {
	return func(yield func(*engine.State, [2][]engine.Order) bool) {
		for s := range g.States() {
			if isFinal := s.Turn == len(g.Turns); isFinal || !yield(s, g.Turns[s.Turn].Orders) {
				return
			}
		}
	}
}

// A Writer writes games in one format.
type Writer interface {
	Write(*Game) error

	// Close writes what is left, and the end of the format if it has one. It does not
	// close the stream.
	Close() error
}
