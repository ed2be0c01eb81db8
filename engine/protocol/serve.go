package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/engine"
)

// Serve plays one game as bot, reading states from r and writing replies to w.
// It returns nil when r ends between turns, or announces another game. It passes
// ctx to the bot, but cannot interrupt a read.
func Serve(ctx context.Context, bot engine.Bot, r io.Reader, w io.Writer) error {
	_, err := ServeGame(ctx, bot, r, w)
	return err
}

// ServeGame is like [Serve], for a bot that can stay alive. If another game is announced, it
// returns that game's environment variables, as NAME=VALUE. To play it, write [Ready] and
// serve a new bot; to decline, exit with status 0.
func ServeGame(ctx context.Context, bot engine.Bot, r io.Reader, w io.Writer) (next []string, err error) {
	var (
		states = newDecoder(r)
		state  engine.State
		reply  []byte
	)
	for {
		if err := states.next(&state); errors.Is(err, io.EOF) {
			return states.nextGame, nil
		} else if err != nil {
			return nil, fmt.Errorf("reading the state: %w", err)
		}
		orders, err := bot.Play(ctx, &state)
		if err != nil {
			return nil, fmt.Errorf("turn %d: %w", states.turn, err)
		}
		reply = appendReply(reply[:0], orders)
		if _, err := w.Write(reply); err != nil {
			return nil, fmt.Errorf("writing the orders: %w", err)
		}
	}
}
