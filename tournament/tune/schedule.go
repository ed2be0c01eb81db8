package tune

import (
	"fmt"
	"maps"
	"sync"

	"github.com/planetwars/planetwars/tournament/internal/duel"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/tune/internal/spsa"
)

// A schedule is the trials of the search, and then the pairs of the check. It takes their
// results strictly in order, and keeps nothing that the ledger cannot give again.
type schedule struct {
	budget
	params    []Param
	start     referee.Params
	opponents []int32
	ledger    *store.Ledger
	search    *spsa.Search
	resultOf  func(trial *duel.Tally) float64
	sharing   duel.Sharing // It is the search's, and then the check's.

	open    []*bout      // They are those not yet counted, oldest first.
	offers  []loop.Match // They are their games that the loop has yet to take.
	stalled bool         // A game could not be played.

	playing sync.Map // It has the open bouts by arena, for games in other goroutines.

	log     *searchLog
	tuned   referee.Params // They are nil until the search has ended.
	check   *duel.Tally
	checked int // So many pairs have been opened.
}

// A bout is a pair of games, or one against each opponent, between two sets of values.
type bout struct {
	duel.Sides
	pair   duel.Pair
	values [2]referee.Params // They are those of New and Old.
}

func newSchedule(t *Tuning, l *store.Ledger) *schedule {
	s := &schedule{budget: newBudget(t.Games, len(t.Against)), params: t.Params, ledger: l}
	s.start, _ = StartOf(t.Params) // They have been checked.
	for i := range t.Against {
		s.opponents = append(s.opponents, store.FirstOpponent+int32(i))
	}
	var axes []spsa.Axis
	for _, p := range t.Params {
		axes = append(axes, p.axis())
	}
	reach := spsa.Fitted(len(axes), s.trials)
	s.resultOf = func(trial *duel.Tally) float64 { return 2 * trial.Margin() } // A usual win then counts about 1.
	if !l.Manifest.MapPerGame {
		// A folder of version 3 goes on as it began.
		reach, s.resultOf = spsa.Narrowing(s.trials), (*duel.Tally).Lead
	}
	s.search = spsa.New(axes, s.trials, reach, store.Seed(t.Seed, "directions"))
	s.log = newSearchLog(t, s.budget)
	s.check = duel.NewTally(l, duel.Sides{New: store.TunedRole, Old: store.StartRole, Opponents: s.opponents, FairMaps: l.Manifest.MapPerGame})
	s.sharing = duel.NewSharing(s.check.Sides)
	return s
}

func (s *schedule) Next() (loop.Match, error) {
	for moved := true; moved && len(s.offers) == 0; {
		moved = s.advance()
	}
	switch {
	case s.stalled, s.isFinished():
		return loop.Match{}, loop.ErrFinished
	case len(s.offers) == 0:
		return loop.Match{}, loop.ErrWait
	}
	match := s.offers[0]
	s.offers = s.offers[1:]
	return match, nil
}

func (s *schedule) Hear(key store.Key) bool {
	s.stalled = s.stalled || !s.ledger.Has(key)
	return s.stalled
}

// advance takes one step, and reports whether it could without another result.
func (s *schedule) advance() bool {
	if s.tuned == nil {
		return s.openTrial() || s.countTrial()
	}
	return s.countCheck() || s.openCheck()
}

func (s *schedule) isFinished() bool {
	return s.tuned != nil && s.checked == s.checkPairs && len(s.open) == 0
}

func (s *schedule) openTrial() bool {
	number := s.search.Learnt() + len(s.open)
	arenas := s.sharing.Maps(number)
	if arenas == 0 {
		return false
	}
	trial, ok := s.search.Propose()
	if !ok {
		return false
	}
	sides := duel.Sides{New: store.PlusRole, Old: store.MinusRole}
	if len(s.opponents) > 0 {
		sides.Opponents = []int32{s.opponents[number%len(s.opponents)]}
	}
	s.openBout(fmt.Sprint("trial ", number), arenas, sides, valuesAt(s.params, trial.Plus), valuesAt(s.params, trial.Minus))
	return true
}

func (s *schedule) countTrial() bool {
	oldest := s.open[0]
	tally := duel.NewTally(s.ledger, oldest.Sides)
	if !tally.Count(oldest.pair) {
		return false
	}
	s.closeOldest(tally)
	result := s.resultOf(tally)
	s.search.Learn(result)
	s.log.add(oldest, tally, result, s.search.Position())
	if s.search.Learnt() < s.trials {
		return true
	}
	s.tuned, s.sharing = valuesAt(s.params, s.search.Best()), duel.NewSharing(s.check.Sides)
	if maps.Equal(s.tuned, s.start) {
		s.checkPairs = 0
	}
	return true
}

func (s *schedule) openCheck() bool {
	arenas := s.sharing.Maps(s.checked)
	if s.checked == s.checkPairs || arenas == 0 {
		return false
	}
	s.openBout(fmt.Sprint("check ", s.checked), arenas, s.check.Sides, s.tuned, s.start)
	s.checked++
	return true
}

func (s *schedule) countCheck() bool {
	if len(s.open) == 0 || !s.check.Count(s.open[0].pair) {
		return false
	}
	s.closeOldest(s.check)
	return true
}

// openBout offers the games of a bout on one or two maps.
func (s *schedule) openBout(label string, mapCount int, sides duel.Sides, newValues, oldValues referee.Params) {
	var arenas []duel.Arena
	for _, suffix := range []string{"", ", second seat"}[:mapCount] {
		// A map depends on the values, so a stored game can count only for those that played it.
		purpose := fmt.Sprintf("%s: %v against %v%s", label, newValues, oldValues, suffix)
		arenas = append(arenas, duel.Enter(s.ledger, freshMap(s.ledger.Manifest.Seed, purpose)))
	}
	pair, matches := sides.Matches(s.ledger, arenas)
	b := &bout{Sides: sides, pair: pair, values: [2]referee.Params{newValues, oldValues}}
	s.open, s.offers = append(s.open, b), append(s.offers, matches...)
	for _, arena := range pair {
		s.playing.Store(arena, b)
	}
}

// valuesOf returns those of a seat in a game that is being played, or nil for an opponent.
// It may be called from any goroutine.
func (s *schedule) valuesOf(key store.Key, seat int) referee.Params {
	found, _ := s.playing.Load(key.Map)
	b := found.(*bout) //nolint:forcetypeassert // It is open until its games have ended.
	switch key.Bots[seat] {
	case b.New:
		return b.values[0]
	case b.Old:
		return b.values[1]
	}
	return nil
}

func (s *schedule) closeOldest(counted *duel.Tally) {
	s.sharing.Add(counted.Echo)
	for _, arena := range s.open[0].pair {
		s.playing.Delete(arena)
	}
	s.open = s.open[1:]
}
