package league

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// An arenaList gives each match-up its own sequence of maps and seats, which depends on the
// league's seed and the two bots, and on nothing that others have played.
type arenaList struct {
	ledger   *store.Ledger
	pool     []loop.Match     // It has one for each of the league's own maps, and none if they are fresh.
	meetings map[[2]int32]int // It says how far along its sequence each match-up is.
}

// next returns the games of a meeting that two bots have not begun.
func (a *arenaList) next(first, second int32) []loop.Match {
	bots := [2]int32{min(first, second), max(first, second)}
	ids := a.ledger.Manifest.Bots[bots[0]].ID + a.ledger.Manifest.Bots[bots[1]].ID
	for {
		meeting := a.meetings[bots]
		a.meetings[bots]++
		var match loop.Match
		if len(a.pool) > 0 {
			match = a.pooled(ids, meeting)
		} else {
			match = a.fresh(ids, meeting)
		}
		match.Bots = bots
		switch {
		case a.ledger.Has(match.Key) || a.ledger.Has(match.Swapped()):
			continue
		case !a.ledger.Manifest.MapPerGame:
			return []loop.Match{match, {Key: match.Swapped(), Arena: match.Arena}}
		case (a.start(ids)+uint64(meeting))%2 == 1:
			match.Key = match.Swapped()
		}
		return []loop.Match{match}
	}
}

// start spreads the match-ups over the pool, or over the two seats.
func (a *arenaList) start(ids string) uint64 { return store.Seed(a.ledger.Manifest.Seed, ids) }

// recall notes a meeting from an earlier run. A pool is searched from its start instead,
// so that no map is left out after an interruption.
func (a *arenaList) recall(first, second int32) {
	if len(a.pool) == 0 {
		a.meetings[[2]int32{min(first, second), max(first, second)}]++
	}
}

func (a *arenaList) pooled(ids string, meeting int) loop.Match {
	start := int(a.start(ids) % uint64(len(a.pool)))
	match := a.pool[(start+meeting)%len(a.pool)]
	match.Round = int32(1 + meeting/len(a.pool))
	return match
}

func (a *arenaList) fresh(ids string, meeting int) loop.Match {
	const pastBundledMaps = 1 << 48
	return firstMatchOn(a.ledger, maps.Generate(pastBundledMaps+store.Seed(a.ledger.Manifest.Seed, ids+strconv.Itoa(meeting))))
}

// firstMatchOn enters a map in a ledger, and returns a game on it that has yet to be given its bots.
func firstMatchOn(l *store.Ledger, arena engine.Map) loop.Match {
	id := store.MapID(arena.Start)
	_, stored := l.FindMap(id)
	return loop.Match{Key: store.Key{Map: l.SetMap(id, arena.Name), Round: 1}, Arena: arena, NewArena: !stored}
}

// again returns the map at an index in the ledger, if it can still be had.
func (a *arenaList) again(index int32) (engine.Map, bool) {
	for _, match := range a.pool {
		if match.Map == index {
			return match.Arena, true
		}
	}
	if len(a.pool) > 0 {
		return engine.Map{}, false
	}
	stored := a.ledger.Maps[index]
	digits := strings.TrimLeftFunc(stored.Name, func(r rune) bool { return !unicode.IsDigit(r) })
	seed, _ := strconv.ParseUint(digits, 10, 64) // A wrong one gives another map.
	arena := maps.Generate(seed)
	return arena, store.MapID(arena.Start) == stored.ID
}
