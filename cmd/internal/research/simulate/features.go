package simulate

import (
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/research/feature"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A featureView has these parts, all in the numbers of package feature:
//
//	planets    [N][P][feature.Columns]
//	totals     [N][feature.Totals]
//	turns left [N]
type featureView struct {
	maxPlanets                 int
	planets, totals, turnsLeft []byte
	futures                    []*forecast.Forecast // Each worker has its own.
}

const (
	featureRowSize = 2 * feature.Columns
	totalsSize     = 2 * feature.Totals
)

func (v *featureView) begin(rows, workers int) {
	for len(v.futures) < workers {
		v.futures = append(v.futures, new(forecast.Forecast))
	}
	size := rows * v.maxPlanets * featureRowSize
	v.planets = slices.Grow(v.planets[:0], size)[:size] // Each worker clears its own rows, in its own cache.
	v.totals, v.turnsLeft = zeros(v.totals, rows*totalsSize), zeros(v.turnsLeft, rows*2)
}

// set describes a position once, as the two players' views differ only in their sides.
func (v *featureView) set(worker int, p position, viewers []engine.Player, rows []int) {
	at := func(row int) (planets, totals []byte) {
		return v.planets[row*v.maxPlanets*featureRowSize:][:len(p.Planets)*featureRowSize], v.totals[row*totalsSize:][:totalsSize]
	}
	planets, totals := at(rows[0])
	v.futures[worker].Reset(p.State)
	feature.Describe(planets, totals, p.State, v.futures[worker])
	for _, row := range rows[1:] {
		otherPlanets, otherTotals := at(row)
		copy(otherPlanets, planets)
		copy(otherTotals, totals)
	}
	for i, row := range rows {
		if viewers[i] == engine.Player2 {
			feature.SwapSides(at(row))
		}
		clear(v.planets[(row*v.maxPlanets+len(p.Planets))*featureRowSize : (row+1)*v.maxPlanets*featureRowSize])
		little.PutUint16(v.turnsLeft[2*row:], feature.TurnsLeft(p.turnsLeft()))
	}
}

func (v *featureView) parts() [][]byte { return [][]byte{v.planets, v.totals, v.turnsLeft} }
