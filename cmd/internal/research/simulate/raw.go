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

// A rawView has these parts, for a horizon of H:
//
//	planets    float32 [N][P][7]
//	turns left float32 [N]
//	fleets...  a uint32 and a float32 each: an index into [N][P][H][2], and ships to add there
//
// The arrivals go as fleets because they are nearly all zeros.
type rawView struct {
	format
	planets, turnsLeft []byte
	fleets             [][]byte // Each worker has its own.
}

func (v *rawView) begin(rows, workers int) {
	v.planets, v.turnsLeft = zeros(v.planets, rows*v.MaxPlanets*planetSize), zeros(v.turnsLeft, rows*4)
	v.fleets = slices.Grow(v.fleets[:0], workers)[:workers]
	for worker := range v.fleets {
		v.fleets[worker] = v.fleets[worker][:0]
	}
}

func (v *rawView) set(worker int, p position, viewers []engine.Player, rows []int) {
	for i, row := range rows {
		v.setRow(worker, row, p, viewers[i])
	}
}

func (v *rawView) setRow(worker, row int, p position, viewer engine.Player) {
	first := row * v.MaxPlanets
	for i, planet := range p.Planets {
		columns, site := v.planets[planetSize*(first+i):], p.Board.Site(i)
		putFloat(columns, ownerColumn(planet.Owner, viewer), 1)
		putFloat(columns, columnShips, float32(planet.Ships))
		putFloat(columns, columnGrowth, float32(site.Growth))
		putFloat(columns, columnX, float32(coordinate(site.X)))
		putFloat(columns, columnY, float32(coordinate(site.Y)))
	}
	putFloat(v.turnsLeft, row, float32(p.turnsLeft()))

	fleets := extend(&v.fleets[worker], fleetSize*len(p.Fleets))
	for i := range p.Fleets {
		f, fleet := &p.Fleets[i], fleets[fleetSize*i:][:fleetSize]
		arrival := (first+f.Destination)*v.Horizon + min(f.Remaining, v.Horizon) - 1
		little.PutUint32(fleet, uint32(2*arrival+ownerColumn(f.Owner, viewer)))
		putFloat(fleet, 1, float32(f.Ships))
	}
}

func (v *rawView) parts() [][]byte { return append([][]byte{v.planets, v.turnsLeft}, v.fleets...) }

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

func putFloat(row []byte, column int, value float32) {
	little.PutUint32(row[4*column:], math.Float32bits(value))
}
