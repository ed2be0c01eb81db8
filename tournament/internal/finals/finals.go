// Package finals says which ranks of a round robin are sure, and how long it must go on. Both
// follow from the folder's games alone, so a run and a reader agree.
//
// The unit of evidence is the map, on which everyone plays everyone in both seats. Two bots are
// told apart by a paired t-test of their points on each map. It asks for three standard errors,
// and not two, to allow for a look after every round and for many rivals.
package finals

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// FewestMaps is the least on which two bots can be told apart, since fewer may all go one way by
// chance, and then show no spread. Two that have been level on every one of so many are twins,
// whom no more games would part.
const FewestMaps = 9

// Players returns the ledger's index of each bot that plays.
func Players(m rundir.Manifest) (players []int32) {
	for i, b := range m.Bots {
		if b.Status == rundir.Current {
			players = append(players, int32(i))
		}
	}
	return players
}

// GamesPerMap returns how many it takes for each of so many bots to meet the rest in both seats.
func GamesPerMap(bots int) int { return bots * (bots - 1) }

// A Table has each bot's half points on each map on which all the games have been played.
type Table struct {
	ledger  *store.Ledger
	players []int32
	points  [][]int // They go by the ledger's index of the bot.
	maps    int
}

// New reads the ledger of a finals.
func New(l *store.Ledger) Table {
	t := Table{ledger: l, players: Players(l.Manifest), points: make([][]int, len(l.Manifest.Bots))}
	for _, games := range l.GamesOn {
		if len(games) < t.gamesPerMap() {
			continue
		}
		for _, bot := range t.players {
			t.points[bot] = append(t.points[bot], 0)
		}
		for _, g := range games {
			for seat, bot := range g.Bots {
				t.points[bot][t.maps] += g.HalfPoints(seat)
			}
		}
		t.maps++
	}
	return t
}

func (t Table) gamesPerMap() int { return GamesPerMap(len(t.players)) }

// lead returns the sum of one bot's leads over another on each map, and that of their squares.
func (t Table) lead(a, b int32) (sum, squares int64) {
	for i := range t.maps {
		lead := int64(t.points[a][i] - t.points[b][i])
		sum, squares = sum+lead, squares+lead*lead
	}
	return sum, squares
}

// isSurelyAbove tests whether t² ≥ 9(n+6)/(n-1), which chance passes about three times in a
// thousand for any n. It adds no floating-point numbers, so that every platform agrees.
func (t Table) isSurelyAbove(a, b int32) bool {
	sum, squares := t.lead(a, b)
	n := int64(t.maps)
	lead, spread := float64(sum*(n-1)), float64(n*squares-sum*sum)
	return n >= FewestMaps && lead > 0 && lead*lead >= float64(9*(n+6))*spread
}

// Ranks returns the best and the worst that a bot could truly have. They are equal if it has been
// told apart from all the rest.
func (t Table) Ranks(bot int32) (best, worst int) {
	best, worst = 1, len(t.players)
	for _, other := range t.players {
		if t.isSurelyAbove(other, bot) {
			best++
		} else if t.isSurelyAbove(bot, other) {
			worst--
		}
	}
	return best, worst
}

// isSettled reports whether every two bots are either told apart or twins.
func (t Table) isSettled() bool {
	return t.maps >= FewestMaps && !slices.ContainsFunc(t.players, func(a int32) bool {
		return slices.ContainsFunc(t.players, func(b int32) bool {
			_, squares := t.lead(a, b)
			return squares > 0 && !t.isSurelyAbove(a, b) && !t.isSurelyAbove(b, a)
		})
	})
}

// MapsDue returns how many maps there are to the end of the round that is being played, or that
// must come next. A map that has been begun is always finished.
func (t Table) MapsDue() int {
	plan, begun := t.ledger.Manifest.Finals, len(t.ledger.Maps)
	if !t.ledger.Manifest.League.FreshMaps {
		return begun
	}
	due := (begun + plan.Round - 1) / plan.Round * plan.Round
	if t.maps == due && !t.isSettled() {
		due += plan.Round
	}
	return max(begun, min(due, plan.Games/cmp.Or(t.gamesPerMap(), 1)))
}

// GamesDue is like [Table.MapsDue], in games.
func (t Table) GamesDue() int { return t.MapsDue() * t.gamesPerMap() }
