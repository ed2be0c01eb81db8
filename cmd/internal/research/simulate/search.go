package simulate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/engine"
)

// load returns the position at the start of a map.
func (s *server) load(r request) (reply, error) {
	rules, err := rulesFor(r.Turns)
	if err != nil {
		return reply{}, err
	}
	m, err := maparg.Load(r.Map)
	if err != nil {
		return reply{}, err
	}
	if err := s.format.checkBoard(m.Name, m.Start.Board); err != nil {
		return reply{}, err
	}
	var notes strings.Builder
	m = maparg.NewTurnLimit(r.Turns, &notes).Apply(m)
	var loaded positions
	loaded.add(position{m.Start, rules.From(m.Start).Turns}, engine.Me)
	return reply{Notes: notes.String(), parts: loaded.parts()}, nil
}

// advance plays a turn in each position that is not over. The actions are all of player
// 1's, and then all of player 2's.
func (s *server) advance(r request) (reply, error) {
	actions, encoded, err := s.format.readActions(r.parts)
	if err != nil {
		return reply{}, err
	}
	if len(actions) != 2*len(encoded) {
		return reply{}, errors.New("each state needs two actions")
	}
	var next positions
	var mine, theirs []engine.Order
	for i, data := range encoded {
		p, err := s.decode(data)
		if err != nil {
			return reply{}, fmt.Errorf("states[%d]: %w", i, err)
		}
		if _, over := p.Outcome(p.limit); !over {
			mine = s.format.appendOrders(mine[:0], actions[i], p.State, engine.Me)
			theirs = s.format.appendOrders(theirs[:0], actions[len(encoded)+i], p.State, engine.Enemy)
			if err := p.Step(mine, theirs); err != nil {
				return reply{}, fmt.Errorf("states[%d]: %w", i, err)
			}
		}
		next.add(p, engine.Me)
	}
	return reply{parts: next.parts()}, nil
}

// observe returns what one of the players sees of each position.
func (s *server) observe(r request) (reply, error) {
	if err := s.format.checkBatch(len(r.parts)); err != nil {
		return reply{}, err
	}
	viewer := engine.Me
	if r.Enemy {
		viewer = engine.Enemy
	}
	s.observations.begin(s.format, len(r.parts), 1)
	for i, data := range r.parts {
		p, err := s.decode(data)
		if err != nil {
			return reply{}, fmt.Errorf("states[%d]: %w", i, err)
		}
		s.observations.set(0, i, p, viewer)
		s.observations.addDistances(p.Board)
	}
	return reply{parts: s.observations.parts()}, nil
}
