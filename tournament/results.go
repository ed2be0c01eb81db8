package tournament

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Record counts one bot's games.
type Record struct {
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Games returns the number of games.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// Score returns the share of the points taken, with a draw as half a win. It
// is 0 without games.
func (r Record) Score() float64 {
	return float64(2*r.Wins+r.Draws) / float64(2*max(r.Games(), 1))
}

func recordOf(t store.Tally) Record {
	return Record{Losses: t.ByHalfPoints[0], Draws: t.ByHalfPoints[1], Wins: t.ByHalfPoints[2]}
}

func (r *Record) add(halfPoints int) {
	switch halfPoints {
	case 0:
		r.Losses++
	case 1:
		r.Draws++
	default:
		r.Wins++
	}
}

// A Standing is how one bot did.
type Standing struct {
	Name string
	Record
	rating.Rating                          // against the mean of the bots
	Faults        map[replay.FaultKind]int // games forfeited
	TurnTime      time.Duration            // its own, if it had time odds

	// Problem, if not empty, is why it could not play when last it was entered.
	// Its games are from before that.
	Problem string
}

// A WinTable holds, at [i][j], the record of the bot ranked i against the bot
// ranked j.
type WinTable [][]Record

// Results are the standings of a tournament. They do not depend on the order in
// which its games were played.
type Results struct {
	Rules     replay.Rules
	Seed      uint64
	Games     int
	Maps      int        // on which a game was played
	Standings []Standing // of the bots that have played, best first
	WinTable  WinTable
	Absent    []Absence // those that have never played

	ledger *store.Ledger
	ranked []int // the ledger's index of each standing
	rank   []int // by the ledger's index
}

// ByMap yields the name and win table of each map on which a game was played.
func (r *Results) ByMap() iter.Seq2[string, WinTable] {
	return func(yield func(string, WinTable) bool) {
		for i, games := range r.ledger.GamesOn {
			if len(games) > 0 && !yield(r.ledger.Maps[i].Name, r.tabulate(games)) {
				return
			}
		}
	}
}

func (r *Results) tabulate(gamesOnMaps ...[]store.Played) WinTable {
	table := make(WinTable, len(r.Standings))
	for i := range table {
		table[i] = make([]Record, len(table))
	}
	for _, games := range gamesOnMaps {
		for _, g := range games {
			for seat, bot := range g.Bots {
				table[r.rank[bot]][r.rank[g.Bots[1-seat]]].add(g.HalfPoints(seat))
			}
		}
	}
	return table
}

func newResults(l *store.Ledger) *Results {
	r := &Results{
		Rules: l.Manifest.Rules, Seed: l.Manifest.Seed, Games: l.Games(),
		ledger: l, rank: make([]int, len(l.Tallies)),
	}

	// Numbering the players by name makes the fit independent of who entered first.
	var players []int
	for bot, record := range l.Tallies {
		if record.Games() > 0 {
			players = append(players, bot)
		}
	}
	slices.SortFunc(players, func(a, b int) int { return strings.Compare(l.Manifest.Bots[a].Name, l.Manifest.Bots[b].Name) })
	number := make([]int, len(l.Tallies))
	for n, bot := range players {
		number[bot] = n
	}
	pairs := l.Pairs()
	for i, p := range pairs {
		pairs[i].A, pairs[i].B = number[p.A], number[p.B]
	}
	for _, games := range l.GamesOn {
		if len(games) > 0 {
			r.Maps++
		}
	}
	ratings := rating.Fit(len(players), pairs)

	slices.SortStableFunc(players, func(a, b int) int {
		const resolution = 1e4 // ratings closer than this differ only by rounding
		eloA, eloB := math.Round(resolution*ratings[number[a]].Elo), math.Round(resolution*ratings[number[b]].Elo)
		return cmp.Compare(eloB, eloA)
	})
	r.ranked = players
	for rank, bot := range players {
		r.rank[bot] = rank
		stored := l.Manifest.Bots[bot]
		r.Standings = append(r.Standings, Standing{
			Name: stored.Name, Record: recordOf(l.Tallies[bot]), Rating: ratings[number[bot]], Faults: l.Tallies[bot].Faults, TurnTime: stored.TurnTime,
		})
	}
	r.addAbsences(l.Manifest.Absent)
	r.WinTable = r.tabulate(l.GamesOn...)
	return r
}

// addAbsences gives each entrant one row, even if it played and later broke.
func (r *Results) addAbsences(absent []store.Absence) {
	for _, a := range absent {
		if i := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Name == a.Name }); i >= 0 {
			r.Standings[i].Problem = a.Cause
		} else {
			r.Absent = append(r.Absent, Absence(a))
		}
	}
}
