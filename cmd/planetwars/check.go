package main

import (
	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/coach/checkup"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/tournament/replay"
)

// checkFailed is the exit status for a bot that starts but forfeits.
const checkFailed app.Status = 1

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:        "check",
		Usage:       "walk a bot through the protocol and a few games, and say what is wrong",
		ArgsUsage:   "BOT",
		Description: "The exit status is 0 if the bot never forfeits, 1 if it does, and 2 if it cannot\nbe built or started. BOT@REV checks the bot as of a git revision.",
		Flags:       app.GameFlags(),
		Action:      runCheck,
	}
}

func runCheck(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one bot, in quotes if it is several words")
	}
	flags := app.FlagReader{Context: c}
	check := checkup.Check{Rules: flags.Rules(replay.DefaultRules()), Seed: flags.Seed(), Flags: app.GivenSandboxFlags(c)}
	if flags.Err != nil {
		return flags.Err
	}
	f, err := field.InPlace(c.Context, field.Options{Options: app.Confinement(c)}, c.Args().Slice()...)
	if err != nil {
		return err
	}
	defer f.Close()
	diagnose.Attend(f, c.App.ErrWriter)
	check.Bot = f.Entrants[0]
	result, err := check.Run(c.Context, c.App.Writer)
	if err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	if !result.Passed {
		return checkFailed
	}
	return nil
}
