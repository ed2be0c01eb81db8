package main

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// newRecorder returns what enters this command in a folder's history.
func newRecorder(c *cli.Context, dir string) *history.Recorder {
	var sandbox *bool
	if slices.ContainsFunc(c.Command.Flags, func(f cli.Flag) bool { return f.Names()[0] == "sandbox" }) {
		sandbox = new(c.Bool("sandbox"))
	}
	return history.NewRecorder(dir, c.App.Version, os.Args[1:], sandbox)
}

// recorded returns an action that is recorded if it changes the folder in its first argument.
func recorded(action cli.ActionFunc) cli.ActionFunc {
	return func(c *cli.Context) error {
		recorder := newRecorder(c, c.Args().First())
		err := action(c)
		return errors.Join(err, recorder.RecordIfChanged())
	}
}

// A recordingLocal plays on this machine. It records the command before the first game, so
// that no game is in a folder without it.
type recordingLocal struct{ recorder *history.Recorder }

func (l recordingLocal) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	if err := l.recorder.Record(); err != nil {
		return nil, serverError{err}
	}
	return tournament.Local{}.Execute(ctx, job)
}
