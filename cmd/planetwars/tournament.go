package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/executor"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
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
missing after you add bots or maps. BOT@REV is a bot as of a git revision.

Example:
   planetwars tournament --maps 1-20 "python3 MyBot.py" max2 basicbot`,
		Flags: slices.Concat(runFlags(), classFlags(), formatFlags(report.Formats), []cli.Flag{
			&cli.StringSliceFlag{Category: fieldCategory, Name: "maps", DefaultText: "all", Usage: "`MAPS` to play: files, folders, patterns, 7,50,72, 1-20, all or random:N"},
			&cli.StringSliceFlag{Category: fieldCategory, Name: "gauntlet", Usage: "play only `BOT` against each of the rest; if repeated, each such bot does, and they do not meet"},
			anchorsFlag(), rosterFlag(),
			&cli.StringFlag{Category: fieldCategory, Name: "rounds", DefaultText: "1", Usage: "play each game `N` times with new seeds, for bots that use chance"},
			&cli.StringFlag{Category: runCategory, Name: "out", DefaultText: "a new folder", Usage: "keep the games in `DIR`, or resume those there"},
			&cli.BoolFlag{Category: runCategory, Name: "drop-unplayed", DisableDefaultText: true, Usage: "give up the games that earlier commands asked for in --out, and did not play"},
		}),
		Action: runTournament,
	}
}

func anchorsFlag() cli.Flag {
	return &cli.StringSliceFlag{Category: fieldCategory, Name: "anchor", Usage: "enter `BOT` as a fixed point of the ratings; the first is Elo 0"}
}

func runTournament(c *cli.Context) error {
	flags := &app.FlagReader{Context: c}
	t, options := newTournament(flags), formatOptions(flags, report.Formats)
	t.Rounds = flags.Count("rounds", 1)
	t.Gauntlet, t.DropUnplayed = len(c.StringSlice("gauntlet")), c.Bool("drop-unplayed")
	if flags.Err != nil {
		return flags.Err
	}
	specs := c.StringSlice("maps")
	if len(specs) == 0 {
		specs = []string{"all"}
	}
	classes, err := readClasses(c)
	if err != nil {
		return err
	}
	if t.Maps, err = app.SelectMaps(c, specs, t.Seed); err != nil {
		return err
	}
	_, statErr := os.Stat(t.Dir)
	if t.Dir, err = makeFolder(t.Dir); err != nil {
		return err
	}
	if statErr != nil {
		defer os.Remove(t.Dir) // That succeeds only if the run never began.
	}
	ledger, err := readLedger(c, t.Dir)
	if err != nil {
		return err
	}
	in, err := takeIn(c, ledger, t.Dir, classes...)
	defer in.close()
	if err != nil {
		return err
	}
	in.Args, in.Gauntlet, in.Anchors = entrantArgs(c), t.Gauntlet, c.StringSlice("anchor")
	f, err := gatherField(c, in.Request)
	if err != nil {
		return err
	}
	defer f.Close()
	takeVerdicts(f, in.deliveries)
	ledger.Note(admission.Bots(f), in.deliveries)
	if len(f.Entrants) < 2 {
		return app.UsageError(c, "a tournament needs at least two bots that can play; --gauntlet BOT plays one against the leader bots")
	}
	bar := progress.NewBar(c.App.ErrWriter)
	if err := enter(c, t, f, bar); err != nil {
		return err
	}

	return playTournament(c, t, f, ledger, options, bar)
}

func playTournament(c *cli.Context, t *tournament.Tournament, f *field.Field, ledger *course.Ledger, options report.Options, bar *progress.Bar) error {
	ctx, cancel := context.WithCancel(c.Context)
	defer cancel()
	var ledgerErr error
	hasBegun := false
	t.OnProgress = func(p tournament.Progress) {
		if !hasBegun { // The folder has accepted the run.
			hasBegun = true
			bar.Say(describeStart(t.Dir, p))
			if ledgerErr = ledger.Save(ctx); ledgerErr != nil {
				cancel()
			}
		}
		bar.Games(p)
	}
	if !t.NoReplays {
		t.OnReplay = site.PageWriter(t.Dir)
	}
	release := useExecutor(c, t, bar.Say)
	results, err := t.Run(ctx)
	releaseErr := errors.Join(release(), f.Close())
	bar.Clear()
	if cause, unserved := errors.AsType[executor.SetupError](err); unserved {
		return cause
	} else if results == nil || ledgerErr != nil {
		return advise(cmp.Or(ledgerErr, err), t.Dir)
	}
	if ledger, ledgerErr = course.Read(t.Dir); ledgerErr != nil { // It now has the bots that were named.
		return ledgerErr
	}
	r := report.New(results, ledger)
	warn(c, r.Notes)
	printErr := errors.Join(r.Write(c.App.Writer, options), r.WriteTimings(c.App.ErrWriter), announceReport(c, t.Dir))
	if err != nil {
		sayHowToResume(c, t.Dir, bar.Latest())
	} else if results.Unplayed > 0 {
		fmt.Fprintf(c.App.ErrWriter, "Another command asked for %s more. Run that one to finish, or add --drop-unplayed to this one.\n", text.Count(results.Unplayed, "game"))
	}
	return errors.Join(cmp.Or(err, c.Err()), printErr, releaseErr)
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
