package bots

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/engine/protocol"
)

// An Explainer is a bot that can say why it plays as it does. All the bundled bots are, but for
// the contest's sparring partners.
type Explainer interface {
	engine.Bot
	// Explain takes the place of Play for one turn, and gives the same orders.
	Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note, error)
}

// explaining is a bot that writes the notes of one turn on stderr.
type explaining struct {
	Explainer
	turn int
}

func (b explaining) Play(ctx context.Context, s *engine.State) ([]engine.Order, error) {
	if s.Turn+1 != b.turn {
		return b.Explainer.Play(ctx, s)
	}
	orders, notes, err := b.Explain(ctx, s)
	if err != nil {
		return nil, err
	}
	return orders, note.Write(os.Stderr, notes...)
}

// Serve plays as a subprocess does, until r ends. The first game's setup is in the environment,
// and each later game gets a new bot. On the turn in [note.Variable], it explains itself.
func (s *Spec) Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	for getenv := os.Getenv; ; {
		setup, err := protocol.ReadSetup(getenv)
		if err != nil {
			return err
		}
		bot := s.New(setup)
		if e, can := bot.(Explainer); can && getenv(note.Variable) != "" {
			bot = explaining{e, note.WantedTurn(getenv)}
		}
		next, err := protocol.ServeGame(ctx, bot, r, w)
		if len(next) == 0 {
			return err
		}
		if _, err := io.WriteString(w, protocol.Ready); err != nil {
			return err
		}
		variables := map[string]string{}
		for _, variable := range next {
			name, value, _ := strings.Cut(variable, "=")
			variables[name] = value
		}
		getenv = func(name string) string { return variables[name] }
	}
}
