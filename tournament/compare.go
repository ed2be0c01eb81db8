package tournament

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Comparison says whether the first of two bots is the better. It counts the
// pairs in the order of the maps, up to the one that decided it, so it is the
// same however many games were played at once.
type Comparison struct {
	Verdict   rating.Verdict
	Record    // the first bot's
	Pairs     rating.Pentanomial
	Forfeits  [2]int // games forfeited by each bot
	Identical bool   // in every pair, swapping the bots changed no order
	Lost      []Loss // by the first bot, in order

	// FirstFaults has the earliest forfeit of each bot that has any.
	FirstFaults [2]*replay.Fault
	// RestsOnForfeits is true if the pairs without a forfeit do not give the verdict.
	RestsOnForfeits bool
}

// A Loss is a game that the first bot of a comparison lost.
type Loss struct {
	ID     string `json:"id"`
	Map    string `json:"map"`
	Player int    `json:"player"` // 1 or 2
	Seed   uint64 `json:"seed"`
}

// Compare plays a tournament of two bots and one round until the test decides
// or the maps run out. Like [Tournament.Run], it may return both the comparison
// so far and an error. A pair with a game that cannot be played is left out, and
// reported in the error.
func (t *Tournament) Compare(ctx context.Context, test rating.SPRT) (*Comparison, error) {
	const maxElo = 1000
	if len(t.Bots) != 2 || t.Rounds > 1 {
		return nil, errors.New("a comparison takes two bots and one round")
	}
	if valid := test.Elo0 < test.Elo1 && math.Abs(test.Elo0) <= maxElo && math.Abs(test.Elo1) <= maxElo; !valid {
		return nil, errors.New("elo0 must be less than elo1, and both within ±1000")
	}
	r, err := t.begin(ctx)
	if err != nil {
		return nil, err
	}
	s := &sequence{run: r, test: test, Comparison: Comparison{Verdict: rating.Undecided}}
	r.decided = s.advance
	err = r.playAll(ctx)
	return s.conclude(), errors.Join(err, r.close())
}

// A sequence is a comparison being counted.
type sequence struct {
	Comparison
	run         *run
	test        rating.SPRT
	next        int                // position in the maps
	fairlyEnded rating.Pentanomial // the pairs without a forfeit
}

// advance counts the pairs that are next in order, and reports whether it is done.
func (s *sequence) advance() bool {
	r := s.run
	for ; s.Verdict == rating.Undecided && s.next < len(r.mapOrder); s.next++ {
		if r.mapOrder[s.next] == duplicateMap {
			continue
		}
		key := r.key(r.mapOrder[s.next], 1, [2]int{0, 1})
		if s.addPair(key) {
			s.Verdict = s.test.Verdict(s.Pairs)
		} else if !slices.ContainsFunc(r.unplayed, func(g unplayedGame) bool { return g.key.mapIndex == key.mapIndex }) {
			return false
		}
	}
	return true
}

func (s *sequence) conclude() *Comparison {
	l, bots := s.run.ledger, s.run.entrants
	for i, bot := range bots {
		if s.Forfeits[i] > 0 {
			s.FirstFaults[i] = new(l.firstFaults[[2]int32{bot, bots[1-i]}].Fault)
		}
	}
	s.RestsOnForfeits = s.Verdict != rating.Undecided && s.test.Verdict(s.fairlyEnded) != s.Verdict
	c := s.Comparison // a copy, which does not keep the run in memory
	return &c
}

// addPair counts a game and its seat-swapped twin, if both have been played.
func (s *sequence) addPair(key gameKey) bool {
	c, l := &s.Comparison, s.run.ledger
	keys := [2]gameKey{key, key.swapped()}
	first, firstPlayed := l.outcomeOf(keys[0])
	second, secondPlayed := l.outcomeOf(keys[1])
	if !firstPlayed || !secondPlayed {
		return false
	}
	c.Identical = first == second && (c.Identical || c.Games() == 0)
	halfPoints := first.halfPoints(0) + second.halfPoints(1)
	c.Pairs[halfPoints]++
	if first.forfeited == [2]bool{} && second.forfeited == [2]bool{} {
		s.fairlyEnded[halfPoints]++
	}
	for seat, o := range [2]outcome{first, second} {
		c.add(o.halfPoints(seat))
		if o.halfPoints(seat) == 0 {
			g := l.identify(keys[seat])
			c.Lost = append(c.Lost, Loss{ID: g.ID, Map: l.maps[key.mapIndex].Name, Player: seat + 1, Seed: g.Seed})
		}
		for bot, botSeat := range [2]int{seat, 1 - seat} {
			if o.forfeited[botSeat] {
				c.Forfeits[bot]++
			}
		}
	}
	return true
}
