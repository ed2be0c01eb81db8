package simulate

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/cmd/internal/research/action"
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
	if err := s.format.checkPlanets(m.Name, m.Start.Board.Len()); err != nil {
		return reply{}, err
	}
	var notes strings.Builder
	m = maparg.NewTurnLimit(r.Turns, &notes).Apply(m)
	loaded := newPositions(1)
	loaded.set(0, position{m.Start, rules.From(m.Start).Turns}, engine.Me)
	return reply{Notes: notes.String(), parts: loaded}, nil
}

// A mover gives one player's orders in each position of a batch.
type mover struct {
	bot     *bots.Spec
	actions []action.Action // They are for a player that is no bot.
}

// readMovers cuts two parts of actions from a request for each player that is no bot.
func (s *server) readMovers(r request) (movers [2]mover, encoded [][]byte, err error) {
	encoded = r.parts
	for i, bot := range r.Players {
		if bot != nil {
			movers[i].bot, err = parseBundled(*bot)
		} else {
			movers[i].actions, encoded, err = readActions(s.form, encoded)
		}
		if err != nil {
			return movers, nil, err
		}
	}
	for _, m := range movers {
		if m.bot == nil && len(m.actions) != len(encoded) {
			return movers, nil, errors.New("each state needs two actions")
		}
	}
	return movers, encoded, nil
}

// advance plays a turn in each position that is not over.
func (s *server) advance(ctx context.Context, r request) (reply, error) {
	movers, encoded, err := s.readMovers(r)
	if err != nil {
		return reply{}, err
	}
	next := newPositions(len(encoded))
	thinks := movers[0].bot != nil || movers[1].bot != nil
	err = s.eachPosition(encoded, thinks, func(worker, i int, p position) (err error) {
		if _, over := p.Outcome(p.limit); !over {
			var orders [2][]engine.Order
			turn := s.workers[worker].turn.Begin(p.State)
			for seat, m := range movers {
				if player := engine.Player(seat + 1); m.bot == nil {
					orders[seat] = s.form.AppendOrders(nil, m.actions[i], turn, player)
				} else if orders[seat], err = consult(ctx, m.bot, p, player); err != nil {
					return err
				}
			}
			err = p.Step(orders[0], orders[1])
		}
		next.set(i, p, engine.Me)
		return err
	})
	return reply{parts: next}, err
}

// observe returns what one of the players sees of each position.
func (s *server) observe(r request) (reply, error) {
	if err := s.format.checkBatch(len(r.parts)); err != nil {
		return reply{}, err
	}
	s.observations.begin(len(r.parts), len(r.parts), workersFor(len(r.parts)))
	viewers := []engine.Player{r.side()}
	err := s.eachPosition(r.parts, false, func(worker, i int, p position) error {
		s.observations.set(worker, p, viewers, []int{i})
		s.observations.setDistances(i, p.Board)
		return nil
	})
	return reply{parts: s.observations.parts()}, err
}

// eachPosition decodes a batch on all cores. A position is valid until do returns.
func (s *server) eachPosition(encoded [][]byte, isSlow bool, do func(worker, i int, p position) error) error {
	const quickJobsForAWorker = 32 // Fewer are done before it would wake.
	workers := workersFor(len(encoded))
	if !isSlow {
		workers = workersFor(len(encoded) / quickJobsForAWorker)
	}
	return inParallel(workers, len(encoded), func(worker, i int) error {
		p, err := s.workers[worker].decode(encoded[i])
		if err == nil {
			err = do(worker, i, p)
		}
		if err != nil {
			return fmt.Errorf("states[%d]: %w", i, err)
		}
		return nil
	})
}
