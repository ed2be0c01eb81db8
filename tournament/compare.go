package tournament

import (
	"context"
	"errors"
	"math"

	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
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
	r, err := t.begin(ctx, untilDecided)
	if err != nil {
		return nil, err
	}
	s := newSequence(r.plan, r.ledger, test)
	defer s.games.stop()

	// Its first games could otherwise wait behind hundreds that it will never need.
	const firstJobs = 32
	most := t.jobs()
	err = r.play(ctx, s, func() int { return min(most, firstJobs+s.heard) })
	return s.conclude(), errors.Join(err, r.close())
}

// A sequence is the schedule of a comparison: a round robin that ends once the pairs,
// counted in order, give a verdict.
type sequence struct {
	Comparison
	games  roundRobin
	ledger *store.Ledger
	bots   [2]int32
	test   rating.SPRT

	uncounted   []int32            // maps
	unplayable  map[int32]bool     // likewise
	fairlyEnded rating.Pentanomial // the pairs without a forfeit
	heard       int                // games
}

func newSequence(p plan, l *store.Ledger, test rating.SPRT) *sequence {
	s := &sequence{
		Comparison: Comparison{Verdict: rating.Undecided},
		games:      newRoundRobin(p), ledger: l, bots: p.seatings[0], test: test,
		uncounted: p.maps.indexes, unplayable: map[int32]bool{},
	}
	s.count()
	return s
}

func (s *sequence) Next() (loop.Match, error) {
	if s.Verdict != rating.Undecided {
		return loop.Match{}, loop.ErrFinished
	}
	return s.games.Next()
}

func (s *sequence) Hear(key store.Key) (decided bool) {
	s.heard++
	if !s.ledger.Has(key) {
		s.unplayable[key.Map] = true
	}
	s.count()
	return s.Verdict != rating.Undecided
}

// count takes in the pairs that are next in order.
func (s *sequence) count() {
	for s.Verdict == rating.Undecided && len(s.uncounted) > 0 {
		switch next := s.uncounted[0]; {
		case next == duplicateMap, s.unplayable[next]:
		case s.addPair(store.Key{Map: next, Round: 1, Bots: s.bots}):
			s.Verdict = s.test.Verdict(s.Pairs)
		default:
			return
		}
		s.uncounted = s.uncounted[1:]
	}
}

func (s *sequence) conclude() *Comparison {
	for i, bot := range s.bots {
		if s.Forfeits[i] > 0 {
			s.FirstFaults[i] = new(s.ledger.FirstFault(bot, s.bots[1-i]))
		}
	}
	s.RestsOnForfeits = s.Verdict != rating.Undecided && s.test.Verdict(s.fairlyEnded) != s.Verdict
	c := s.Comparison // a copy, which does not keep the ledger in memory
	return &c
}

// addPair counts a game and its seat-swapped twin, if both have been played.
func (s *sequence) addPair(key store.Key) bool {
	c, l := &s.Comparison, s.ledger
	keys := [2]store.Key{key, key.Swapped()}
	first, firstPlayed := l.Outcome(keys[0])
	second, secondPlayed := l.Outcome(keys[1])
	if !firstPlayed || !secondPlayed {
		return false
	}
	c.Identical = first == second && (c.Identical || c.Games() == 0)
	halfPoints := first.HalfPoints(0) + second.HalfPoints(1)
	c.Pairs[halfPoints]++
	if first.Forfeited == [2]bool{} && second.Forfeited == [2]bool{} {
		s.fairlyEnded[halfPoints]++
	}
	for seat, o := range [2]store.Outcome{first, second} {
		c.add(o.HalfPoints(seat))
		if o.HalfPoints(seat) == 0 {
			g := l.Identify(keys[seat])
			c.Lost = append(c.Lost, Loss{ID: g.ID, Map: l.Maps[key.Map].Name, Player: seat + 1, Seed: g.Seed})
		}
		for bot, botSeat := range [2]int{seat, 1 - seat} {
			if o.Forfeited[botSeat] {
				c.Forfeits[bot]++
			}
		}
	}
	return true
}
