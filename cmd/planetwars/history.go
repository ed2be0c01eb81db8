package main

import (
	"errors"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/history"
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
