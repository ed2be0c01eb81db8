package feature

import "sync"

// One is the number that stands for 1.
const One = 1 << 15

// These are the quantities that become one half.
const (
	halfShips  = 50
	halfTurns  = 10
	halfGrowth = 5
	wholeGame  = 10 // Those of totals are so many times larger.
)

// squash keeps the order of all quantities, and tells small ones apart best.
func squash(quantity, half int) uint16 {
	return uint16(One * float32(quantity) / float32(quantity+half))
}

// Distance returns the feature for a trip of so many turns.
func Distance(turns int) uint16 { return squash(turns, halfTurns) }

// TurnsLeft returns the feature for what remains of a game.
func TurnsLeft(turns int) uint16 { return squash(turns, wholeGame*halfTurns) }

// A scale squashes the usual quantities without dividing.
type scale struct {
	half  int
	usual [1024]uint16
}

func (s *scale) of(quantity int) uint16 {
	if uint(quantity) < uint(len(s.usual)) {
		return s.usual[quantity]
	}
	return squash(quantity, s.half)
}

type scales struct{ ships, turns, growth scale }

var usualScales = sync.OnceValue(func() *scales {
	all := &scales{scale{half: halfShips}, scale{half: halfTurns}, scale{half: halfGrowth}}
	for _, s := range []*scale{&all.ships, &all.turns, &all.growth} {
		for quantity := range s.usual {
			s.usual[quantity] = squash(quantity, s.half)
		}
	}
	return all
})
