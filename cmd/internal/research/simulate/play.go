package simulate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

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

// reset starts episodes in some slots, and returns the observations of all.
func (s *server) reset(r request) (reply, error) {
	episodes, news, err := s.newEpisodes(r)
	if err != nil {
		return reply{}, err
	}
	err = s.update(episodes, func(int, *slot) error { return nil })
	return reply{Started: news, parts: s.observations.parts()}, err
}

// step plays a turn in each slot in which it does not start an episode.
func (s *server) step(ctx context.Context, r request) (reply, error) {
	actions, _, err := s.format.readActions(r.parts)
	if err != nil {
		return reply{}, err
	}
	agents := s.games.agentsInSlot()
	if want := agents * len(s.games.slots); len(actions) != want {
		return reply{}, fmt.Errorf("a step needs %d actions, not %d", want, len(actions))
	}
	episodes, news, err := s.newEpisodes(r)
	if err != nil {
		return reply{}, err
	}
	for i, slot := range s.games.slots {
		if episodes[i] == nil && slot.current.over {
			return reply{}, fmt.Errorf("environment %d has ended its episode, and must be reset", i)
		}
	}

	err = s.update(episodes, func(i int, slot *slot) error {
		slot.played = slot.current
		return slot.current.step(ctx, s.format, actions[agents*i:])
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
func (s *server) update(starting map[int]*episode, play func(i int, slot *slot) error) error {
	agents := s.games.agentsInSlot()
	s.observations.begin(s.format, agents*len(s.games.slots), s.games.workers)
	for _, i := range slices.Sorted(maps.Keys(starting)) {
		for range agents {
			s.observations.addDistances(starting[i].Board)
		}
	}
	return s.games.forEachSlot(func(worker, i int, slot *slot) error {
		if starting[i] != nil {
			slot.begin(starting[i])
		} else if err := play(i, slot); err != nil {
			return err
		}
		for n, agent := range slot.current.agents {
			s.observations.set(worker, agents*i+n, slot.current.position, agent)
		}
		return nil
	})
}

// save returns each slot's position, from the side of its first agent.
func (s *server) save() (reply, error) {
	if err := s.games.checkReset(nil); err != nil {
		return reply{}, err
	}
	var saved positions
	for _, slot := range s.games.slots {
		saved.add(slot.current.position, slot.current.agents[0])
	}
	return reply{parts: saved.parts()}, nil
}

// replay returns the file of the latest episode in which a slot has played a turn.
func (s *server) replay(r request) (reply, error) {
	if r.Slot < 0 || r.Slot >= len(s.games.slots) {
		return reply{}, fmt.Errorf("the environments are numbered 0 to %d, not %d", len(s.games.slots)-1, r.Slot)
	}
	played := s.games.slots[r.Slot].played
	if played == nil {
		return reply{}, errors.New("there is no episode to save: no turn has been played")
	}
	var file bytes.Buffer
	err := viewer.WriteReplay(&file, played.replay(), r.Filename)
	return reply{parts: [][]byte{file.Bytes()}}, err
}
