package referee

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A seat is one side of a match. Its bot is either local or call.Bot.
type seat struct {
	player engine.Player
	rules  replay.Rules

	local    *localBot
	call     process.Call
	encoder  protocol.Encoder
	logEntry []byte
	reword   *strings.Replacer // nil for none

	// Of the current turn:
	orders  []engine.Order
	elapsed time.Duration
	err     error // the local bot's

	warnings      int
	stderr, stray transcript
}

func (s *seat) start(ctx context.Context, p Player, setup engine.Setup) (err error) {
	if p.New != nil {
		s.local = newLocalBot(ctx, p.New(setup))
		return nil
	}
	s.reword = p.Reword
	command := p.Command
	command.Env = slices.Concat(protocol.Environ(setup), command.Env) // the command's own come last, and so win
	if s.call.Bot, err = process.Start(command); err != nil {
		return err
	}
	s.call.Bot.MemoryLimit = s.rules.Memory
	return nil
}

func (s *seat) stop() {
	if s.local != nil {
		s.local.stop()
	} else {
		s.call.Bot.Stop()
	}
}

// timeLimit returns what the rules allow for the turn after state, without the
// margin.
func (s *seat) timeLimit(state *engine.State) time.Duration {
	if state.Turn == 0 {
		return s.rules.FirstTurnTime
	}
	return s.rules.TurnTime
}

// ask has a local bot play, or prepares a subprocess's call.
func (s *seat) ask(state *engine.State) {
	limit := s.timeLimit(state)
	if limit > 0 {
		limit += s.rules.TimeMargin
	}
	if s.local == nil {
		s.call.Input, s.call.Limit = s.encoder.AppendTurn(s.call.Input[:0], state, s.player), limit
		return
	}
	var orders []engine.Order
	orders, s.elapsed, s.err = s.local.play(state, s.player, limit)
	s.orders = append(s.orders[:0], orders...)
}
