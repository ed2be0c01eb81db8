package tournament

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Standing is how one bot did.
type Standing struct {
	Name string
	rating.Record
	rating.Rating                          // It is against the anchor, or else the mean of the standings.
	Faults        map[replay.FaultKind]int // It counts games forfeited.
	TurnTime      time.Duration            // It is its own, if it had time odds.
	Learns        bool                     // It keeps state from one game to the next.

	Rank        int  // It counts from 1, and is the same for equal ratings.
	Provisional bool // It has under 20 games, or an interval wider than ±100 Elo.
	Version     int  // In a league it counts from 1.
	Panel       bool // It ran a gauntlet, and the folder has no other kind of game.

	// In the finals, these are the ranks between which its true one lies. They are equal if that is sure.
	BestRank, WorstRank int

	// Problem, if not empty, is why it could not play when last it was entered.
	// Its games are from before that or, in a league, those of an earlier version.
	Problem string
}

// A WinTable holds, at [i][j], the record of the bot ranked i against the bot
// ranked j.
type WinTable [][]rating.Record

// Results are the standings of a tournament. They do not depend on the order in
// which its games were played.
type Results struct {
	Rules     replay.Rules
	Seed      uint64
	Games     int
	Maps      int        // A game was played on so many.
	Standings []Standing // They are those of the bots that have played, best first.
	WinTable  WinTable
	Absent    []rundir.Absence // They are those that have never played.

	Unplayed int       // It counts games that runs have asked for, and have not played.
	Anchor   string    // It is the bot whose Elo is 0, or "" for the mean of the standings.
	WeakLink *WeakLink // It is nil if the field is well enough connected to rank.

	// Former holds, in the order of entry and without ranks, a league's versions that no
	// longer play: those replaced as NAME@N, and those retired as NAME. Their games count
	// in the ratings and records, but not in the win tables.
	Former []Standing

	League  bool
	Finals  *rundir.Finals // It is nil unless they are those of a league's finals.
	Waiting []Standing     // They are a league's versions that are yet to play, which are in Absent too.

	ledger *store.Ledger
	ranked []int // It has the ledger's index of each standing.
	places []int // They are indexes into Standings, or -1, by the ledger's index.
}

// A WeakLink is the two bots whose order rests on the fewest games.
type WeakLink struct {
	Bots  [2]string
	Pairs float64 // Their connection is worth so many maps played between the two, or 0 if there is none.
}

// ByMap yields the name and win table of each map on which a game was played.
func (r *Results) ByMap() iter.Seq2[string, WinTable] {
	return func(yield func(string, WinTable) bool) {
		for i, games := range r.ledger.GamesOn {
			if slices.ContainsFunc(games, r.isTabulated) && !yield(r.ledger.Maps[i].Name, r.tabulate(games)) {
				return
			}
		}
	}
}

func (r *Results) isTabulated(g store.Played) bool {
	return r.places[g.Bots[0]] >= 0 && r.places[g.Bots[1]] >= 0
}

func (r *Results) tabulate(gamesOnMaps ...[]store.Played) WinTable {
	table := make(WinTable, len(r.Standings))
	for i := range table {
		table[i] = make([]rating.Record, len(table))
	}
	for _, games := range gamesOnMaps {
		for _, g := range games {
			if !r.isTabulated(g) {
				continue
			}
			for seat, bot := range g.Bots {
				table[r.places[bot]][r.places[g.Bots[1-seat]]].Add(g.HalfPoints(seat))
			}
		}
	}
	return table
}

// Timings returns the timing of each bot in the standings, in their order.
func (r *Results) Timings() []rundir.Timing {
	timings := make([]rundir.Timing, len(r.Standings))
	for rank, bot := range r.ranked {
		timings[rank] = r.ledger.Tallies[bot].Timing
	}
	return timings
}

// SortTies orders the bots of equal rank by another key than their names. It changes no copy of the results.
func (r *Results) SortTies(key func(name string) string) {
	order := make([]int, len(r.Standings))
	for i := range order {
		order[i] = i
	}
	standings, ranked, wins := r.Standings, r.ranked, r.WinTable
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(standings[a].Rank-standings[b].Rank, cmp.Compare(key(standings[a].Name), key(standings[b].Name)))
	})
	r.Standings, r.ranked, r.WinTable, r.places = nil, nil, nil, slices.Clone(r.places)
	for place, i := range order {
		row := make([]rating.Record, len(order))
		for column, j := range order {
			row[column] = wins[i][j]
		}
		r.Standings, r.ranked, r.WinTable = append(r.Standings, standings[i]), append(r.ranked, ranked[i]), append(r.WinTable, row)
		r.places[ranked[i]] = place
	}
}
