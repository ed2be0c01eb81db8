package tournament

import (
	"iter"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rating"
)

// A supply is the maps of a comparison.
type supply struct {
	maps    iter.Seq2[duel.Arena, error]
	pairs   int // At most so many are played.
	areFair bool
}

// A sequence is the schedule of a comparison. It takes each map only when a game needs it, and
// counts pairs in order until they give a verdict.
type sequence struct {
	test    rating.SPRT
	ledger  *store.Ledger
	tally   *duel.Tally
	sharing duel.Sharing
	verdict rating.Verdict

	nextMap  func() (duel.Arena, error, bool)
	stopMaps func()
	err      error // It is why the maps ended early.

	opened, most int          // They count pairs.
	open         []duel.Pair  // They are those not yet counted, oldest first.
	offers       []loop.Match // They are their games that the loop has yet to take.
	unplayable   map[store.Key]bool
	heard        int // It counts games.
}

// start counts the pairs that the ledger already has, and calls step after each.
func (s *sequence) start(l *store.Ledger, sides duel.Sides, from supply, step func() error) error {
	s.ledger, s.tally, s.sharing, s.verdict = l, duel.NewTally(l, sides), duel.NewSharing(sides), rating.Undecided
	s.most, s.unplayable = from.pairs, map[store.Key]bool{}
	s.nextMap, s.stopMaps = iter.Pull2(from.maps)
	for !s.isDecided() && s.openPair() && s.countPair() {
		s.offers = nil
		if err := step(); err != nil {
			return err
		}
	}
	return s.err
}

func (s *sequence) stop() {
	if s.stopMaps != nil {
		s.stopMaps()
	}
}

func (s *sequence) isDecided() bool { return s.verdict != rating.Undecided || s.tally.IsHopeless() }

func (s *sequence) Next() (loop.Match, error) {
	for moved := true; moved && !s.isDecided() && len(s.offers) == 0; {
		moved = s.countPair() || s.openPair()
	}
	switch {
	case s.err != nil:
		return loop.Match{}, s.err
	case s.isDecided(), len(s.offers) == 0 && len(s.open) == 0:
		return loop.Match{}, loop.ErrFinished
	case len(s.offers) == 0:
		return loop.Match{}, loop.ErrWait
	}
	match := s.offers[0]
	s.offers = s.offers[1:]
	return match, nil
}

func (s *sequence) Hear(key store.Key) (decided bool) {
	s.heard++
	if !s.ledger.Has(key) {
		s.unplayable[key] = true
	}
	for counted := true; counted && !s.isDecided(); {
		counted = s.countPair()
	}
	return s.isDecided()
}

// openPair offers the games of the next pair, and reports whether it could.
func (s *sequence) openPair() bool {
	arenas := make([]duel.Arena, s.sharing.Maps(s.opened))
	if s.opened == s.most || len(arenas) == 0 {
		return false
	}
	for i := range arenas {
		var more bool
		if arenas[i], s.err, more = s.nextMap(); s.err != nil || !more {
			s.most = s.opened
			return false
		}
	}
	pair, matches := s.tally.Matches(s.ledger, arenas)
	s.open, s.offers = append(s.open, pair), append(s.offers, matches...)
	s.opened++
	return true
}

// countPair takes in the oldest pair, or drops it if it cannot be played. It reports whether it did.
func (s *sequence) countPair() bool {
	if len(s.open) == 0 {
		return false
	}
	pair := s.open[0]
	isAwaited := func(k store.Key) bool { return !s.ledger.Has(k) && !s.unplayable[k] }
	if slices.ContainsFunc(slices.Concat(s.tally.Keys(pair[0], 0), s.tally.Keys(pair[1], 1)), isAwaited) {
		return false
	}
	echo := 0
	if s.tally.Count(pair) {
		echo, s.verdict = s.tally.Echo, s.tally.Verdict(s.test)
	}
	s.sharing.Add(echo)
	s.open = s.open[1:]
	return true
}
