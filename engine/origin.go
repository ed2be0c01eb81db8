package engine

import "fmt"

// An Origin says where a map stands in the game that it was taken from. The zero
// value is that of an ordinary map.
//
// A game on such a map counts its own turns from the start, as any other does, and
// has only as many as the original had left.
type Origin struct {
	Turn  int // This turn, counted from 1, was about to be played.
	Limit int // This was that game's turn limit.
}

// IsZero reports whether the map is an ordinary one.
func (o Origin) IsZero() bool { return o == Origin{} }

// TurnsLeft returns how many turns the original game could still last.
func (o Origin) TurnsLeft() int { return o.Limit - o.Turn + 1 }

// String returns words such as "turn 30 of 40".
func (o Origin) String() string { return fmt.Sprintf("turn %d of %d", o.Turn, o.Limit) }
