package referee

import (
	"context"
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Question puts one turn of a recorded game to a bot, which need not be the one
// that played it.
type Question struct {
	Bot    Player
	Player engine.Player // The bot takes this player's seat.
	Turn   int           // It counts from 1, and is at most one more than the game's completed turns.

	// Game gives the positions, the rules and the seed. To ask about a map, give it only
	// those and no turns.
	Game *replay.Replay

	// Explain sets [note.Variable] to Turn for a subprocess, and allows it 30 s more on each
	// turn. That turn then has up to 64 MiB of its notes, with their tables and trees.
	Explain bool
}

// Ask starts a bot as it would be started for the game, and sends it each position up
// to the turn. Its orders are judged but not played: the game keeps its recorded course.
//
// Ask returns what the bot did on each turn, in its own seat of a [replay.Turn]. If it
// faults, that turn is the last, and has no orders.
func Ask(ctx context.Context, q Question) ([]replay.Turn, *replay.Fault, error) {
	g := Game{Map: engine.Map{Start: q.Game.Start}, Rules: q.Game.Rules, Seed: q.Game.Seed}
	if err := errors.Join(g.check(), q.check()); err != nil {
		return nil, nil, err
	}
	g.Players[q.Player-1] = q.Bot
	if q.Explain {
		g.explained = q.Turn
		g.Rules.TimeMargin += explainMargin
	}
	m := &Match{game: g, state: g.Map.Start}
	r, err := q.put(ctx, m)
	if stopErr := m.Stop(); stopErr != nil {
		return nil, nil, stopErr
	}
	return r.turns, r.fault, err
}

func (q Question) check() error {
	switch last := q.Game.Result.Turns + 1; {
	case q.Player != engine.Player1 && q.Player != engine.Player2:
		return fmt.Errorf("there is no player %d", q.Player)
	case q.Turn < 1 || q.Turn > last:
		return fmt.Errorf("the game has turns 1 to %d, not %d", last, q.Turn)
	}
	return nil
}

// A response is all that a bot did when it was asked.
type response struct {
	turns []replay.Turn
	fault *replay.Fault
}

func (q Question) put(ctx context.Context, m *Match) (r response, err error) {
	if err := m.start(ctx, q.Player); err != nil {
		return response{}, err
	}
	bot := m.sides[0]
	for state := range q.Game.States() {
		m.state = state
		if err := m.ask(ctx); err != nil {
			return response{}, err
		}
		isAsked := m.state.Turn+1 == q.Turn
		if isAsked {
			bot.stderr.renew()
			bot.stray.renew()
			bot.notes.renew()
		}
		var turn replay.Turn
		r.fault = bot.judge(m.state, &turn)
		if r.fault != nil {
			turn.Orders = [2][]engine.Order{}
		}
		r.turns = append(r.turns, detach(&turn))
		if isAsked || r.fault != nil {
			return r, nil
		}
	}
	return response{}, fmt.Errorf("the game's record stops before turn %d", q.Turn)
}
