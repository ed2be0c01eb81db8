package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
)

var leaderBots = []string{"basicbot", "max2", "maxminmax2", "leaderattack"}

func tournamentCommand() *cli.Command {
	return &cli.Command{
		Name:      "tournament",
		Usage:     "play every pair of bots on every map, in both seats",
		ArgsUsage: "[BOT...]",
		Description: `With no bots it plays the four leader bots. Every game is kept in a folder as
it ends; the same command with the same --out resumes, and plays only what is
missing after you add bots or maps.

Example:
   planetwars tournament --maps 1-20 "python3 MyBot.py" max2 basicbot`,
		Flags: slices.Concat(runFlags(), classFlags(), formatFlags(report.Formats), []cli.Flag{
			&cli.StringSliceFlag{Category: fieldCategory, Name: "maps", DefaultText: "all", Usage: "`MAPS` to play: files, folders, patterns, 7,50,72, 1-20, all or random:N"},
			&cli.StringSliceFlag{Category: fieldCategory, Name: "gauntlet", Usage: "play only `BOT` against each of the rest; if repeated, each such bot does, and they do not meet"},
			&cli.StringFlag{Category: fieldCategory, Name: "rounds", DefaultText: "1", Usage: "play each game `N` times with new seeds, for bots that use chance"},
			&cli.StringFlag{Category: runCategory, Name: "out", DefaultText: "a new folder", Usage: "keep the games in `DIR`, or resume those there"},
		}),
		Action: runTournament,
	}
}

func runTournament(c *cli.Context) error {
	flags, server := &app.FlagReader{Context: c}, readServer(c)
	t, options := newTournament(flags), formatOptions(flags, report.Formats)
	t.Rounds = flags.Count("rounds", 1)
	t.Gauntlet, t.GauntletBots = c.IsSet("gauntlet"), len(c.StringSlice("gauntlet"))
	if flags.Err != nil {
		return flags.Err
	}
	specs := c.StringSlice("maps")
	if len(specs) == 0 {
		specs = []string{"all"}
	}
	var err error
	if t.Maps, err = maps.Select(specs, t.Seed); err != nil {
		return err
	}
	_, statErr := os.Stat(t.Dir)
	if t.Dir, err = makeFolder(t.Dir); err != nil {
		return err
	}
	if statErr != nil {
		defer os.Remove(t.Dir) // which succeeds only if the run never began
	}
	f, err := gatherField(c, field.Request{Args: entrantArgs(c), Gauntlet: t.GauntletBots, Results: t.Dir})
	if err != nil {
		return err
	}
	defer f.Close()
	if len(f.Entrants) < 2 {
		return app.UsageError(c, "a tournament needs at least two bots that can play; --gauntlet BOT plays one against the leader bots")
	}
	bar := &progressBar{out: c.App.ErrWriter}
	if err := enter(c, t, f, bar); err != nil {
		return err
	}

	t.OnProgress = func(p tournament.Progress) {
		if bar.began.IsZero() {
			bar.say(describeStart(t.Dir, p))
		}
		bar.update(p)
	}
	release := useExecutor(c, server, t, bar.say)
	if !t.NoReplays {
		t.OnReplay = pageMaker(t.Dir)
	}
	results, err := t.Run(c.Context)
	releaseErr := errors.Join(release(), f.Close())
	bar.clear()
	if cause, unserved := errors.AsType[serverError](err); unserved {
		return cause
	} else if results == nil {
		return advise(err, t.Dir)
	}
	printErr := errors.Join(report.Write(c.App.Writer, results, options), report.WriteTimings(c.App.ErrWriter, results), announceReport(c, t.Dir, !t.NoReplays))
	if err != nil {
		sayHowToResume(c, t.Dir, bar.latest)
	}
	return errors.Join(err, printErr, releaseErr)
}

// announceReport writes the folder's page. After Ctrl-C it tries only briefly.
func announceReport(c *cli.Context, dir string, withReplays bool) error {
	const grace = 200 * time.Millisecond
	ctx := c.Context
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), grace)
		defer cancel()
	}
	bar := &progressBar{out: c.App.ErrWriter}
	var path string
	folder, err := tournament.OpenContext(ctx, dir, bar.chore)
	if err == nil && withReplays { // a run that was killed may have left a game without its page
		err = addMissingPages(ctx, dir, folder, bar)
	}
	if err == nil {
		path, err = writeHTMLReport(ctx, dir, folder, bar)
	}
	bar.clear()
	switch {
	case err == nil:
		fmt.Fprintf(c.App.ErrWriter, "\nReport: %s\n", text.Line(path))
	case ctx.Err() != nil:
		fmt.Fprintf(c.App.ErrWriter, "\nTo bring the report up to date: %s\n", text.Line(text.Command("planetwars", "report", dir, "--format", "html")))
	}
	return err
}

// entrantArgs returns the arguments that name bots, with a gauntlet's in front.
func entrantArgs(c *cli.Context) []string {
	args := c.Args().Slice()
	if len(args) == 0 && !c.IsSet("bots-from") {
		args = leaderBots
	}
	return slices.Concat(c.StringSlice("gauntlet"), args)
}

// makeFolder creates the run's folder early, so that a sandbox can hide it. By
// default it is planetwars-1, or the next such name that is free.
func makeFolder(dir string) (string, error) {
	if dir != "" {
		return dir, os.MkdirAll(dir, 0o777)
	}
	for n := 1; ; n++ {
		dir := fmt.Sprintf("planetwars-%d", n)
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func describeStart(dir string, p tournament.Progress) string {
	switch {
	case p.Done == p.Total:
		return fmt.Sprintf("Nothing to play: %s already has all %s.", dir, text.Count(p.Total, "game"))
	case p.Done > 0:
		return fmt.Sprintf("Resuming in %s: %s of %s to play.", dir, text.Number(p.Total-p.Done), text.Count(p.Total, "game"))
	}
	return fmt.Sprintf("Playing %s into %s", text.Count(p.Total, "game"), dir)
}
