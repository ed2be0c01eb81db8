package tournament

import (
	"errors"

	"github.com/planetwars/planetwars/engine"
)

// A scheduled game is one that the run asks for.
type scheduled struct {
	key   gameKey
	arena engine.Map
	seats [2]int // indexes into Bots
}

// schedule visits the games round by round and map by map, the two seats of a
// pair together, so that a run cut short has treated all bots alike.
func (r *run) schedule(visit func(scheduled) error) error {
	seatings := r.seatings()
	for round := range max(r.Rounds, 1) {
		err := r.eachMap(func(position int, m engine.Map) error {
			for _, seats := range seatings {
				if err := visit(scheduled{r.key(r.mapOrder[position], round+1, seats), m, seats}); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *run) key(mapIndex int32, round int, seats [2]int) gameKey {
	return gameKey{mapIndex, int32(round), [2]int32{r.entrants[seats[0]], r.entrants[seats[1]]}}
}

var errMapsDiffer = errors.New("the tournament's Maps did not yield the same maps when ranged over again; collect them, and use slices.Values")

// eachMap visits the distinct maps with their positions in r.Maps.
func (r *run) eachMap(visit func(position int, m engine.Map) error) error {
	position := 0
	for m := range r.Maps {
		if position == len(r.mapOrder) {
			return errMapsDiffer
		}
		if i := r.mapOrder[position]; i != duplicateMap {
			if m.Start == nil || mapID(m.Start) != r.ledger.maps[i].ID {
				return errMapsDiffer
			}
			if err := visit(position, m); err != nil {
				return err
			}
		}
		position++
	}
	if position < len(r.mapOrder) {
		return errMapsDiffer
	}
	return nil
}

// seatings returns who plays whom on one map.
func (r *run) seatings() (seatings [][2]int) {
	runners := max(r.GauntletBots, 1)
	for a := range r.Bots {
		for b := a + 1; b < len(r.Bots); b++ {
			if !r.Gauntlet || a < runners && b >= runners {
				seatings = append(seatings, [2]int{a, b}, [2]int{b, a})
			}
		}
	}
	return seatings
}

// countGames sets how many games the run asks for, and how many it already has.
func (r *run) countGames() {
	asked, maps := make([]bool, len(r.ledger.maps)), 0
	for _, i := range r.mapOrder {
		if i != duplicateMap {
			asked[i] = true
			maps++
		}
	}
	seated := map[[2]int32]bool{}
	for _, seats := range r.seatings() {
		seated[r.key(0, 0, seats).bots] = true
	}
	rounds := max(r.Rounds, 1)
	r.progress.Total = rounds * maps * len(seated)
	for key := range r.ledger.games {
		if asked[key.mapIndex] && seated[key.bots] && int(key.round) <= rounds {
			r.progress.Done++
		}
	}
}
