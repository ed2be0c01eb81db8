package bots

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/planetwars/planetwars/engine/note"
	"github.com/planetwars/planetwars/engine/protocol"
)

// Serve plays as a subprocess does, until r ends. The first game's setup is in the environment,
// and each later game gets a new bot. On the turn in [note.Variable], it explains itself.
func (s *Spec) Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	for getenv := os.Getenv; ; {
		setup, err := protocol.ReadSetup(getenv)
		if err != nil {
			return err
		}
		next, err := protocol.ServeGame(ctx, s.NewExplaining(setup, note.WantedTurn(getenv), os.Stderr), r, w)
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
