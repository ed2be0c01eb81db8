package maps

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// CheckFair returns an error that says how a position differs for the two
// players, or nil if every planet and fleet has a twin on the other side.
func CheckFair(s *engine.State) error {
	if a, b := s.Ships(engine.Player1), s.Ships(engine.Player2); a != b {
		return fmt.Errorf("player 1 starts with %d ships and player 2 with %d", a, b)
	}
	if a, b := s.Production(engine.Player1), s.Production(engine.Player2); a != b {
		return fmt.Errorf("player 1 starts with growth %d and player 2 with %d", a, b)
	}
	swapped := s.Clone()
	swapped.SwapSides()
	views := [...]*engine.State{s, swapped}

	// Planets are sorted into classes, first by their own numbers and then by
	// their distances to each class, until no class splits. In a fair position
	// both players see as many planets of each class.
	var classes [2][]int
	for count := 0; ; {
		ids, tally := map[string]int{}, map[int]int{}
		for side, view := range views {
			refined := make([]int, len(view.Planets))
			for i, key := range describePlanets(view, classes[side]) {
				if _, known := ids[key]; !known {
					ids[key] = len(ids)
				}
				refined[i] = ids[key]
				tally[refined[i]] += 1 - 2*side
			}
			classes[side] = refined
		}
		if slices.Max(slices.Collect(maps.Values(tally))) > 0 {
			return errors.New("the planets and fleets are not the same, at the same distances, for both players")
		}
		if len(ids) <= count {
			return nil
		}
		count = len(ids)
	}
}

// describePlanets returns, for each planet, text that is equal for planets that
// cannot be told apart given the classes so far, which may be nil.
func describePlanets(s *engine.State, classes []int) []string {
	fleets := make([][]string, len(s.Planets))
	for _, f := range s.Fleets {
		fleets[f.Destination] = append(fleets[f.Destination], fmt.Sprint(f.Owner, f.Ships, f.Remaining))
	}
	keys := make([]string, len(s.Planets))
	for i, p := range s.Planets {
		var surroundings uint64 // It is a sum, so that the order of planets is irrelevant.
		for j, class := range classes {
			surroundings += scramble(uint64(class)<<32 | uint64(s.Board.Distance(i, j)))
		}
		slices.Sort(fleets[i])
		keys[i] = fmt.Sprint(p, s.Board.Growth(i), fleets[i], surroundings)
	}
	return keys
}

// scramble is the SplitMix64 hash.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
