package main

import (
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/show"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

func presentCommand() *cli.Command {
	return &cli.Command{
		Name:      "present",
		Usage:     "show a hall the best games, and then the standings from last to first",
		ArgsUsage: "DIR",
		Description: `Makes one page that needs no network, with public names only. It prints the path
of the page, and opens it if there is a browser. Space, a clicker or a tap drives
the show.`,
		Flags:  []cli.Flag{outputFlag("only write the page, to `FILE`")},
		Action: runPresent,
	}
}

func runPresent(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one league's or tournament's folder")
	}
	dir := c.Args().First()
	page, err := output.CheckOrStdout(c.String("out"), output.Show)
	if err != nil {
		return err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	folder, err := readFolder(c.Context, dir, "", bar)
	bar.Clear()
	if err != nil {
		return advise(err, dir)
	}
	ledger, err := course.Read(dir)
	if err != nil {
		return err
	}
	s, err := show.New(c.Context, dir, folder, ledger)
	if err != nil {
		return err
	}
	warn(c, s.Notes)
	return saveOrOpen(c, page, func(w io.Writer) error { return viewer.WriteShow(w, s) })
}
