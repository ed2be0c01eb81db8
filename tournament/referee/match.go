package referee

import (
	"cmp"
	"context"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Match is a game in progress. No clock runs between its turns.
type Match struct {
	game         Game
	faults       []replay.Fault // They have ended the game, if there are any.
	state        *engine.State
	hasher       *replay.Hasher
	leases       []Lease
	sides        []*side
	subprocesses exchange
	turn         replay.Turn
}

// Start seats a game's players, whose bots live until ctx is done. The caller must stop the match.
func Start(ctx context.Context, g Game) (*Match, error) {
	if err := g.check(); err != nil {
		return nil, err
	}
	g.Rules = g.Rules.From(g.Map.Start)
	m := &Match{game: g, state: g.Map.Start.Clone(), hasher: replay.NewHasher(g.Map.Start)}
	m.subprocesses.log = g.Log
	if err := m.start(ctx, engine.Player1, engine.Player2); err != nil {
		return nil, cmp.Or(m.Stop(), err)
	}
	return m, nil
}

// State returns the state that each turn changes. The caller must not change it.
func (m *Match) State() *engine.State { return m.state }

// start seats the players. It gets all their leases first, so that no bot runs while
// another's files are being copied.
func (m *Match) start(ctx context.Context, players ...engine.Player) error {
	for _, player := range players {
		lease, err := m.game.Players[player-1].Acquire()
		if err != nil {
			return fmt.Errorf("bot %q: %w", m.game.Players[player-1].Name, err)
		}
		m.leases = append(m.leases, lease)
	}
	for i, player := range players {
		s, err := newSeat(ctx, &m.game, int(player)-1, m.leases[i], &m.subprocesses)
		if err != nil {
			return fmt.Errorf("bot %q: %w", m.game.Players[player-1].Name, err)
		}
		m.sides = append(m.sides, &side{
			seat: s, player: player, rules: m.game.Rules, startingFleets: fleetsOf(player, m.state), notes: notebook{explained: m.game.explained},
		})
	}
	return nil
}

// Stop ends the bots, and then their leases. Further calls do nothing.
func (m *Match) Stop() (err error) {
	for _, s := range m.sides {
		s.stop()
	}
	for _, lease := range m.leases {
		err = cmp.Or(err, lease.Release())
	}
	m.sides, m.leases = nil, nil
	return err
}

// Step asks both bots for orders, and plays them unless either faults. The game must not be over.
func (m *Match) Step(ctx context.Context) error {
	if err := m.ask(ctx); err != nil {
		return err
	}
	m.turn.Doubtful = false
	for _, s := range m.sides {
		if fault := s.judge(m.state, &m.turn); fault != nil {
			m.faults = append(m.faults, *fault)
		}
	}
	if m.state.Turn < len(m.game.Opening) {
		m.turn.Orders = m.game.Opening[m.state.Turn].Orders
	}
	if len(m.faults) > 0 {
		m.turn.Orders = [2][]engine.Order{}
	} else if err := m.state.Step(m.turn.Orders[0], m.turn.Orders[1]); err != nil {
		return err
	}
	m.hasher.AddTurn(m.turn.Orders)
	if m.game.OnTurn != nil {
		return m.game.OnTurn(&m.turn, m.state)
	}
	return nil
}

// ask lets the bots in this process think in turn, then the subprocesses at once.
func (m *Match) ask(ctx context.Context) error {
	for _, s := range m.sides {
		limit := s.timeLimit(m.state)
		if limit > 0 {
			limit += m.game.Rules.TimeMargin
		}
		s.ask(m.state, limit)
	}
	return m.subprocesses.run(ctx)
}

// Result returns how the game ended, if it has. The match must not have been stopped.
func (m *Match) Result() (result replay.Result, over bool) {
	outcome, over := m.state.Outcome(m.game.Rules.Turns)
	if len(m.faults) > 0 {
		outcome = replay.ForfeitOutcome(m.faults)
	} else if !over {
		return result, false
	}
	return replay.Result{
		Map:      m.game.Map.Name,
		Bots:     [2]string{m.game.Players[0].Name, m.game.Players[1].Name},
		Winner:   outcome.Winner,
		Reason:   outcome.Reason,
		Turns:    m.state.Turn,
		Ships:    [2]int{m.state.Ships(engine.Player1), m.state.Ships(engine.Player2)},
		Faults:   append([]replay.Fault{}, m.faults...),
		Warnings: [2]int{m.sides[0].warnings, m.sides[1].warnings},
		Hash:     m.hasher.Sum(),
	}, true
}
