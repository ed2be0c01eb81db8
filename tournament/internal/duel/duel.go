// Package duel reads, from a ledger, how a new version of a bot does against an old one.
// The two play each other or, if there are opponents, each plays those.
package duel

import (
	"github.com/planetwars/planetwars/tournament/internal/paired"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
)

// Sides are the bots of a duel, by a ledger's indexes.
type Sides struct {
	New, Old  int32
	Opponents []int32
}

// Keys returns the games on a map. Each is followed by its seat-swapped twin.
func (s Sides) Keys(arena int32) (keys []store.Key) {
	pair := func(bot, rival int32) {
		key := store.Key{Map: arena, Round: 1, Bots: [2]int32{bot, rival}}
		keys = append(keys, key, key.Swapped())
	}
	if len(s.Opponents) == 0 {
		pair(s.New, s.Old)
	}
	for _, opponent := range s.Opponents {
		pair(s.New, opponent)
		pair(s.Old, opponent)
	}
	return keys
}

// A Tally counts whole maps.
type Tally struct {
	Sides
	Games     int
	Record    rating.Record      // It is the new version's.
	Pairs     rating.Pentanomial // So are these.
	Against   [][2]rating.Record // They are the new version's and the old one's, by opponent.
	Forfeits  map[int32]int      // Its keys are bots.
	Identical bool               // No order depended on which version played.

	// Lost has the games that the new version lost. Against opponents, it has only those
	// in which the old one did better.
	Lost []store.Key

	ledger         *store.Ledger
	maps           int
	lead           int // It is in half points.
	all            evidence
	fair           evidence        // It has the maps without a forfeit.
	firstForfeitTo map[int32]int32 // It has a rival, by bot.
}

// NewTally returns a tally that has counted nothing.
func NewTally(l *store.Ledger, s Sides) *Tally {
	return &Tally{
		Sides: s, Against: make([][2]rating.Record, len(s.Opponents)), Forfeits: map[int32]int{},
		ledger: l, all: newEvidence(len(s.Opponents)), fair: newEvidence(len(s.Opponents)), firstForfeitTo: map[int32]int32{},
	}
}

// Count adds a map if the ledger has all its games, and reports whether it does.
func (t *Tally) Count(arena int32) bool {
	keys := t.Keys(arena)
	games := make([]game, len(keys))
	for i, key := range keys {
		outcome, played := t.ledger.Outcome(key)
		if !played {
			return false
		}
		games[i] = game{Key: key, Outcome: outcome, points: outcome.HalfPoints(i % 2)}
	}
	if t.maps == 0 {
		t.Identical = true
	}
	t.maps++
	t.Games += len(games)

	var meetings []paired.Meeting
	if len(t.Opponents) == 0 {
		meetings = append(meetings, t.countHeadToHead(games))
	}
	for i := range t.Opponents {
		meetings = append(meetings, t.countAgainst(i, games[4*i:4*i+2], games[4*i+2:4*i+4]))
	}
	for _, m := range meetings {
		t.lead += m.New - m.Old
	}
	t.all.Add(meetings)
	if t.countForfeits(games) == 0 {
		t.fair.Add(meetings)
	}
	return true
}

type game struct {
	store.Key
	store.Outcome
	points int // They are half points, of the version whose pair it is in.
}

func (t *Tally) countHeadToHead(pair []game) paired.Meeting {
	t.Identical = t.Identical && pair[0].Outcome == pair[1].Outcome
	for _, g := range pair {
		t.Record.Add(g.points)
		if g.points == 0 {
			t.Lost = append(t.Lost, g.Key)
		}
	}
	points := pair[0].points + pair[1].points
	t.Pairs[points]++
	return paired.Meeting{New: points, Old: 4 - points}
}

func (t *Tally) countAgainst(opponent int, newPair, oldPair []game) (m paired.Meeting) {
	for seat, newGame := range newPair {
		oldGame := oldPair[seat]
		t.Identical = t.Identical && newGame.Outcome == oldGame.Outcome
		t.Record.Add(newGame.points)
		t.Against[opponent][0].Add(newGame.points)
		t.Against[opponent][1].Add(oldGame.points)
		if newGame.points == 0 && oldGame.points > 0 {
			t.Lost = append(t.Lost, newGame.Key)
		}
		m.New += newGame.points
		m.Old += oldGame.points
	}
	t.Pairs[m.New]++
	return m
}

// Lead returns the new version's score less the old one's, once a map has been counted.
func (t *Tally) Lead() float64 { return float64(t.lead) / float64(2*t.Record.Games()) }

func (t *Tally) countForfeits(games []game) (forfeits int) {
	for _, g := range games {
		for seat, bot := range g.Bots {
			if !g.Forfeited[seat] {
				continue
			}
			if t.Forfeits[bot] == 0 {
				t.firstForfeitTo[bot] = g.Bots[1-seat]
			}
			t.Forfeits[bot]++
			forfeits++
		}
	}
	return forfeits
}
