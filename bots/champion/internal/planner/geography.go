package planner

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// contestWidth is about the longest trip on a contest map.
const contestWidth = 32

// longestHorizon bounds the work for each planet. The bot sends no fleet farther.
const longestHorizon = 400

// A geography is what never changes about where planets lie.
type geography struct {
	board     *engine.Board
	trips     [][]uint16 // They are distances, but never from a planet to itself, so sums skip it.
	widestGap int        // This is the longest trip that cannot be made in shorter hops.
}

func newGeography(board *engine.Board) geography {
	n := board.Len()
	g := geography{board: board, widestGap: widestGap(board)}
	g.trips = slices.Collect(slices.Chunk(make([]uint16, n*n), n))
	for planet, trips := range g.trips {
		for other := range trips {
			trips[other] = uint16(board.Distance(planet, other))
		}
		trips[planet] = never
	}
	return g
}

// widestGap returns the longest edge of a minimum spanning tree, by Prim's method.
func widestGap(board *engine.Board) (widest int) {
	type outsider struct{ planet, gap int }
	var outsiders []outsider
	for planet := 1; planet < board.Len(); planet++ {
		outsiders = append(outsiders, outsider{planet, board.Distance(0, planet)})
	}
	for len(outsiders) > 0 {
		next := slices.MinFunc(outsiders, func(a, b outsider) int { return a.gap - b.gap })
		widest = max(widest, next.gap)
		outsiders = slices.DeleteFunc(outsiders, func(o outsider) bool { return o == next })
		for i := range outsiders {
			o := &outsiders[i]
			o.gap = min(o.gap, board.Distance(next.planet, o.planet))
		}
	}
	return widest
}

// horizonFor stretches a horizon that suits a contest map, so that it covers as
// much of this one, and leaves time to fight after crossing its widest gap.
func (g *geography) horizonFor(usual int) int {
	stretched := max(usual, usual*g.board.LongestTrip()/contestWidth, g.widestGap*3/2)
	return min(stretched, longestHorizon)
}
