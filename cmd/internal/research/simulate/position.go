package simulate

import (
	"encoding/binary"
	"math"

	"github.com/planetwars/planetwars/engine"
)

// positionVersion starts every encoded position. Users keep those in pickles, so a new
// version must go on reading the old.
const positionVersion = 1

// siteSize is the bytes of an encoded site: two float64 and a uint16.
const siteSize = 18

// A position is a state with the turn limit that completes it.
type position struct {
	*engine.State
	limit int
}

func (p position) turnsLeft() int { return p.limit - p.Turn }

// encode returns the position with the viewer as player 1. It holds the version, the number
// of planets, their sites, and then uvarints: the turn, the limit, each planet's owner and
// ships, and the fields of each fleet. Turns are those of any original game.
func (p position) encode(viewer engine.Player) []byte {
	side := func(owner engine.Player) int {
		if viewer == engine.Player2 {
			owner = owner.Opponent()
		}
		return int(owner)
	}
	data := make([]byte, 0, 16+(siteSize+3)*len(p.Planets)+7*len(p.Fleets))
	data = appendNumbers(data, positionVersion, len(p.Planets))
	for i := range p.Planets {
		site := p.Board.Site(i)
		data = little.AppendUint64(data, math.Float64bits(coordinate(site.X)))
		data = little.AppendUint64(data, math.Float64bits(coordinate(site.Y)))
		data = little.AppendUint16(data, uint16(site.Growth))
	}
	earlier := max(0, p.Origin.Turn-1)
	data = appendNumbers(data, earlier+p.Turn, earlier+p.limit)
	for _, planet := range p.Planets {
		data = appendNumbers(data, side(planet.Owner), planet.Ships)
	}
	for _, f := range p.Fleets {
		data = appendNumbers(data, side(f.Owner), f.Ships, f.Source, f.Destination, f.Trip, f.Remaining)
	}
	return data
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, uint64(n))
	}
	return data
}

// positions is a batch of them, as the parts of a reply: their summaries, and then each one.
type positions [][]byte

const summarySize = 3 * 4

func newPositions(count int) positions {
	b := make(positions, 1+count)
	b[0] = make([]byte, summarySize*count)
	return b
}

// set may be called for different places at once.
func (b positions) set(i int, p position, viewer engine.Player) {
	outcome, over := p.Outcome(p.limit)
	isOver, winner := 0, outcome.Winner
	if over {
		isOver = 1
	}
	if viewer == engine.Player2 {
		winner = winner.Opponent()
	}
	for field, n := range [...]int{p.turnsLeft(), isOver, int(winner)} {
		little.PutUint32(b[0][summarySize*i+4*field:], uint32(n))
	}
	b[1+i] = p.encode(viewer)
}
