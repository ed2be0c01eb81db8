package store

import "github.com/planetwars/planetwars/tournament/internal/elo"

// Pairs returns what each two bots made of each map, in one seat or both, by the ledger's
// indexes. It folds together the rounds of a map in which the games went exactly the same way.
func (l *Ledger) Pairs() []elo.Pair {
	pairs := make([]elo.Pair, 0, max(l.Games()/2, min(l.Games(), len(l.Maps))))
	for _, games := range l.GamesOn {
		pairs = appendPairs(pairs, games)
	}
	return pairs
}

func appendPairs(pairs []elo.Pair, games []Played) []elo.Pair {
	type course struct {
		bots          [2]int32
		first, second Outcome
		whole         bool
	}
	seen := map[course]int{} // It has indexes into pairs.
	for _, g := range games {
		c := course{bots: g.Bots, first: g.Outcome, whole: g.twin != noTwin}
		if c.whole && g.Bots[0] > g.Bots[1] {
			continue // It is counted with its other half.
		}
		if c.whole {
			c.second = games[g.twin].Outcome
		}
		if i, repeated := seen[c]; repeated {
			pairs[i].Times++
			continue
		}
		p := elo.Pair{A: int(g.Bots[0]), B: int(g.Bots[1]), Games: 1, Points: float64(c.first.HalfPoints(0)) / 2, Times: 1}
		if c.whole {
			p.Games = 2
			p.Points += float64(c.second.HalfPoints(1)) / 2
		}
		seen[c] = len(pairs)
		pairs = append(pairs, p)
	}
	return pairs
}
