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

	// FairMaps lets the two seats of a pair have a map each, as no map favours a seat.
	FairMaps bool
}

// A Pair is the map on which the versions take the first seat, and that on which they take the
// second. Head to head, the seats are the new version's.
type Pair [2]int32

// IsShared reports whether both seats are played on one map.
func (p Pair) IsShared() bool { return p[0] == p[1] }

// Keys returns the games of one seat on a map. Against each opponent, the new version's comes
// before the old one's.
func (s Sides) Keys(arena int32, seat int) (keys []store.Key) {
	add := func(bot, rival int32) {
		key := store.Key{Map: arena, Round: 1}
		key.Bots[seat], key.Bots[1-seat] = bot, rival
		keys = append(keys, key)
	}
	if len(s.Opponents) == 0 {
		add(s.New, s.Old)
	}
	for _, opponent := range s.Opponents {
		add(s.New, opponent)
		add(s.Old, opponent)
	}
	return keys
}

// GamesPerPair returns how many games it takes to play both seats with so many opponents.
func GamesPerPair(opponents int) int { return max(2, 4*opponents) }

// A Tally counts whole pairs.
type Tally struct {
	Sides
	Games     int
	Record    rating.Record      // It is the new version's.
	Pairs     rating.Pentanomial // So are these.
	Against   [][2]rating.Record // They are the new version's and the old one's, by opponent.
	Forfeits  map[int32]int      // Its keys are bots.
	Identical bool               // No order depended on which version played.

	// Echo is 1 if one version won both games of the last pair, -1 if each won one, and otherwise 0.
	Echo int

	// Lost has the games that the new version lost. Against opponents, it has only those
	// in which the old one did better.
	Lost []store.Key

	ledger         *store.Ledger
	maps           int
	lead           int // It is in half points.
	margin         float64
	all            evidence
	fair           evidence        // It has the pairs without a forfeit.
	firstForfeitTo map[int32]int32 // It has a rival, by bot.
}

// NewTally returns a tally that has counted nothing.
func NewTally(l *store.Ledger, s Sides) *Tally {
	return &Tally{
		Sides: s, Against: make([][2]rating.Record, len(s.Opponents)), Forfeits: map[int32]int{},
		ledger: l, all: newEvidence(s), fair: newEvidence(s), firstForfeitTo: map[int32]int32{},
	}
}

type game struct {
	store.Key
	store.Outcome
	points int     // They are the half points of the version whose game it is.
	margin float64 // It is that version's too.
}

// Count adds a pair if the ledger has all its games, and reports whether it does.
func (t *Tally) Count(pair Pair) bool {
	var games [2][]game // They go by seat.
	for seat, arena := range pair {
		for _, key := range t.Keys(arena, seat) {
			outcome, played := t.ledger.Outcome(key)
			if !played {
				return false
			}
			games[seat] = append(games[seat], game{Key: key, Outcome: outcome, points: outcome.HalfPoints(seat), margin: t.ledger.Margin(key, seat)})
		}
	}
	if t.Games == 0 {
		t.Identical = true
	}
	t.Games += 2 * len(games[0])

	r := results{isShared: pair.IsShared()}
	if len(t.Opponents) == 0 {
		t.countHeadToHead(&r, games[0][0], games[1][0])
	}
	for opponent := range t.Opponents {
		t.countAgainst(&r, opponent, games)
	}
	for _, m := range r.bothSeats() {
		t.lead += m.New - m.Old
		t.Pairs[m.New]++
	}
	t.maps += len(r.byMap())
	t.all.Add(r)
	if t.countForfeits(games[0])+t.countForfeits(games[1]) == 0 {
		t.fair.Add(r)
	}
	return true
}

func (t *Tally) countHeadToHead(r *results, first, second game) {
	t.Identical = t.Identical && r.isShared && first.Outcome == second.Outcome
	t.Echo = (first.points - 1) * (second.points - 1)
	for seat, g := range [2]game{first, second} {
		t.Record.Add(g.points)
		t.margin += g.margin
		if g.points == 0 {
			t.Lost = append(t.Lost, g.Key)
		}
		r.bySeat[seat] = []paired.Meeting{{New: g.points, Old: 2 - g.points}}
	}
}

func (t *Tally) countAgainst(r *results, opponent int, games [2][]game) {
	for seat := range games {
		newGame, oldGame := games[seat][2*opponent], games[seat][2*opponent+1]
		t.Identical = t.Identical && newGame.Outcome == oldGame.Outcome
		t.Record.Add(newGame.points)
		t.Against[opponent][0].Add(newGame.points)
		t.Against[opponent][1].Add(oldGame.points)
		t.margin += newGame.margin - oldGame.margin
		if newGame.points == 0 && oldGame.points > 0 {
			t.Lost = append(t.Lost, newGame.Key)
		}
		r.bySeat[seat] = append(r.bySeat[seat], paired.Meeting{New: newGame.points, Old: oldGame.points})
	}
}

// Lead returns the new version's score less the old one's, once a pair has been counted.
func (t *Tally) Lead() float64 { return float64(t.lead) / float64(2*t.Record.Games()) }

// Margin is like [Tally.Lead], but weighs each game by how clearly it was won.
func (t *Tally) Margin() float64 { return t.margin / float64(t.Games) }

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
