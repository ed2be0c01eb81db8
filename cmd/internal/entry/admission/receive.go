package admission

import (
	"context"
	"io"

	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
)

// Receive builds and tries a bot that comes from another machine. It does not become an
// entrant, and the field's sandbox hides the entrants from it. Its copies last until
// release is called or the field is closed.
func Receive(ctx context.Context, f *field.Field, digest string, parcel io.Reader) (_ referee.Player, release func() error, _ error) {
	p, err := f.Workspace.Receive(ctx, digest, parcel)
	if err != nil {
		return referee.Player{}, nil, err
	}
	bot := tournament.FromProgram(p.Source().Name(), p)
	if err := tryStart(ctx, bot, 0); err != nil {
		p.Close()
		return referee.Player{}, nil, err
	}
	return bot.Player, func() error { p.Close(); return nil }, nil
}
