package bots

import (
	"context"
	"io"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// An Explainer is a bot that can say why it plays as it does. All the bundled bots are, but for
// the contest's sparring partners.
type Explainer interface {
	engine.Bot
	// Explain takes the place of Play for one turn, and gives the same orders.
	Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error)
}

// NewExplaining is like [Spec.New], and an [Explainer] writes its notes of one turn, counted from
// 1, to w.
func (s *Spec) NewExplaining(setup engine.Setup, turn int, w io.Writer) engine.Bot {
	bot := s.New(setup)
	if e, explains := bot.(Explainer); explains && turn > 0 {
		return explaining{e, turn, w}
	}
	return bot
}

type explaining struct {
	Explainer
	turn int
	w    io.Writer
}

func (b explaining) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if s.Turn+1 != b.turn {
		return b.Explainer.Play(ctx, s)
	}
	orders, notes, err := b.Explain(ctx, s)
	if err != nil {
		return nil, err
	}
	return orders, note.Write(b.w, notes...)
}
