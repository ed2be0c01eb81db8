package simulate

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// The columns of a planet's row.
const (
	columnMine = iota
	columnEnemy
	columnNeutral
	columnShips
	columnGrowth
	columnX
	columnY
	planetColumns
)

// The sizes of what a batch holds, in bytes.
const (
	planetSize = 4 * planetColumns
	fleetSize  = 8
)

// observations is a batch of what players see, as the parts of a reply. With N players, P
// planets and a horizon of H, those are:
//
//	planets    float32 [N][P][7]
//	mask       int8 [N][P]
//	turns left float32 [N]
//	distances  uint16 [N][P][P]
//	fleets...  a uint32 and a float32 each: an index into [N][P][H][2], and ships to add there
//
// Sending every array whole would take longer than a turn. So the arrivals, which are nearly
// all zeros, go as fleets, and a slot's distances go only when it starts an episode.
type observations struct {
	format
	planets, mask, turnsLeft, distances []byte
	fleets                              [][]byte // Each worker has its own.
}

// begin empties the batch, and makes rows for so many players. It keeps its memory.
func (o *observations) begin(f format, rows, workers int) {
	*o = observations{f, o.planets[:0], o.mask[:0], o.turnsLeft[:0], o.distances[:0], o.fleets[:0]}
	extend(&o.planets, rows*f.MaxPlanets*planetSize)
	extend(&o.mask, rows*f.MaxPlanets)
	extend(&o.turnsLeft, rows*4)
	o.fleets = slices.Grow(o.fleets, workers)[:workers]
	for worker := range o.fleets {
		o.fleets[worker] = o.fleets[worker][:0]
	}
}

func (o *observations) parts() [][]byte {
	return append([][]byte{o.planets, o.mask, o.turnsLeft, o.distances}, o.fleets...)
}

// set fills a row, but for its distances, with what a player sees of a position that fits
// the format. Different workers may call it at once.
func (o *observations) set(worker, row int, p position, viewer engine.Player) {
	first := row * o.MaxPlanets
	for i, planet := range p.Planets {
		columns, site := o.planets[planetSize*(first+i):], p.Board.Site(i)
		putFloat(columns, ownerColumn(planet.Owner, viewer), 1)
		putFloat(columns, columnShips, float32(planet.Ships))
		putFloat(columns, columnGrowth, float32(site.Growth))
		putFloat(columns, columnX, float32(coordinate(site.X)))
		putFloat(columns, columnY, float32(coordinate(site.Y)))
		o.mask[first+i] = 1
	}
	putFloat(o.turnsLeft, row, float32(p.turnsLeft()))

	fleets := extend(&o.fleets[worker], fleetSize*len(p.Fleets))
	for i := range p.Fleets {
		f, fleet := &p.Fleets[i], fleets[fleetSize*i:][:fleetSize]
		arrival := (first+f.Destination)*o.Horizon + min(f.Remaining, o.Horizon) - 1
		little.PutUint32(fleet, uint32(2*arrival+ownerColumn(f.Owner, viewer)))
		putFloat(fleet, 1, float32(f.Ships))
	}
}

// addDistances appends those of a board.
func (o *observations) addDistances(board *engine.Board) {
	rowSize := 2 * o.MaxPlanets
	rows := extend(&o.distances, rowSize*o.MaxPlanets)
	for from := range board.Len() {
		row := rows[rowSize*from:]
		for to := range board.Len() {
			little.PutUint16(row[2*to:], uint16(board.Distance(from, to)))
		}
	}
}

func ownerColumn(owner, viewer engine.Player) int {
	switch owner {
	case viewer:
		return columnMine
	case engine.Neutral:
		return columnNeutral
	default:
		return columnEnemy
	}
}

// coordinate drops the sign of a zero, as the text that a bot is sent does.
func coordinate(c float64) float64 {
	if c == 0 {
		return 0
	}
	return c
}

// extend adds n zero bytes to a buffer, and returns them.
func extend(buffer *[]byte, n int) []byte {
	size := len(*buffer)
	*buffer = slices.Grow(*buffer, n)[:size+n]
	added := (*buffer)[size:]
	clear(added)
	return added
}

func putFloat(row []byte, column int, value float32) {
	little.PutUint32(row[4*column:], math.Float32bits(value))
}
