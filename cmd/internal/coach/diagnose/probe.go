package diagnose

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// restart starts a bot again, as it was for a game. The caller must call stop.
func restart(bot field.Entrant, game *replay.Replay, player engine.Player) (_ *process.Bot, stop func(), _ error) {
	lease, err := bot.Acquire()
	if err != nil {
		return nil, nil, err
	}
	setup := referee.Setup(game.Rules, game.Seed, player)
	lease.Command.Env = slices.Concat(protocol.Environ(setup), lease.Command.Env)
	running, err := process.Start(lease.Command)
	if err != nil {
		return nil, nil, errors.Join(err, lease.Release())
	}
	running.MemoryLimit = game.Rules.Memory
	return running, func() {
		running.Stop()
		_ = lease.Release() // A hint needs no game to count.
	}, nil
}

type probe struct {
	answered bool
	elapsed  time.Duration
}

// replyAtEndOfInput sends one turn and ends the input, which makes a bot that
// merely holds its reply back give it up.
func replyAtEndOfInput(ctx context.Context, c Case) probe {
	if c.Patience == 0 {
		return probe{}
	}
	bot, stop, err := restart(c.Bot, c.Game, c.Fault.Player)
	if err != nil {
		return probe{}
	}
	defer stop()
	call := process.Call{Bot: bot, Input: new(protocol.Encoder).AppendTurn(nil, c.Game.Start, c.Fault.Player), Limit: c.Patience, Last: true}
	err = process.Exchange(ctx, &call)
	return probe{err == nil && call.Err == nil, call.Elapsed}
}

// TurnsRepeated is the most turns of a game that a diagnosis looks at.
const TurnsRepeated = 200

// SendsExtraGo sends a bot the first turns of a game again, as many of them as
// patience allows, and reports whether it has more replies than it got states.
func SendsExtraGo(ctx context.Context, entrant field.Entrant, game *replay.Replay, player engine.Player, turns int, patience time.Duration) bool {
	const grace = 200 * time.Millisecond // It is for a reply that is on its way.
	if patience == 0 || turns == 0 {
		return false
	}
	bot, stop, err := restart(entrant, game, player)
	if err != nil {
		return false
	}
	defer stop()
	answers := func(input []byte, limit time.Duration) bool {
		call := process.Call{Bot: bot, Input: input, Limit: limit}
		return process.Exchange(ctx, &call) == nil && call.Err == nil
	}
	var encoder protocol.Encoder
	deadline := time.Now().Add(patience)
	for state := range game.States() {
		if state.Turn == min(turns, TurnsRepeated) || time.Now().After(deadline) {
			break
		}
		if !answers(encoder.AppendTurn(nil, state, player), patience) {
			return false
		}
	}
	return answers(nil, grace)
}
