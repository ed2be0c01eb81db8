package maps

import (
	"math/rand/v2"
	"strconv"

	"github.com/planetwars/planetwars/engine"
)

// The generator works in whole thousandths of a turn, so that symmetry is
// exact and no platform's rounding can change a map.
const (
	unit        = 1000
	minSpacing  = 2 * unit
	minHomeGap  = 6 * unit
	wholeMargin = 2 // Every distance stays this far from a whole number of turns.
)

const homeShips = 100

// seedPrefix and a seed name a generated map.
const seedPrefix = "seed:"

// Generate returns a fair map in the contest's style, named "seed:N": a centre
// planet, two homes, and pairs of neutrals placed by point or mirror symmetry.
// A seed gives the same map on every platform and in every release.
func Generate(seed uint64) engine.Map { return Style{}.Generate(seed) }

// Generate is like the function [Generate]. The map's name ends with the style, as in
// "seed:42:planets=8-12".
func (s Style) Generate(seed uint64) engine.Map {
	name := seedPrefix + strconv.FormatUint(seed, 10) + s.suffix()
	s = s.full()
	const stream = 0x706c616e657473 // It is arbitrary, but changing it changes every map.
	g := generator{rng: rand.New(rand.NewPCG(seed, stream))}
	g.symmetry = pointSymmetry
	planets := g.between(s.planets.low, s.planets.high)
	if g.rng.IntN(2) == 0 || planets%2 == 0 && planets == s.planets.low {
		g.symmetry = mirrors[g.rng.IntN(len(mirrors))]
	} else if planets%2 == 0 {
		planets-- // Only the centre is its own image.
	}
	g.radius = g.between(s.spread.low*unit, s.spread.high*unit)

	g.add(point{}, g.neutral(), g.between(0, s.growth.high))
	home, homeGrowth := g.freePair(minHomeGap), s.growth.high
	g.add(home, engine.Planet{Owner: engine.Player1, Ships: homeShips}, homeGrowth)
	g.add(g.symmetry.image(home), engine.Planet{Owner: engine.Player2, Ships: homeShips}, homeGrowth)
	if planets%2 == 0 {
		g.add(g.freeOnAxis(), g.neutral(), g.between(s.growth.low, s.growth.high))
	}
	for len(g.points) < planets {
		p, planet, growth := g.freePair(minSpacing), g.neutral(), g.between(s.growth.low, s.growth.high)
		g.add(p, planet, growth)
		g.add(g.symmetry.image(p), planet, growth)
	}
	return engine.Map{Name: name, Start: g.state()}
}

type point struct{ x, y int }

func (p point) squaredDistance(q point) int64 {
	dx, dy := int64(p.x-q.x), int64(p.y-q.y)
	return dx*dx + dy*dy
}

// A symmetry is a matrix that takes each planet to its twin.
type symmetry struct{ xx, xy, yx, yy int }

var (
	pointSymmetry = symmetry{-1, 0, 0, -1}
	mirrors       = []symmetry{{-1, 0, 0, 1}, {1, 0, 0, -1}, {0, 1, 1, 0}, {0, -1, -1, 0}}
)

func (s symmetry) image(p point) point {
	return point{s.xx*p.x + s.xy*p.y, s.yx*p.x + s.yy*p.y}
}

type generator struct {
	rng      *rand.Rand
	symmetry symmetry
	radius   int
	points   []point
	planets  []engine.Planet
	growths  []int
}

func (g *generator) between(low, high int) int { return low + g.rng.IntN(high-low+1) }

func (g *generator) neutral() engine.Planet { return engine.Planet{Ships: g.between(1, 100)} }

func (g *generator) add(p point, planet engine.Planet, growth int) {
	g.points, g.planets, g.growths = append(g.points, p), append(g.planets, planet), append(g.growths, growth)
}

func (g *generator) randomPoint() point {
	return point{g.between(-g.radius, g.radius), g.between(-g.radius, g.radius)}
}

// freePair returns a free point at least gap from its image. The planets so
// far are symmetric, so the image is free too.
func (g *generator) freePair(gap int64) point {
	for {
		if p := g.randomPoint(); g.free(p) && wellSpaced(p, g.symmetry.image(p), gap) {
			return p
		}
	}
}

func (g *generator) freeOnAxis() point {
	for {
		p := g.randomPoint()
		q := g.symmetry.image(p)
		if middle := (point{(p.x + q.x) / 2, (p.y + q.y) / 2}); g.free(middle) {
			return middle
		}
	}
}

func (g *generator) free(p point) bool {
	for _, q := range g.points {
		if !wellSpaced(p, q, minSpacing) {
			return false
		}
	}
	return p.squaredDistance(point{}) <= int64(g.radius)*int64(g.radius)
}

// wellSpaced reports whether two points are at least gap apart, at a distance
// that a bot's sloppy arithmetic cannot round to the wrong turn.
func wellSpaced(p, q point, gap int64) bool {
	squared := p.squaredDistance(q)
	whole := int64(0)
	for (whole+wholeMargin)*(whole+wholeMargin) < squared {
		whole += unit
	}
	return squared >= gap*gap && squared < (whole-wholeMargin)*(whole-wholeMargin)
}

// state shifts the map so that, like the contest's, its coordinates start at 0.
func (g *generator) state() *engine.State {
	var corner point
	for _, p := range g.points {
		corner = point{min(corner.x, p.x), min(corner.y, p.y)}
	}
	sites := make([]engine.Site, len(g.points))
	for i, p := range g.points {
		sites[i] = engine.Site{X: float64(p.x-corner.x) / unit, Y: float64(p.y-corner.y) / unit, Growth: g.growths[i]}
	}
	board, err := engine.NewBoard(sites)
	if err != nil {
		panic(err) // The sites are spaced and within the limits.
	}
	return &engine.State{Board: board, Planets: g.planets}
}
