package simulate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/research/action"
	"github.com/planetwars/planetwars/cmd/internal/research/picture"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

// ended tells the client of an episode's end.
type ended struct {
	Slot    int           `json:"slot"`
	Result  replay.Result `json:"result"`
	Forfeit string        `json:"forfeit"` // It says who forfeited and why, in words, or "".
}

// ready readies some opponents, so that a bad one is refused before any game needs it.
func (s *server) ready(ctx context.Context, r request) (reply, error) {
	for _, arg := range r.Bots {
		if _, err := s.games.opponent(ctx, arg); err != nil {
			return reply{}, err
		}
	}
	return reply{}, nil
}

// reset starts episodes in some slots, and returns the observations of all.
func (s *server) reset(ctx context.Context, r request) (reply, error) {
	episodes, news, err := s.newEpisodes(ctx, r)
	if err != nil {
		return reply{}, err
	}
	err = s.update(episodes, func(*worker, *slot) error { return nil })
	return reply{Started: news, parts: s.observations.parts()}, err
}

// step plays a turn in each slot in which it does not start an episode.
func (s *server) step(ctx context.Context, r request) (reply, error) {
	actions, _, err := readActions(s.form, r.parts)
	if err != nil {
		return reply{}, err
	}
	if err := s.games.checkReset(nil); err != nil {
		return reply{}, err
	}
	if want := s.games.rows(); len(actions) != want {
		return reply{}, fmt.Errorf("a step needs %d actions, not %d", want, len(actions))
	}
	episodes, news, err := s.newEpisodes(ctx, r)
	if err != nil {
		return reply{}, err
	}
	for i, slot := range s.games.slots {
		if slot.current.over && episodes[i] == nil {
			return reply{}, fmt.Errorf("environment %d has ended its episode, and must be reset", i)
		}
	}

	err = s.update(episodes, func(w *worker, slot *slot) error {
		var own [2]action.Action
		for n := range slot.current.agents {
			own[n] = actions[slot.rows[n]]
		}
		slot.played = slot.current
		return slot.current.step(ctx, s.form, &w.turn, own[:])
	})
	if err != nil {
		return reply{}, failure{err}
	}
	return reply{Started: news, Ended: s.endings(), parts: s.observations.parts()}, nil
}

func (s *server) endings() (endings []ended) {
	for i, slot := range s.games.slots {
		if !slot.current.over {
			continue
		}
		end := ended{Slot: i, Result: slot.current.record.Result}
		for _, f := range end.Result.Faults {
			end.Forfeit += say.Fault(end.Result.Bots[f.Player-1], f)
		}
		endings = append(endings, end)
	}
	return endings
}

// update begins the episodes that are starting, calls play for every other slot, and
// observes each while it is in the processor's cache.
func (s *server) update(starting map[int]*episode, play func(w *worker, slot *slot) error) error {
	started := slices.Sorted(maps.Keys(starting))
	s.games.replace(started, starting)
	s.observations.begin(s.games.rows(), len(starting), s.games.workers)
	for n, i := range started {
		s.observations.setDistances(n, starting[i].Board)
	}
	return inParallel(s.games.workers, len(s.games.slots), func(worker, i int) error {
		slot := &s.games.slots[i]
		if starting[i] == nil {
			if err := play(s.workers[worker], slot); err != nil {
				return err
			}
		}
		e := slot.current
		s.observations.set(worker, e.position, e.agents, slot.rows[:len(e.agents)])
		return nil
	})
}

// save returns the position of each row that is not an opponent's, from its own side.
func (s *server) save() (reply, error) {
	if err := s.games.checkReset(nil); err != nil {
		return reply{}, err
	}
	agents := 1
	if s.games.selfPlay {
		agents = 2
	}
	saved := newPositions(agents * len(s.games.slots))
	for _, slot := range s.games.slots {
		for n, agent := range slot.current.agents[:agents] {
			saved.set(slot.rows[n], slot.current.position, agent)
		}
	}
	return reply{parts: saved}, nil
}

// render returns a picture of a slot's position.
func (s *server) render(r request) (reply, error) {
	slot, err := s.games.slot(r.Slot)
	if err != nil {
		return reply{}, err
	}
	return reply{parts: [][]byte{picture.RGB(slot.current.State)}}, nil
}

// replay returns the file of the latest episode in which a slot has played a turn.
func (s *server) replay(r request) (reply, error) {
	slot, err := s.games.slot(r.Slot)
	if err != nil {
		return reply{}, err
	}
	if slot.played == nil {
		return reply{}, errors.New("there is no episode to save: no turn has been played")
	}
	var file bytes.Buffer
	err = viewer.WriteReplay(&file, slot.played.replay(), r.Filename)
	return reply{parts: [][]byte{file.Bytes()}}, err
}
