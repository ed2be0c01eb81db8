package champion

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A geography is what the planner knows of where planets lie.
type geography struct {
	board       *engine.Board
	neighbours  [][]int // nearest first
	enemyTrip   []int   // from the nearest enemy planet
	bestAdvance []int   // that each planet can make
	depth       []int   // how far each planet is behind the front, in fixed-point turns
}

// maxNeighbours covers a whole contest map, and bounds the work on larger ones.
const maxNeighbours = 30

func (g *geography) survey(p *position) {
	if g.board != p.board {
		g.setBoard(p.board)
	}
	n := len(p.lanes)
	g.enemyTrip, g.bestAdvance, g.depth = zeroed(g.enemyTrip, n), zeroed(g.bestAdvance, n), zeroed(g.depth, n)
	for planet := range g.depth {
		nearest, sum, weights := g.board.LongestTrip(), 0, 0
		for other := range p.lanes {
			if other != planet && p.finalOwner(other) == them {
				d, weight := g.board.Distance(planet, other), 1+p.lanes[other].growth
				nearest, sum, weights = min(nearest, d), sum+d*weight, weights+weight
			}
		}
		g.enemyTrip[planet] = nearest
		g.depth[planet] = nearestShare*nearest + (one-nearestShare)*sum/max(weights, 1)
	}
	for source := range p.lanes {
		if p.lanes[source].spare[0] == 0 {
			continue
		}
		for _, target := range g.neighbours[source] {
			if p.finalOwner(target) == us {
				g.bestAdvance[source] = max(g.bestAdvance[source], g.advance(source, target))
			}
		}
	}
}

func (g *geography) setBoard(b *engine.Board) {
	g.board, g.neighbours = b, make([][]int, b.Len())
	for planet := range g.neighbours {
		var near []int
		for other := range b.Len() {
			if other != planet && b.Distance(planet, other) <= horizon {
				near = append(near, other)
			}
		}
		slices.SortFunc(near, func(x, y int) int { return cmp.Or(b.Distance(planet, x)-b.Distance(planet, y), x-y) })
		g.neighbours[planet] = slices.Clone(near[:min(len(near), maxNeighbours)])
	}
}

// advance returns the worth of moving one ship between two of our planets. It
// is what keeps ships from idling at the rear.
func (g *geography) advance(source, target int) int {
	d := g.board.Distance(source, target)
	progress := (g.depth[source] - g.depth[target]) / d
	return (progress - leastProgress - hopCost*d) * advanceBonus / one
}
