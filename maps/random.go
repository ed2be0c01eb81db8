package maps

import (
	"iter"
	"math"
	"math/rand/v2"

	"github.com/planetwars/planetwars/engine"
)

// MaxRandom is the most maps that [Random] makes for one seed.
const MaxRandom = 1_000_000

// Random yields n fresh maps, made as they are needed. None is a bundled map,
// each seed has its own, and a larger n only adds to them.
func Random(seed uint64, n int) iter.Seq[engine.Map] {
	first := firstMapSeed(seed)
	return func(yield func(engine.Map) bool) {
		for i := range uint64(min(max(n, 0), MaxRandom)) {
			if !yield(Generate(first + i)) {
				return
			}
		}
	}
}

// firstMapSeed returns the start of a seed's block of MaxRandom map seeds. The product
// wraps for a large seed, such as a time. It is moved only if it then lands among the
// bundled maps or those of small seeds, so that stored runs keep their maps.
func firstMapSeed(seed uint64) uint64 {
	const smallSeedsEnd = 1 << 52 // The blocks of all 32-bit seeds lie below this.
	first := (seed + 1) * MaxRandom
	wraps := seed >= math.MaxUint64/MaxRandom-1
	for rng := rand.NewPCG(seed, 0); wraps && (first < smallSeedsEnd || first > math.MaxUint64-MaxRandom); {
		first = rng.Uint64()
	}
	return first
}
