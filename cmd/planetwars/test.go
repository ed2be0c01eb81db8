package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/coach/position"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

// testMissed is the exit status for a bot that misses an expectation.
const testMissed app.Status = 1

const testDescription = `A position is a map with expectations of player 1, the bot, in its comments:

` + position.Examples + `

Name folders, files or teaching positions; with none, the bot meets all the
teaching positions. The exit status is 0 if it meets every expectation, 1 if it
misses one, and 2 for a bad position or any other error. BOT@REV tests the bot
as of a git revision.`

func testCommand() *cli.Command {
	return &cli.Command{
		Name:        "test",
		Usage:       "try a bot on positions that say what is expected of it",
		ArgsUsage:   "BOT [DIR|FILE|NAME]...",
		Description: testDescription,
		Flags: append(app.GameFlags(),
			&cli.BoolFlag{Name: "json", DisableDefaultText: true, Usage: "print the results as one JSON object"},
			&cli.BoolFlag{Name: "view", DisableDefaultText: true, Usage: "play the games to their ends, and watch the first with a miss, or else the first"},
		),
		Action: runTest,
	}
}

func runTest(c *cli.Context) error {
	if c.NArg() == 0 {
		return app.UsageError(c, "name a bot, in quotes if it is several words")
	}
	flags := app.FlagReader{Context: c}
	exam := position.Exam{Rules: flags.Rules(replay.DefaultRules()), Seed: flags.Seed(), Flags: app.GivenGameFlags(c), ToTheEnd: c.Bool("view")}
	if flags.Err != nil {
		return flags.Err
	}
	positions, err := app.Interruptible(c.Context, func() ([]position.Position, error) {
		return position.Load(c.Args().Tail(), exam.Rules, app.ReadTurns(c).Apply)
	})
	if err != nil {
		return err
	}
	f, err := field.InPlace(c.Context, field.Options{Options: app.Confinement(c)}, c.Args().First())
	if err != nil {
		return err
	}
	defer f.Close()
	fmt.Fprint(c.App.ErrWriter, f.Describe())
	diagnose.Attend(f, c.App.ErrWriter)
	exam.Bot = f.Entrants[0]

	words := c.App.Writer
	if c.Bool("json") {
		words = io.Discard
	}
	report, err := exam.Run(c.Context, positions, words)
	if err = errors.Join(err, f.Close()); err != nil {
		return err
	}
	return finishTest(c, report)
}

func finishTest(c *cli.Context, report *position.Report) error {
	if c.Bool("json") {
		if err := say.WriteJSON(c.App.Writer, report); err != nil {
			return err
		}
	}
	if c.Bool("view") {
		if err := viewer.Show(c.App.ErrWriter, c.App.ErrWriter, viewer.Of(report.Game)); err != nil {
			return err
		}
	}
	if report.Missed > 0 {
		return testMissed
	}
	return nil
}
