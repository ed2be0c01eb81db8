package duel

import (
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// An Arena is a map that a ledger has.
type Arena struct {
	engine.Map
	Index     int32
	IsUnsaved bool // The folder has yet to store it.
}

// Enter finds a map in a ledger, or adds it.
func Enter(l *store.Ledger, m engine.Map) Arena {
	id := store.MapID(m.Start)
	index, isKnown := l.FindMap(id)
	return Arena{Map: m, IsUnsaved: !isKnown || l.HasLost(index), Index: l.SetMap(id, m.Name)}
}

// Matches returns a pair on one or two maps, and its games. On each map, the first that a ledger
// lacks stores the map if need be.
func (s Sides) Matches(l *store.Ledger, arenas []Arena) (pair Pair, matches []loop.Match) {
	for seat := range pair {
		arena := &arenas[seat%len(arenas)]
		pair[seat] = arena.Index
		for _, key := range s.Keys(arena.Index, seat) {
			matches = append(matches, loop.Match{Key: key, Arena: arena.Map, NewArena: arena.IsUnsaved})
			arena.IsUnsaved = arena.IsUnsaved && l.Has(key) // The loop passes over a game that it has.
		}
	}
	return pair, matches
}
