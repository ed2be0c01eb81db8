package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
)

func mendCommand() *cli.Command {
	return &cli.Command{
		Name:      "mend",
		Usage:     "repair a damaged tournament folder, keeping all that is sound",
		ArgsUsage: "DIR",
		Description: `Checks every map and game, moves damaged lines to DIR/damaged.txt, and restores
what it can from the replays. The next run plays any game that is still missing.`,
		Action: runMend,
	}
}

func runMend(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one tournament folder")
	}
	dir, bar := c.Args().First(), progress.NewBar(c.App.ErrWriter)
	repair, err := tournament.Mend(c.Context, dir, bar.Step)
	bar.Clear()
	if err != nil {
		return err
	}
	if repair.DamagedLines+repair.RestoredGames+repair.RestoredMaps > 0 {
		if err := newRecorder(c, dir).Record(); err != nil {
			return err
		}
	}
	_, err = io.WriteString(c.App.Writer, describeRepair(dir, repair))
	return err
}

func describeRepair(dir string, r *tournament.Repair) string {
	var b strings.Builder
	if r.DamagedLines > 0 {
		fmt.Fprintf(&b, "Moved %s to %s\n", text.Count(r.DamagedLines, "damaged line"), text.Line(r.KeptIn))
	}
	if r.RestoredGames+r.RestoredMaps > 0 {
		fmt.Fprintf(&b, "Restored %s and %s from the replays.\n", text.Count(r.RestoredGames, "game"), text.Count(r.RestoredMaps, "map"))
	}
	if n := len(r.DamagedReplays); n > 0 {
		const mostListed = 10
		fmt.Fprintf(&b, "%s cannot be read; a result that is recorded still counts:\n", text.Count(n, "replay"))
		b.WriteString(text.Indent(strings.Join(r.DamagedReplays[:min(n, mostListed)], "\n"), "  "))
	}
	if b.Len() == 0 {
		b.WriteString("Nothing is damaged.\n")
	}
	fmt.Fprintf(&b, "%s has %s.", text.Line(dir), text.Count(r.Games, "game"))
	if r.DamagedLines > 0 {
		b.WriteString(" If it holds a tournament, run that again to play any that are missing.")
	}
	return b.String() + "\n"
}
