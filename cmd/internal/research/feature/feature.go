// Package feature describes a position to a learning agent, in numbers from 0 to 1.
// docs/training.md says what each one means.
//
// A number is a little-endian uint16, in units of 1/[One]. No feature depends on a planet's
// number or coordinates, so the twins of a fair map look alike to their two players.
package feature

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

var little = binary.LittleEndian

// One is the number that stands for 1.
const One = 1 << 15

// The columns of a planet's row, as in Python's Feature. Where a column is about one side,
// the next is the same for the other.
const (
	owner = iota
	_
	neutral
	ships
	growth
	spare
	fallsIn
	futureShips
	futureOwner
	_
	incoming
	_
	trip
	_
	needed
	_
	nearReach
	_
	farReach
	_
	Columns // This is their number.
)

// Totals is the length of a position's totals: both sides' ships, and then their growth.
const Totals = 4

// A side reaches a planet with the ships that it can spare within so many turns of it.
const (
	nearTurns = 6
	farTurns  = 12
)

// A scale is the quantity that becomes one half. It keeps the order of all quantities, and
// tells small ones apart best.
type scale int

const (
	shipScale   scale = 50
	turnScale   scale = 10
	growthScale scale = 5
	wholeGame   scale = 10 // The scales of totals are so many times larger.
)

func (s scale) of(quantity int) uint16 {
	return uint16(One * float32(quantity) / float32(quantity+int(s)))
}

// Distance returns the feature for a trip of so many turns.
func Distance(turns int) uint16 { return turnScale.of(turns) }

// TurnsLeft returns the feature for what remains of a game.
func TurnsLeft(turns int) uint16 { return (wholeGame * turnScale).of(turns) }

// A base is a planet that a side owns.
type base struct{ planet, spare int }

// Describe writes what player 1 sees of a state, given its forecast: a row for each planet, and
// the totals.
func Describe(rows, totals []byte, s *engine.State, f *forecast.Forecast) {
	const usualBases = 32
	var memory [2][usualBases]base
	bases := [2][]base{memory[0][:0], memory[1][:0]}
	var allShips, allGrowth [2]int
	for i, p := range s.Planets {
		if p.Owner != engine.Neutral {
			side := p.Owner - 1
			bases[side] = append(bases[side], base{i, f.Spare(i)})
			allShips[side] += p.Ships
			allGrowth[side] += s.Board.Growth(i)
		}
	}
	for i, p := range s.Planets {
		r := (*row)(rows[len(row{})*i:])
		*r = row{}
		r.set(ships, shipScale.of(p.Ships))
		r.set(growth, growthScale.of(s.Board.Growth(i)))
		last := r.setFuture(f, i, p)
		for side, player := range [...]engine.Player{engine.Player1, engine.Player2} {
			flying := f.Incoming(player, i)
			allShips[side] += flying
			r.set(incoming+side, shipScale.of(flying))
			turns := r.setReach(s.Board, i, side, bases[side])
			if last != player {
				r.set(needed+side, shipScale.of(f.NeededAt(player, i, max(turns, 1))))
			}
		}
	}
	for side := range 2 {
		little.PutUint16(totals[2*side:], (wholeGame * shipScale).of(allShips[side]))
		little.PutUint16(totals[2*(2+side):], (wholeGame * growthScale).of(allGrowth[side]))
	}
}

// SwapSides turns what [Describe] wrote for one player into what the other sees.
func SwapSides(rows, totals []byte) {
	for ; len(rows) > 0; rows = rows[len(row{}):] {
		r := (*row)(rows)
		swapPair(r[2*owner:])
		for column := futureOwner; column < Columns; column += 2 {
			swapPair(r[2*column:])
		}
	}
	swapPair(totals)
	swapPair(totals[4:])
}

func swapPair(numbers []byte) {
	little.PutUint32(numbers, bits.RotateLeft32(little.Uint32(numbers), 16))
}

// A row holds one planet's features.
type row [2 * Columns]byte

func (r *row) set(column int, number uint16) { little.PutUint16(r[2*column:], number) }

// setFuture fills in who has a planet now, and what the fleets in flight will do to it. It
// returns its last owner.
func (r *row) setFuture(f *forecast.Forecast, planet int, now engine.Planet) engine.Player {
	last, falls := now, uint16(One)
	for turn, p := range f.Landings(planet) {
		if last = p; p.Owner != now.Owner {
			falls = min(falls, turnScale.of(turn))
		}
	}
	r.set(fallsIn, falls)
	r.set(futureShips, shipScale.of(last.Ships))
	if last.Owner != engine.Neutral {
		r.set(futureOwner+int(last.Owner-1), One)
	}
	if now.Owner == engine.Neutral {
		r.set(neutral, One)
	} else {
		r.set(owner+int(now.Owner-1), One)
	}
	return last.Owner
}

// setReach fills in what a side's bases can do for a planet. It returns the trip from the nearest
// other one, or the longest on the board if there is none.
func (r *row) setReach(b *engine.Board, planet, side int, bases []base) (turns int) {
	nearest, near, far := math.MaxInt, 0, 0
	for _, from := range bases {
		if from.planet == planet {
			r.set(spare, shipScale.of(from.spare))
			continue
		}
		distance := b.Distance(planet, from.planet)
		nearest = min(nearest, distance)
		if distance <= nearTurns {
			near += from.spare
		}
		if distance <= farTurns {
			far += from.spare
		}
	}
	if nearest == math.MaxInt {
		r.set(trip+side, One)
		return b.LongestTrip()
	}
	r.set(trip+side, turnScale.of(nearest))
	r.set(nearReach+side, shipScale.of(near))
	r.set(farReach+side, shipScale.of(far))
	return nearest
}
