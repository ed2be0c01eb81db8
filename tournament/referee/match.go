package referee

import (
	"cmp"
	"context"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A match is a game in progress.
type match struct {
	Game
	state        *engine.State
	hasher       *replay.Hasher
	leases       []Lease
	sides        []*side
	subprocesses exchange
	turn         replay.Turn
}

// start seats the players. It gets all their leases first, so that no bot runs while
// another's files are being copied.
func (m *match) start(ctx context.Context, players ...engine.Player) error {
	for _, player := range players {
		lease, err := m.Players[player-1].Acquire()
		if err != nil {
			return fmt.Errorf("bot %q: %w", m.Players[player-1].Name, err)
		}
		m.leases = append(m.leases, lease)
	}
	for i, player := range players {
		s, err := newSeat(ctx, &m.Game, int(player)-1, m.leases[i], &m.subprocesses)
		if err != nil {
			return fmt.Errorf("bot %q: %w", m.Players[player-1].Name, err)
		}
		m.sides = append(m.sides, &side{
			seat: s, player: player, rules: m.Rules, startingFleets: fleetsOf(player, m.state), notes: notebook{explained: m.explained},
		})
	}
	return nil
}

// stop ends the bots, and then their leases.
func (m *match) stop() (err error) {
	for _, s := range m.sides {
		s.stop()
	}
	for _, lease := range m.leases {
		err = cmp.Or(err, lease.Release())
	}
	return err
}

// playTurn asks both bots for orders, and plays them unless either faults.
func (m *match) playTurn(ctx context.Context) ([]replay.Fault, error) {
	if err := m.ask(ctx); err != nil {
		return nil, err
	}
	var faults []replay.Fault
	m.turn.Doubtful = false
	for _, s := range m.sides {
		if fault := s.judge(m.state, &m.turn); fault != nil {
			faults = append(faults, *fault)
		}
	}
	if m.state.Turn < len(m.Opening) {
		m.turn.Orders = m.Opening[m.state.Turn].Orders
	}
	if len(faults) > 0 {
		m.turn.Orders = [2][]engine.Order{}
	} else if err := m.state.Step(m.turn.Orders[0], m.turn.Orders[1]); err != nil {
		return nil, err
	}
	m.hasher.AddTurn(m.turn.Orders)
	if m.OnTurn != nil {
		return faults, m.OnTurn(&m.turn, m.state)
	}
	return faults, nil
}

// ask lets the bots in this process think in turn, then the subprocesses at once.
func (m *match) ask(ctx context.Context) error {
	for _, s := range m.sides {
		limit := s.timeLimit(m.state)
		if limit > 0 {
			limit += m.Rules.TimeMargin
		}
		s.ask(m.state, limit)
	}
	return m.subprocesses.run(ctx)
}

func (m *match) result(outcome engine.Outcome, faults []replay.Fault) replay.Result {
	return replay.Result{
		Map:      m.Map.Name,
		Bots:     [2]string{m.Players[0].Name, m.Players[1].Name},
		Winner:   outcome.Winner,
		Reason:   outcome.Reason,
		Turns:    m.state.Turn,
		Ships:    [2]int{m.state.Ships(engine.Player1), m.state.Ships(engine.Player2)},
		Faults:   faults,
		Warnings: [2]int{m.sides[0].warnings, m.sides[1].warnings},
		Hash:     m.hasher.Sum(),
	}
}
