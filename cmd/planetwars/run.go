package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

const runCategory = "Run:"

// runFlags returns the flags that tournament and compare share.
func runFlags() []cli.Flag {
	return slices.Concat(app.GameFlags(), natsFlags("play on the workers of the NATS server at `URL`"), []cli.Flag{
		jobsFlag(), inProcessFlag(),
		&cli.StringFlag{Category: runCategory, Name: "replays", DefaultText: "all", Usage: "`WHICH` replays the folder keeps: all or none"},
	})
}

func jobsFlag() cli.Flag {
	return &cli.StringFlag{Category: runCategory, Name: "jobs", Aliases: []string{"j"}, DefaultText: "half the cores, or all of them in-process", Usage: "play `N` games at a time"}
}

func inProcessFlag() cli.Flag {
	return &cli.BoolFlag{Category: runCategory, Name: "in-process", DisableDefaultText: true, Usage: "play bundled bots without subprocesses: faster, with the same results"}
}

// newTournament returns what the [runFlags] ask for, as yet without bots or maps.
func newTournament(flags *app.FlagReader) *tournament.Tournament {
	return &tournament.Tournament{
		Rules:     flags.Rules(replay.DefaultRules()),
		Seed:      flags.Seed(),
		Jobs:      flags.Count("jobs", 0),
		NoReplays: flags.Choice("replays", "all", "none") == "none",
		Dir:       flags.String("out"),
	}
}

// advise adds to the error of a run what the user can do about it.
func advise(err error) error {
	if _, changed := errors.AsType[*tournament.ChangeError](err); changed {
		return fmt.Errorf("%w\nUse another --out, or undo the change. A changed bot can also join under a new name\n(NAME=BOT), and a kept version can go on playing if you name its folder as the bot.", err) //nolint:revive,staticcheck // the sentences are for people
	}
	return err
}

// sayHowToResume is for a run that ended early.
func sayHowToResume(c *cli.Context, dir string, p tournament.Progress) {
	fmt.Fprintf(c.App.ErrWriter, "Stopped after %s of %s.", text.Number(p.Done), text.Count(p.Total, "game"))
	if dir != "" {
		fmt.Fprintf(c.App.ErrWriter, " To go on, run the same command with --out %s", text.Command(dir))
	}
	fmt.Fprintln(c.App.ErrWriter)
}
