package main

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/executor"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/verdict"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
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
		Description: `Plays on fresh maps, in alternate seats, until a sequential test decides, with a
5% chance of each kind of error. The exit status is 0 for better, 1 for not
better, 3 for undecided and 2 for an error.

Examples:
   planetwars compare mybot mybot@HEAD
   planetwars compare mybot mybot@HEAD --against max2 --against rage`,
		Flags: append(runFlags(),
			&cli.StringSliceFlag{Category: test, Name: "against", Usage: "have both play `BOT` instead of each other, and compare their results map by map; may be repeated"},
			&cli.StringSliceFlag{Category: test, Name: "maps", DefaultText: "fresh ones", Usage: "`MAPS` to play in both seats, in order: files, folders, patterns, 7,50,72, 1-20, all or random:N"},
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
	a := &verdict.Comparison{
		Tournament: t, Test: rating.SPRT{Elo0: flags.Number("elo0", 0), Elo1: flags.Number("elo1", 20)},
		SandboxFlags: app.GivenSandboxFlags(c), MapSpecs: c.StringSlice("maps"), MaxGames: flags.Count("max-games", 10_000), TurnsGiven: c.IsSet("turns"),
	}
	if flags.Err != nil {
		return flags.Err
	}
	opponents := c.StringSlice("against")
	if len(opponents) > 0 {
		t.Gauntlet = 2
	}
	var err error
	if t.Maps, err = chooseMaps(c, t.Seed, a.MaxGames, tournament.GamesPerPair(len(opponents))); err != nil {
		return err
	}
	f, err := gatherField(c, admission.Request{Args: slices.Concat(c.Args().Slice(), opponents), Results: t.Dir})
	if err != nil {
		return err
	}
	defer f.Close()
	bar := progress.NewBar(c.App.ErrWriter)
	if err := enter(c, t, f, bar); err != nil {
		return err
	}
	clocks := verdict.NewClocks(f.Entrants)
	a.Bots = f.Entrants
	t.OnProgress, t.OnGame = bar.Games, clocks.Observe
	release := useExecutor(c, t, bar.Say)
	if c.IsSet("maps") {
		a.Comparison, err = t.Compare(c.Context, a.Test)
	} else {
		a.Comparison, err = t.CompareOnFairMaps(c.Context, a.Test, a.MaxGames)
	}
	releaseErr := errors.Join(release(), f.Close())
	bar.Clear()
	if cause, unserved := errors.AsType[executor.SetupError](err); unserved {
		return cause
	} else if a.Comparison == nil {
		return advise(err, t.Dir)
	}
	a.WasStopped = err != nil
	printErr := a.Write(c.App.Writer, c.Bool("json"))
	fmt.Fprint(c.App.ErrWriter, clocks.Describe(t.Rules))
	if err != nil {
		sayHowToResume(c, t.Dir, bar.Latest())
	}
	switch err := errors.Join(err, printErr, releaseErr); {
	case err != nil || a.Verdict == rating.Better:
		return err
	case a.Verdict == rating.NotBetter:
		return notBetter
	}
	return undecided
}

// chooseMaps returns as many of --maps as maxGames allows, or else the fresh ones.
func chooseMaps(c *cli.Context, seed uint64, maxGames, perPair int) (iter.Seq[engine.Map], error) {
	most := maxGames / perPair
	if most < 1 || most > maps.MaxRandom {
		return nil, fmt.Errorf("--max-games must be %d to %s", perPair, text.Number(perPair*maps.MaxRandom))
	}
	if !c.IsSet("maps") {
		return maps.Random(seed, maps.MaxRandom), nil
	}
	selected, err := app.SelectMaps(c, c.StringSlice("maps"), seed)
	if err != nil {
		return nil, err
	}
	return func(yield func(engine.Map) bool) {
		count := 0
		for m := range selected {
			count++
			if !yield(m) || count == most {
				return
			}
		}
	}, nil
}
