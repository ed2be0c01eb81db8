package referee

import (
	"context"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A match is a game in progress.
type match struct {
	Game
	state  *engine.State
	hasher *replay.Hasher
	seats  []*seat
	calls  []*process.Call // of the seats that are subprocesses
	turn   replay.Turn
}

func (m *match) start(ctx context.Context) error {
	for i, p := range m.Players {
		s := &seat{player: engine.Player(i + 1), rules: m.Rules}
		setup := engine.Setup{Seed: seatSeed(m.Seed, i), Turns: m.Rules.Turns, TurnTime: m.Rules.TurnTime}
		if err := s.start(ctx, p, setup); err != nil {
			return fmt.Errorf("bot %q: %w", p.Name, err)
		}
		if m.seats = append(m.seats, s); s.call.Bot != nil {
			m.calls = append(m.calls, &s.call)
		}
	}
	return nil
}

// seatSeed gives each seat of each game a seed of its own, as long as game
// seeds fit in 63 bits.
func seatSeed(seed uint64, seat int) uint64 { return 2*seed + uint64(seat) }

func (m *match) stop() {
	for _, s := range m.seats {
		s.stop()
	}
}

// playTurn asks both bots for orders, and plays them unless either faults.
func (m *match) playTurn(ctx context.Context) ([]replay.Fault, error) {
	if err := m.ask(ctx); err != nil {
		return nil, err
	}
	var faults []replay.Fault
	for i, s := range m.seats {
		if fault := s.judge(m.state); fault != nil {
			faults = append(faults, *fault)
		}
		m.turn.Orders[i], m.turn.Think[i] = s.orders, s.elapsed
		m.turn.Stderr[i], m.turn.Stdout[i] = s.stderr.endTurn(), s.stray.endTurn()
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
	for _, s := range m.seats {
		s.ask(m.state)
	}
	if len(m.calls) == 0 {
		return ctx.Err()
	}
	if err := logInputs(m.Log, m.seats); err != nil {
		return err
	}
	if err := process.Exchange(ctx, m.calls...); err != nil {
		return err
	}
	return logOutputs(m.Log, m.seats)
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
		Warnings: [2]int{m.seats[0].warnings, m.seats[1].warnings},
		Hash:     m.hasher.Sum(),
	}
}
