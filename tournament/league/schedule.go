package league

import (
	"cmp"
	"errors"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/league/internal/matchmaker"
)

// A schedule turns the matchmaker's meetings into games.
type schedule struct {
	ledger     *store.Ledger
	matchmaker *matchmaker.Matchmaker
	arenas     *arenaList

	limit   int // It is how many games to play, or 0 for as many as are useful.
	started int // It leaves out those withdrawn.
	jobs    func() int

	players  map[int32]bool
	expected int                    // It counts players that are being made ready.
	queue    []loop.Match           // These are chosen, and not yet started.
	inPlay   map[store.Key]bool     // It is true for a game that is being withdrawn.
	meetings map[store.Key]*meeting // Its keys are those of their games that have yet to end.

	idle   bool
	onIdle func()
}

// A meeting is the games on one map that the matchmaker waits to hear of.
type meeting struct {
	matchmaker.Meeting
	games []store.Key
}

var errTooFew = errors.New("a league needs at least two bots that can play")

func newSchedule(l *store.Ledger, arenas []engine.Map, limit int, jobs func() int, onIdle func()) *schedule {
	var pool []loop.Match
	for _, arena := range arenas {
		pool = append(pool, firstMatchOn(l, arena))
	}
	gamesEach := 2
	if l.Manifest.MapPerGame {
		gamesEach = 1
	}
	s := &schedule{
		ledger: l, matchmaker: matchmaker.New(l.Manifest.Seed, gamesEach), limit: limit, jobs: jobs, onIdle: onIdle,
		arenas:  &arenaList{ledger: l, pool: pool, meetings: map[[2]int32]int{}},
		players: map[int32]bool{}, inPlay: map[store.Key]bool{}, meetings: map[store.Key]*meeting{},
	}
	for _, p := range l.Pairs() {
		s.arenas.recall(int32(p.A), int32(p.B))
		if p.Games < gamesEach {
			continue
		}
		result := matchmaker.ResultOf(int(2*p.Points), p.Games)
		for range p.Times {
			s.matchmaker.Recall(p.A, p.B, result)
			result.Repeat = true
		}
	}
	return s
}

// completePairs queues the other halves of the pairs that an earlier run left.
func (s *schedule) completePairs() {
	if s.ledger.Manifest.MapPerGame {
		return
	}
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
	s.players[bot] = true
	s.matchmaker.Join(matchmaker.Player{ID: int(bot), Anchor: stored.Anchor, Learns: stored.Learns})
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
	at := slices.IndexFunc(s.queue, s.isDue)
	if at < 0 {
		at = len(s.queue)
		if err := s.choose(); err != nil {
			return loop.Match{}, err
		}
	}
	match := s.queue[at]
	s.queue = slices.Delete(s.queue, at, at+1)
	s.started++
	s.inPlay[match.Key] = false
	s.idle = false
	return match, nil
}

// isDue is false for a game that would keep all others waiting for a bot that learns. With a
// limit, the games keep their order regardless.
func (s *schedule) isDue(match loop.Match) bool {
	for _, bot := range match.Bots {
		if s.limit > 0 || !s.ledger.Manifest.Bots[bot].Learns {
			continue
		}
		for key := range s.inPlay {
			if slices.Contains(key.Bots[:], bot) {
				return false
			}
		}
	}
	return true
}

// choose queues the games of the next meeting.
func (s *schedule) choose() error {
	chosen, status := s.ask()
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
	m := &meeting{Meeting: chosen}
	for _, match := range s.arenas.next(int32(m.A), int32(m.B)) {
		s.queue = append(s.queue, match)
		m.games = append(m.games, match.Key)
		s.meetings[match.Key] = m
	}
	return nil
}

func (s *schedule) ask() (matchmaker.Meeting, matchmaker.Status) {
	if s.limit > 0 {
		return s.matchmaker.Next()
	}
	return s.matchmaker.NextUseful(s.jobs())
}

func (s *schedule) Hear(key store.Key) (decided bool) {
	if s.inPlay[key] && !s.ledger.Has(key) {
		s.started--
	}
	delete(s.inPlay, key)
	s.end(key)
	return false
}

// end tells the matchmaker of a meeting once all its games are over.
func (s *schedule) end(key store.Key) {
	m := s.meetings[key]
	if m == nil { // It completes a pair from an earlier run.
		return
	}
	delete(s.meetings, key)
	if slices.ContainsFunc(m.games, func(k store.Key) bool { return s.meetings[k] == m }) {
		return
	}
	outcomes, halfPoints := s.outcomes(m, key.Round), 0
	if outcomes == nil {
		s.matchmaker.Drop(m.Serial)
		return
	}
	for i, o := range outcomes {
		halfPoints += o.HalfPoints(slices.Index(m.games[i].Bots[:], int32(m.A)))
	}
	result := matchmaker.ResultOf(halfPoints, len(outcomes))
	for round := key.Round - 1; round > 0 && !result.Repeat; round-- {
		result.Repeat = slices.Equal(s.outcomes(m, round), outcomes)
	}
	s.matchmaker.Hear(m.Serial, result)
}

// outcomes returns how a meeting's games went in a round, or nil if any has no result.
func (s *schedule) outcomes(m *meeting, round int32) (outcomes []store.Outcome) {
	for _, key := range m.games {
		key.Round = round
		o, played := s.ledger.Outcome(key)
		if !played {
			return nil
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}
