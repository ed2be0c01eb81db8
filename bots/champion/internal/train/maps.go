package main

import (
	"math/rand/v2"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// firstSeed is far above any that a person would type, so such maps are unseen.
const firstSeed = 1 << 62

// A sketch is a map that can still be changed. As the generator leaves it, the homes are
// planets 1 and 2, and each of the last twelve or more is beside its mirror image.
type sketch struct {
	sites   []engine.Site
	planets []engine.Planet
}

func newSketch(rng *rand.Rand) sketch {
	start := maps.Generate(firstSeed + rng.Uint64N(firstSeed)).Start
	sk := sketch{planets: start.Planets}
	for i := range start.Planets {
		sk.sites = append(sk.sites, start.Board.Site(i))
	}
	return sk
}

// drawMap returns a start that is usually like a contest's, but may be wide, crowded, tiny,
// unfair or arbitrary.
func drawMap(rng *rand.Rand) *engine.State {
	sk := newSketch(rng)
	if oneIn(rng, 4) {
		sk.moveHomes()
	}
	switch rng.IntN(25) {
	case 0:
		sk.stretch(0.5 + 2*rng.Float64())
	case 1:
		sk.keep(3 + 2*rng.IntN(5))
	case 2:
		sk.adjoin(newSketch(rng))
	case 3:
		sk.planets[1+rng.IntN(2)].Ships = 70 + rng.IntN(80)
		sk.keep(len(sk.sites) - 1 - 2*rng.IntN(2))
	case 4, 5, 6: // These games are short.
		sk.keep(3 + rng.IntN(7))
		sk.stretch(0.3 + rng.Float64())
		sk.scramble(rng)
	default:
		sk.stretch(0.95 + rng.Float64()/4)
	}
	board, err := engine.NewBoard(sk.sites)
	check(err)
	return &engine.State{Board: board, Planets: sk.planets}
}

func oneIn(rng *rand.Rand, n int) bool { return rng.IntN(n) == 0 }

// moveHomes swaps them with the last pair of neutrals, which may be close together.
func (sk *sketch) moveHomes() {
	for i := range 2 {
		home, other := &sk.sites[1+i], &sk.sites[len(sk.sites)-1-i]
		home.X, home.Y, other.X, other.Y = other.X, other.Y, home.X, home.Y
	}
}

func (sk *sketch) stretch(by float64) {
	for i := range sk.sites {
		sk.sites[i].X *= by
		sk.sites[i].Y *= by
	}
}

// keep drops neutrals until so many planets are left.
func (sk *sketch) keep(planets int) {
	dropped := len(sk.sites) - planets
	sk.sites, sk.planets = slices.Delete(sk.sites, 3, 3+dropped), slices.Delete(sk.planets, 3, 3+dropped)
}

// scramble makes a position like one that a person might type.
func (sk *sketch) scramble(rng *rand.Rand) {
	most := 10 + rng.IntN(120)
	for i := range sk.planets {
		sk.sites[i].Growth, sk.planets[i].Ships = rng.IntN(6), rng.IntN(most)
		if i != 1 && i != 2 {
			sk.planets[i].Owner = engine.Player(rng.IntN(3))
		}
	}
}

// adjoin puts another map beside this one.
func (sk *sketch) adjoin(other sketch) {
	right := 0.0
	for _, site := range sk.sites {
		right = max(right, site.X)
	}
	for _, site := range other.sites {
		site.X += right + 1
		sk.sites = append(sk.sites, site)
	}
	sk.planets = append(sk.planets, other.planets...)
}
