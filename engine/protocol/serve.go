package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/engine"
)

// Serve plays one game as bot, reading states from r and writing replies to w.
// It returns nil when r ends between turns. It passes ctx to the bot, but
// cannot interrupt a read.
func Serve(ctx context.Context, bot engine.Bot, r io.Reader, w io.Writer) error {
	var (
		states = newDecoder(r)
		state  engine.State
		reply  []byte
	)
	for {
		if err := states.next(&state); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading the state: %w", err)
		}
		orders, err := bot.Play(ctx, &state)
		if err != nil {
			return fmt.Errorf("turn %d: %w", states.turn, err)
		}
		reply = appendReply(reply[:0], orders)
		if _, err := w.Write(reply); err != nil {
			return fmt.Errorf("writing the orders: %w", err)
		}
	}
}
