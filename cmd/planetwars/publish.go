package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func publishCommand() *cli.Command {
	return &cli.Command{
		Name:      "publish",
		Usage:     "write finished results as a static site that is safe to make public",
		ArgsUsage: "DIR",
		Description: `The site has the standings, a page for each entrant and game, and the replays.
It has no real name, id, source, bot output or secret. Students go by their public
names, bundled bots by their own, and the rest by bot-1, bot-2 and so on.
planetwars replay verify SITE checks it.`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: "write the folder `SITE`, or replace the site there (required)"},
			&cli.StringFlag{Name: "title", Usage: "head the pages with `TEXT`"},
			&cli.StringSliceFlag{Name: "keep-name", Usage: "show the bot `NAME`, which is no student's, under that name; may be repeated"},
		},
		Action: runPublish,
	}
}

func runPublish(c *cli.Context) error {
	p := site.Publication{Dir: c.Args().First(), Site: c.String("out"), Title: c.String("title"), Keep: c.StringSlice("keep-name"), Release: c.App.Version}
	if c.NArg() != 1 || p.Site == "" {
		return app.UsageError(c, "name one tournament or league folder, and give --out SITE")
	}
	if err := output.CheckFolder(p.Site); err != nil {
		return err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	done, err := p.Write(c.Context, bar)
	bar.Clear()
	if err != nil {
		return advise(err, p.Dir)
	}
	var b strings.Builder
	if done.Renamings != nil {
		b.WriteString("These have no public names, so the site numbers them. To show one's own, give --keep-name NAME.\n")
	}
	for _, r := range done.Renamings {
		fmt.Fprintf(&b, "  %s is %s\n", r.Published, text.Line(r.Real))
	}
	if lacking := done.Games - done.Replays; lacking > 0 {
		warn(c, []string{fmt.Sprintf("nobody can watch or verify %s, whose replays %s has not kept", text.Count(lacking, "game"), p.Dir)})
	}
	fmt.Fprintf(&b, "Published %s: %s\nIts fingerprint is %s.\n", text.Count(done.Games, "game"), text.Line(rundir.IndexFile.In(p.Site)), done.Fingerprint)
	_, err = io.WriteString(c.App.Writer, b.String())
	return err
}
