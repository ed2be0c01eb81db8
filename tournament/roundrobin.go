package tournament

import (
	"errors"
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// A plan is the games of a round robin or a gauntlet.
type plan struct {
	maps     mapList
	seatings [][2]int32 // They say who plays whom on each map, by the ledger's indexes.
	rounds   int
}

// seatings pairs the entrants in both seats. If there are runners, so many of the
// first meet the rest, and no others meet.
func seatings(entrants []int32, runners int) (seatings [][2]int32) {
	for a, first := range entrants {
		for b, second := range entrants {
			if a < b && (runners == 0 || a < runners && b >= runners) {
				seatings = append(seatings, [2]int32{first, second}, [2]int32{second, first})
			}
		}
	}
	return seatings
}

// matches yields the games round by round and map by map, the two seats of a pair
// together, so that a run cut short has treated all bots alike.
func (p plan) matches(yield func(loop.Match, error) bool) {
	for round := range int32(p.rounds) {
		for m, err := range p.maps.distinct {
			if err != nil {
				yield(loop.Match{}, err)
				return
			}
			for _, bots := range p.seatings {
				if !yield(loop.Match{Key: store.Key{Map: m.Index, Round: round + 1, Bots: bots}, Arena: m.Map}, nil) {
					return
				}
			}
		}
	}
}

// progress counts the plan's games, and those of them that a ledger has.
func (p plan) progress(l *store.Ledger) Progress {
	asked := make([]bool, len(l.Maps))
	for _, i := range p.maps.indexes {
		if i != duplicateMap {
			asked[i] = true
		}
	}
	seated := map[[2]int32]bool{}
	for _, bots := range p.seatings {
		seated[bots] = true
	}
	progress := Progress{Total: p.rounds * p.maps.len() * len(seated)}
	for key := range l.Keys() {
		if asked[key.Map] && seated[key.Bots] && int(key.Round) <= p.rounds {
			progress.Done++
		}
	}
	return progress
}

// A roundRobin is the schedule that plays a plan from start to end.
type roundRobin struct {
	next func() (loop.Match, error, bool)
	stop func() // It must be called after the run.
}

func newRoundRobin(p plan) roundRobin {
	next, stop := iter.Pull2(p.matches)
	return roundRobin{next, stop}
}

func (r roundRobin) Next() (loop.Match, error) {
	match, err, more := r.next()
	if !more {
		return loop.Match{}, loop.ErrFinished
	}
	return match, err
}

func (roundRobin) Hear(store.Key) bool { return false }

// A mapList is a tournament's maps, which are made again each time they are needed.
type mapList struct {
	all     iter.Seq[engine.Map]
	indexes []int32        // They are the ledger's, by position in all.
	unsaved map[int32]bool // It has the indexes of those that the folder lacks, or has by another name.
	ledger  *store.Ledger
}

// duplicateMap stands in a list's indexes for a map whose content came earlier.
const duplicateMap = -1

var errMapsDiffer = errors.New("the tournament's Maps did not yield the same maps when ranged over again; collect them, and use slices.Values")

// len counts the distinct maps.
func (l mapList) len() (maps int) {
	for _, i := range l.indexes {
		if i != duplicateMap {
			maps++
		}
	}
	return maps
}

// splitUnsaved returns the list twice: with only the unsaved maps that have no games marked as
// such, and with only the rest.
func (l mapList) splitUnsaved() (unplayed, played mapList) {
	unplayed, played = l, l
	unplayed.unsaved, played.unsaved = map[int32]bool{}, map[int32]bool{}
	for i := range l.unsaved {
		if len(l.ledger.GamesOn[i]) == 0 {
			unplayed.unsaved[i] = true
		} else {
			played.unsaved[i] = true
		}
	}
	return unplayed, played
}

// distinct yields each map once. An error is the last thing that it yields.
func (l mapList) distinct(yield func(duel.Arena, error) bool) {
	position := 0
	for m := range l.all {
		if position == len(l.indexes) || !l.isAt(position, m) {
			yield(duel.Arena{}, errMapsDiffer)
			return
		}
		if index := l.indexes[position]; index != duplicateMap && !yield(duel.Arena{Map: m, Index: index, IsUnsaved: l.unsaved[index]}, nil) {
			return
		}
		position++
	}
	if position < len(l.indexes) {
		yield(duel.Arena{}, errMapsDiffer)
	}
}

func (l mapList) isAt(position int, m engine.Map) bool {
	index := l.indexes[position]
	return index == duplicateMap || m.Start != nil && store.MapID(m.Start) == l.ledger.Maps[index].ID
}
