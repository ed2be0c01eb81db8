package main

import (
	"errors"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
)

// siteEditor returns nil for a server that writes nothing.
func siteEditor(c *cli.Context) server.Editor {
	if !c.Bool("play") && !c.Bool("uploads") {
		return nil
	}
	dir := c.Args().First()
	return func(change server.Change) error {
		var recorder *history.Recorder
		_, err := editLedger(c, dir, func(ledger *course.Ledger) error {
			args, err := change(ledger)
			recorder = history.NewSiteRecorder(dir, c.App.Version, args)
			return err
		})
		if recorder == nil { // The ledger could not be read.
			return err
		}
		return errors.Join(err, recorder.RecordIfChanged())
	}
}
