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

// A base is a planet that a side owns.
type base struct{ planet, spare int }

// Describe writes what player 1 sees of a state, given its forecast: a row for each planet, and
// the totals.
func Describe(rows, totals []byte, s *engine.State, f *forecast.Forecast) {
	const usualPlanets = 32
	var memory [2][usualPlanets]base
	bases, scales := [2][]base{memory[0][:0], memory[1][:0]}, usualScales()
	var allShips, allGrowth [3]int // They are by owner.
	var lastOwners [engine.MaxPlanets]int8
	for i, p := range s.Planets {
		r := (*row)(rows[len(row{})*i:])
		*r = row{}
		r.set(ownerColumns[p.Owner], One)
		r.set(ships, scales.ships.of(p.Ships))
		r.set(growth, scales.growth.of(s.Board.Growth(i)))
		allShips[p.Owner] += p.Ships
		allGrowth[p.Owner] += s.Board.Growth(i)
		if p.Owner != engine.Neutral {
			b := base{i, f.Spare(i)}
			bases[p.Owner-1] = append(bases[p.Owner-1], b)
			r.set(spare, scales.ships.of(b.spare))
		}
		lastOwners[i] = int8(r.setFuture(scales, f, i, p))
	}
	for side, player := range [...]engine.Player{engine.Player1, engine.Player2} {
		for i := range s.Planets {
			r := (*row)(rows[len(row{})*i:])
			flying := f.Incoming(player, i)
			allShips[player] += flying
			r.set(incoming+side, scales.ships.of(flying))
			turns := r.setReach(scales, s.Board, i, side, bases[side])
			if lastOwners[i] != int8(player) {
				r.set(needed+side, scales.ships.of(f.NeededAt(player, i, max(turns, 1))))
			}
		}
		little.PutUint16(totals[2*side:], squash(allShips[player], wholeGame*halfShips))
		little.PutUint16(totals[2*(2+side):], squash(allGrowth[player], wholeGame*halfGrowth))
	}
}

var ownerColumns = [...]int{engine.Neutral: neutral, engine.Player1: owner, engine.Player2: owner + 1}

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

// setFuture fills in what the fleets in flight will do to a planet, and returns its last owner.
func (r *row) setFuture(scales *scales, f *forecast.Forecast, planet int, now engine.Planet) engine.Player {
	last, falls := now, math.MaxInt
	for turn, p := range f.Landings(planet) {
		if last = p; p.Owner != now.Owner {
			falls = min(falls, turn)
		}
	}
	r.set(fallsIn, One)
	if falls != math.MaxInt {
		r.set(fallsIn, scales.turns.of(falls))
	}
	r.set(futureShips, scales.ships.of(last.Ships))
	r.set(futureOwner, One*uint16(last.Owner&1))
	r.set(futureOwner+1, One*uint16(last.Owner>>1))
	return last.Owner
}

// setReach fills in what a side's bases can do for a planet. It returns the trip from the nearest
// other one, or the longest on the board if there is none.
func (r *row) setReach(scales *scales, b *engine.Board, planet, side int, bases []base) (turns int) {
	// The planet's own distance of 0 wraps round to the greatest, so it never counts.
	nearest, near, far := uint(math.MaxUint), 0, 0
	for _, from := range bases {
		beyondOne := uint(b.Distance(planet, from.planet) - 1)
		nearest = min(nearest, beyondOne)
		near += from.spare * count(beyondOne < nearTurns)
		far += from.spare * count(beyondOne < farTurns)
	}
	if nearest == math.MaxUint {
		r.set(trip+side, One)
		return b.LongestTrip()
	}
	r.set(trip+side, scales.turns.of(int(nearest)+1))
	r.set(nearReach+side, scales.ships.of(near))
	r.set(farReach+side, scales.ships.of(far))
	return int(nearest) + 1
}

// count compiles to no branch, which the processor would often guess wrongly.
func count(isTrue bool) int {
	if isTrue {
		return 1
	}
	return 0
}
