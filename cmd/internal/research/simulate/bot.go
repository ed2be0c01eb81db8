package simulate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// read returns the position in a turn of a bot's input. The turn limit is in the
// environment, which the server inherits from the bot.
func (s *server) read(ctx context.Context, r request) (reply, error) {
	setup, err := protocol.ReadSetup(os.Getenv)
	if err != nil {
		return reply{}, err
	}
	var state *engine.State
	keep := engine.BotFunc(func(sent *engine.State) []engine.Order {
		state = sent.Clone()
		return nil
	})
	if err := protocol.Serve(ctx, keep, bytes.NewReader(bytes.Join(r.parts, nil)), io.Discard); err != nil {
		return reply{}, err
	}
	if state == nil {
		return reply{}, errors.New("the input has no state")
	}
	if err := s.format.checkPlanets("the map", state.Board.Len()); err != nil {
		return reply{}, err
	}
	state.Turn = r.Turn
	limit := max(setup.Turns, state.Turn+1) // Another engine may play on, and not say so.
	read := newPositions(1)
	read.set(0, position{state, limit}, engine.Me)
	return reply{parts: read}, nil
}

// orders returns the lines with which a bot plays an action.
func (s *server) orders(r request) (reply, error) {
	actions, encoded, err := readActions(s.form, r.parts)
	if err != nil {
		return reply{}, err
	}
	if len(actions) != 1 || len(encoded) != 1 {
		return reply{}, errors.New("orders needs one action and one state")
	}
	p, err := s.workers[0].decode(encoded[0])
	if err != nil {
		return reply{}, err
	}
	var lines []byte
	for _, order := range s.form.AppendOrders(nil, actions[0], s.workers[0].turn.Begin(p.State), engine.Me) {
		lines = fmt.Appendln(lines, order)
	}
	return reply{parts: [][]byte{lines}}, nil
}
