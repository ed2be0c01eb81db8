package tournament

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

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

	ledger *ledger
	rank   []int // by the ledger's index
}

// ByMap yields the name and win table of each map on which a game was played.
func (r *Results) ByMap() iter.Seq2[string, WinTable] {
	return func(yield func(string, WinTable) bool) {
		for i, games := range r.ledger.gamesOn {
			if len(games) > 0 && !yield(r.ledger.maps[i].Name, r.tabulate(games)) {
				return
			}
		}
	}
}

func (r *Results) tabulate(gamesOnMaps ...[]playedGame) WinTable {
	table := make(WinTable, len(r.Standings))
	for i := range table {
		table[i] = make([]Record, len(table))
	}
	for _, games := range gamesOnMaps {
		for _, g := range games {
			for seat, bot := range g.bots {
				table[r.rank[bot]][r.rank[g.bots[1-seat]]].add(g.halfPoints(seat))
			}
		}
	}
	return table
}

func (l *ledger) results() *Results {
	r := &Results{
		Rules: l.manifest.Rules, Seed: l.manifest.Seed, Games: len(l.games),
		ledger: l, rank: make([]int, len(l.records)),
	}

	// Numbering the players by name makes the fit independent of who entered first.
	var players []int
	for bot, record := range l.records {
		if record.Games() > 0 {
			players = append(players, bot)
		}
	}
	slices.SortFunc(players, func(a, b int) int { return strings.Compare(l.manifest.Bots[a].Name, l.manifest.Bots[b].Name) })
	number := make([]int, len(l.records))
	for n, bot := range players {
		number[bot] = n
	}
	pairs := make([]rating.Pair, 0, len(l.games)/2)
	for _, games := range l.gamesOn {
		if len(games) > 0 {
			pairs = appendPairs(pairs, games, number)
			r.Maps++
		}
	}
	ratings := rating.Fit(len(players), pairs)

	slices.SortStableFunc(players, func(a, b int) int {
		const resolution = 1e4 // ratings closer than this differ only by rounding
		eloA, eloB := math.Round(resolution*ratings[number[a]].Elo), math.Round(resolution*ratings[number[b]].Elo)
		return cmp.Compare(eloB, eloA)
	})
	for rank, bot := range players {
		r.rank[bot] = rank
		stored := l.manifest.Bots[bot]
		r.Standings = append(r.Standings, Standing{
			Name: stored.Name, Record: l.records[bot], Rating: ratings[number[bot]], Faults: l.faults[bot], TurnTime: stored.TurnTime,
		})
	}
	r.addAbsences(l.manifest.Absent)
	r.WinTable = r.tabulate(l.gamesOn...)
	return r
}

// addAbsences gives each entrant one row, even if it played and later broke.
func (r *Results) addAbsences(absent []Absence) {
	for _, a := range absent {
		if i := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Name == a.Name }); i >= 0 {
			r.Standings[i].Problem = a.Cause
		} else {
			r.Absent = append(r.Absent, a)
		}
	}
}

// appendPairs joins one map's games into seat-swapped pairs, and folds together
// the rounds in which both games went exactly the same way.
func appendPairs(pairs []rating.Pair, games []playedGame, number []int) []rating.Pair {
	type course struct {
		bots          [2]int32
		first, second outcome
		whole         bool
	}
	seen := map[course]int{} // index into pairs
	for _, g := range games {
		c := course{bots: g.bots, first: g.outcome, whole: g.twin != noTwin}
		if c.whole && g.bots[0] > g.bots[1] {
			continue // counted with its other half
		}
		if c.whole {
			c.second = games[g.twin].outcome
		}
		if i, repeated := seen[c]; repeated {
			pairs[i].Times++
			continue
		}
		p := rating.Pair{A: number[g.bots[0]], B: number[g.bots[1]], Games: 1, Points: float64(c.first.halfPoints(0)) / 2, Times: 1}
		if c.whole {
			p.Games, p.Points = 2, p.Points+float64(c.second.halfPoints(1))/2
		}
		seen[c], pairs = len(pairs), append(pairs, p)
	}
	return pairs
}
