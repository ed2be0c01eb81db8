package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/rating"
)

// The exit statuses of compare, besides 0 for better and 2 for an error.
const (
	notBetter app.Status = 1
	undecided app.Status = 3
)

func compareCommand() *cli.Command {
	const test = "Test:"
	return &cli.Command{
		Name:      "compare",
		Usage:     "find out whether a new bot is better than an old one",
		ArgsUsage: "NEW OLD",
		Description: `Plays seat-swapped pairs on fresh maps until a sequential test decides, with a
5% chance of each kind of error. The exit status is 0 for better, 1 for not
better, 3 for undecided and 2 for an error.`,
		Flags: append(runFlags(),
			&cli.StringFlag{Category: test, Name: "elo0", DefaultText: "0", Usage: "a gain of `ELO` or less is not better"},
			&cli.StringFlag{Category: test, Name: "elo1", DefaultText: "20", Usage: "a gain of `ELO` or more is better; a smaller one takes more games to detect"},
			&cli.StringFlag{Category: test, Name: "max-games", DefaultText: "10000", Usage: "give up after `N` games"},
			&cli.BoolFlag{Category: test, Name: "json", DisableDefaultText: true, Usage: "print the answer as one JSON object"},
			&cli.StringFlag{Category: runCategory, Name: "out", Usage: "keep the games in `DIR`, or resume those there"},
		),
		Action: runCompare,
	}
}

func runCompare(c *cli.Context) error {
	if c.NArg() != 2 {
		return app.UsageError(c, "got %s; give the new bot and the old one", text.Count(c.NArg(), "argument"))
	}
	flags := &app.FlagReader{Context: c}
	t := newTournament(flags)
	a := &answer{tournament: t, sandbox: c.Bool("sandbox"), test: rating.SPRT{Elo0: flags.Number("elo0", 0), Elo1: flags.Number("elo1", 20)}}
	pairs := flags.Count("max-games", 10_000) / 2
	if flags.Err != nil {
		return flags.Err
	}
	if pairs < 1 || pairs > maps.MaxRandom {
		return fmt.Errorf("--max-games must be 2 to %s", text.Number(2*maps.MaxRandom))
	}
	f, err := gatherField(c, field.Request{Args: c.Args().Slice(), Results: t.Dir})
	if err != nil {
		return err
	}
	defer f.Close()
	t.Maps = maps.Random(t.Seed, pairs)
	bar := &progressBar{out: c.App.ErrWriter}
	if err := enter(c, t, f, bar); err != nil {
		return err
	}
	a.bots = f.Entrants

	t.OnProgress, t.OnGame = bar.update, a.observe
	release := useExecutor(c, t, bar.say)
	a.Comparison, err = t.Compare(c.Context, a.test)
	releaseErr := errors.Join(release(), f.Close())
	bar.clear()
	if cause, unserved := errors.AsType[serverError](err); unserved {
		return cause
	} else if a.Comparison == nil {
		return advise(err, t.Dir)
	}
	printErr := a.write(c.App.Writer, c.Bool("json"))
	fmt.Fprint(c.App.ErrWriter, a.describeClocks())
	if err != nil {
		sayHowToResume(c, t.Dir, bar.latest)
	}
	switch err := errors.Join(err, printErr, releaseErr); {
	case err != nil || a.Verdict == rating.Better:
		return err
	case a.Verdict == rating.NotBetter:
		return notBetter
	}
	return undecided
}
