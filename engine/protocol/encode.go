package protocol

import (
	"strconv"

	"github.com/planetwars/planetwars/engine"
)

// Format returns the canonical text of a state, without "go": single spaces,
// LF line ends, planets before fleets, and each coordinate as the shortest
// decimal that reads back exactly. A state with an [engine.Origin] starts with
// a comment such as "# turn 30 of 40". [Parse] reads it all.
func Format(s *engine.State) []byte {
	return new(Encoder).appendState(appendOrigin(nil, s), s, engine.Player1)
}

// An Encoder writes the states of a game, formatting what never changes only
// once. The zero value is ready to use.
type Encoder struct {
	board *engine.Board
	heads []string // Each planet's is "P <x> <y> ".
}

// AppendTurn appends to dst what a player is sent: the canonical state with
// that player as player 1, then "go".
func (e *Encoder) AppendTurn(dst []byte, s *engine.State, viewer engine.Player) []byte {
	return append(e.appendState(dst, s, viewer), "go\n"...)
}

func (e *Encoder) appendState(dst []byte, s *engine.State, viewer engine.Player) []byte {
	if e.board != s.Board {
		e.setBoard(s.Board)
	}
	owners := "012"
	if viewer == engine.Player2 {
		owners = "021"
	}
	for i, p := range s.Planets {
		dst = append(dst, e.heads[i]...)
		dst = append(dst, owners[p.Owner], ' ')
		dst = appendNumber(dst, p.Ships, ' ')
		dst = appendNumber(dst, s.Board.Growth(i), '\n')
	}
	for i := range s.Fleets {
		f := &s.Fleets[i]
		dst = append(dst, 'F', ' ', owners[f.Owner], ' ')
		dst = appendNumber(dst, f.Ships, ' ')
		dst = appendNumber(dst, f.Source, ' ')
		dst = appendNumber(dst, f.Destination, ' ')
		dst = appendNumber(dst, f.Trip, ' ')
		dst = appendNumber(dst, f.Remaining, '\n')
	}
	return dst
}

func (e *Encoder) setBoard(b *engine.Board) {
	e.board, e.heads = b, make([]string, b.Len())
	for i := range e.heads {
		site := b.Site(i)
		e.heads[i] = "P " + formatCoordinate(site.X) + " " + formatCoordinate(site.Y) + " "
	}
}

func formatCoordinate(c float64) string {
	if c == 0 {
		return "0" // It is never "-0".
	}
	return strconv.FormatFloat(c, 'f', -1, 64)
}

// appendNumber appends n and a separator. Most numbers in a state have one or
// two digits.
func appendNumber(dst []byte, n int, separator byte) []byte {
	switch {
	case uint(n) < 10:
		return append(dst, byte('0'+n), separator)
	case uint(n) < 100:
		return append(dst, byte('0'+n/10), byte('0'+n%10), separator)
	}
	return append(strconv.AppendInt(dst, int64(n), 10), separator)
}

// appendReply appends a bot's orders and "go".
func appendReply(dst []byte, orders []engine.Order) []byte {
	for _, o := range orders {
		dst = appendNumber(dst, o.Source, ' ')
		dst = appendNumber(dst, o.Destination, ' ')
		dst = appendNumber(dst, o.Ships, '\n')
	}
	return append(dst, "go\n"...)
}
