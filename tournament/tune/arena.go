package tune

import (
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// freshMap returns the map for one purpose in a tuning with a seed.
func freshMap(seed uint64, purpose string) engine.Map {
	const pastBundledMaps = 1 << 48
	return maps.Generate(pastBundledMaps + store.Seed(seed, purpose))
}
