package tournament

import (
	"iter"

	"github.com/planetwars/planetwars/engine"
)

// A scheduled game is one that the run asks for.
type scheduled struct {
	key   gameKey
	arena engine.Map
	seats [2]int // indexes into Bots
}

// schedule yields the games round by round and map by map, the two seats of a
// pair together, so that a run cut short has treated all bots alike.
func (r *run) schedule() iter.Seq[scheduled] {
	return func(yield func(scheduled) bool) {
		seatings := r.seatings()
		for round := range max(r.Rounds, 1) {
			for position, m := range r.maps() {
				for _, seats := range seatings {
					if !yield(scheduled{r.key(r.mapOrder[position], round+1, seats), m, seats}) {
						return
					}
				}
			}
		}
	}
}

func (r *run) key(mapIndex int32, round int, seats [2]int) gameKey {
	return gameKey{mapIndex, int32(round), [2]int32{r.entrants[seats[0]], r.entrants[seats[1]]}}
}

// maps yields the distinct maps with their positions in r.Maps.
func (r *run) maps() iter.Seq2[int, engine.Map] {
	return func(yield func(int, engine.Map) bool) {
		position := 0
		for m := range r.Maps {
			if position == len(r.mapOrder) || r.mapOrder[position] != duplicateMap && !yield(position, m) {
				return
			}
			position++
		}
	}
}

// seatings returns who plays whom on one map.
func (r *run) seatings() (seatings [][2]int) {
	for a := range r.Bots {
		for b := a + 1; b < len(r.Bots) && (a == 0 || !r.Gauntlet); b++ {
			seatings = append(seatings, [2]int{a, b}, [2]int{b, a})
		}
	}
	return seatings
}

// countGames sets how many games the run asks for, and how many it already has.
func (r *run) countGames() {
	asked, seated := map[int32]bool{}, map[[2]int32]bool{}
	for _, i := range r.mapOrder {
		asked[i] = true
	}
	delete(asked, duplicateMap)
	for _, seats := range r.seatings() {
		seated[r.key(0, 0, seats).bots] = true
	}
	rounds := max(r.Rounds, 1)
	r.progress.Total = rounds * len(asked) * len(seated)
	for key := range r.ledger.games {
		if asked[key.mapIndex] && seated[key.bots] && int(key.round) <= rounds {
			r.progress.Done++
		}
	}
}
