package league

import (
	"cmp"
	"errors"
	"slices"

	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
)

// A schedule turns the matchmaker's pairs into games.
type schedule struct {
	ledger     *store.Ledger
	matchmaker *matchmaker.Matchmaker
	arenas     *arenaList

	limit   int // It is how many games to play, or 0 for as many as are useful.
	started int // It leaves out those withdrawn.

	players  map[int32]bool
	expected int                    // It counts players that are being made ready.
	queue    []loop.Match           // These are chosen, and not yet started.
	inPlay   map[store.Key]bool     // It is true for a game that is being withdrawn.
	pairings map[store.Key]*pairing // Its keys are those of their games that have yet to end.

	idle   bool
	onIdle func()
}

// A pairing is a pair of games that the matchmaker waits to hear of.
type pairing struct {
	matchmaker.Pair
	games int // So many have yet to end.
}

var errTooFew = errors.New("a league needs at least two bots that can play")

func newSchedule(l *store.Ledger, pool []loop.Match, limit int, onIdle func()) *schedule {
	s := &schedule{
		ledger: l, matchmaker: matchmaker.New(l.Manifest.Seed), limit: limit, onIdle: onIdle,
		arenas:  &arenaList{ledger: l, pool: pool, meetings: map[[2]int32]int{}},
		players: map[int32]bool{}, inPlay: map[store.Key]bool{}, pairings: map[store.Key]*pairing{},
	}
	for _, p := range l.Pairs() {
		s.arenas.recall(int32(p.A), int32(p.B))
		if p.Games < 2 {
			continue
		}
		result := matchmaker.Result{HalfPoints: int(2 * p.Points)}
		for range p.Times {
			s.matchmaker.Recall(p.A, p.B, result)
			result.Repeat = true
		}
	}
	return s
}

// completePairs queues the other halves of the pairs that an earlier run left.
func (s *schedule) completePairs() {
	for key := range s.ledger.Keys() {
		if s.ledger.Has(key.Swapped()) || !s.canPlay(key) {
			continue
		}
		if arena, found := s.arenas.again(key.Map); found {
			s.queue = append(s.queue, loop.Match{Key: key.Swapped(), Arena: arena})
		}
	}
	slices.SortFunc(s.queue, func(a, b loop.Match) int {
		return cmp.Or(cmp.Compare(a.Map, b.Map), cmp.Compare(a.Round, b.Round), slices.Compare(a.Bots[:], b.Bots[:]))
	})
}

func (s *schedule) canPlay(k store.Key) bool { return s.players[k.Bots[0]] && s.players[k.Bots[1]] }

func (s *schedule) join(bot int32) {
	stored := s.ledger.Manifest.Bots[bot]
	player := matchmaker.Player{ID: int(bot), Anchor: stored.Anchor, Predecessor: matchmaker.None}
	for earlier, other := range s.ledger.Manifest.Bots[:bot] {
		if other.Entrant == stored.Entrant && s.ledger.Tallies[earlier].Games() > 0 {
			player.Predecessor = earlier
		}
	}
	s.players[bot] = true
	s.matchmaker.Join(player)
}

func (s *schedule) leave(bot int32) {
	delete(s.players, bot)
	s.matchmaker.Leave(int(bot))
	for key := range s.inPlay {
		if !s.canPlay(key) {
			s.inPlay[key] = true
		}
	}
	for _, match := range s.queue {
		if !s.canPlay(match.Key) {
			s.end(match.Key)
		}
	}
	s.queue = slices.DeleteFunc(s.queue, func(m loop.Match) bool { return !s.canPlay(m.Key) })
}

func (s *schedule) Next() (loop.Match, error) {
	if s.limit > 0 && s.started == s.limit {
		if len(s.inPlay) > 0 { // One may yet be withdrawn.
			return loop.Match{}, loop.ErrWait
		}
		return loop.Match{}, loop.ErrFinished
	}
	if len(s.queue) == 0 {
		if err := s.choose(); err != nil {
			return loop.Match{}, err
		}
	}
	match := s.queue[0]
	s.queue = s.queue[1:]
	s.started++
	s.inPlay[match.Key] = false
	s.idle = false
	return match, nil
}

// choose queues the two games of the next pair.
func (s *schedule) choose() error {
	pair, status := s.matchmaker.Next(s.limit > 0)
	switch {
	case status == matchmaker.Ready:
	case status == matchmaker.Waiting, len(s.inPlay) > 0, s.expected > 0, s.idle:
		return loop.ErrWait
	case s.limit > 0:
		return errTooFew
	default:
		s.idle = true
		s.onIdle()
		return loop.ErrWait
	}
	first := s.arenas.next(int32(pair.A), int32(pair.B))
	second := loop.Match{Key: first.Swapped(), Arena: first.Arena}
	s.queue = append(s.queue, first, second)
	p := &pairing{Pair: pair, games: 2}
	s.pairings[first.Key] = p
	s.pairings[second.Key] = p
	return nil
}

func (s *schedule) Hear(key store.Key) (decided bool) {
	if s.inPlay[key] && !s.ledger.Has(key) {
		s.started--
	}
	delete(s.inPlay, key)
	s.end(key)
	return false
}

// end tells the matchmaker of a pair once both its games are over.
func (s *schedule) end(key store.Key) {
	p := s.pairings[key]
	if p == nil { // It completes a pair from an earlier run.
		return
	}
	delete(s.pairings, key)
	p.games--
	if p.games > 0 {
		return
	}
	key.Bots = [2]int32{int32(p.A), int32(p.B)}
	outcomes, whole := s.outcomes(key)
	if !whole {
		s.matchmaker.Drop(p.Serial)
		return
	}
	s.matchmaker.Hear(p.Serial, matchmaker.Result{HalfPoints: outcomes[0].HalfPoints(0) + outcomes[1].HalfPoints(1), Repeat: s.repeats(key, outcomes)})
}

func (s *schedule) outcomes(key store.Key) (outcomes [2]store.Outcome, whole bool) {
	first, firstPlayed := s.ledger.Outcome(key)
	second, secondPlayed := s.ledger.Outcome(key.Swapped())
	return [2]store.Outcome{first, second}, firstPlayed && secondPlayed
}

// repeats reports whether a pair went as it did in an earlier round.
func (s *schedule) repeats(key store.Key, outcomes [2]store.Outcome) bool {
	for key.Round--; key.Round > 0; key.Round-- {
		if earlier, whole := s.outcomes(key); whole && earlier == outcomes {
			return true
		}
	}
	return false
}
