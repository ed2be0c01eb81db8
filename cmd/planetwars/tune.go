package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/executor"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/verdict"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/tune"
)

func tuneCommand() *cli.Command {
	return &cli.Command{
		Name:      "tune",
		Usage:     "find better values for a bot's parameters by playing games",
		ArgsUsage: "BOT",
		Description: `Each value fills {NAME} in BOT, and is in the variable PLANETWARS_PARAM_NAME.
The last fifth of the games play the tuned values against the starting ones on
unused maps, to show whether they are better. BOT@REV is a bot as of a git
revision.

Examples:
   planetwars tune "mybot --reserve {r} --greed {g}" --param r=10:0:50 --param g=1.0:0.0:3.0
   planetwars tune "max2 --dist-factor {d}" --param d=50:0:100 --in-process`,
		Flags: slices.Concat(runFlags(), paramFlags(), []cli.Flag{
			&cli.StringFlag{Category: tuningCategory, Name: "games", DefaultText: fmt.Sprint(tune.DefaultGames, ", or as the folder began"), Usage: "play `N` games in all"},
			&cli.StringSliceFlag{Category: tuningCategory, Name: "against", Usage: "tune to do well against `BOT`, instead of itself; may be repeated"},
			&cli.BoolFlag{Category: tuningCategory, Name: "json", DisableDefaultText: true, Usage: "print the answer as one JSON object"},
			&cli.StringFlag{Category: runCategory, Name: "out", Usage: "keep the games and a page of charts in `DIR`, or resume those there"},
		}),
		Action: runTune,
	}
}

func runTune(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "got %s; give one bot, in quotes if it has arguments of its own", text.Count(c.NArg(), "argument"))
	}
	flags := &app.FlagReader{Context: c}
	t, games := newTournament(flags), flags.Count("games", 0)
	if flags.Err != nil {
		return flags.Err
	}
	params, start, err := readParams(c)
	if err != nil {
		return err
	}
	if len(params) == 0 {
		return app.UsageError(c, "give each parameter as --param NAME=START:MIN:MAX, or list them in --params FILE")
	}
	if err := checkPlaceholders(c.Args().First(), params); err != nil {
		return err
	}
	if _, err := os.Stat(t.Dir); t.Dir != "" && err != nil {
		if t.Dir, err = makeFolder(t.Dir); err != nil {
			return err
		}
		defer os.Remove(t.Dir) // That succeeds only if the run never began.
	}
	args := slices.Concat(c.Args().Slice(), c.StringSlice("against"))
	f, err := gatherField(c, admission.Request{Args: args, Params: []referee.Params{start}, Results: t.Dir})
	if err != nil {
		return err
	}
	defer f.Close()
	if err := checkBundledGetsAll(f.Entrants[0], params); err != nil {
		return err
	}
	return playTuning(c, t, f, &tune.Tuning{Params: params, Games: games})
}

// playTuning takes from t all that a tuning has in common with a tournament.
func playTuning(c *cli.Context, t *tournament.Tournament, f *field.Field, tuning *tune.Tuning) error {
	bar := progress.NewBar(c.App.ErrWriter)
	t.Maps = maps.Random(t.Seed, maps.MaxRandom) // They are for each bot's first turn.
	if err := enter(c, t, f, bar); err != nil {
		return err
	}
	release := useExecutor(c, t, bar.Say)
	clocks := verdict.NewClocks(f.Entrants)
	tuning.Bot, tuning.Against = t.Bots[0], t.Bots[1:]
	tuning.Rules, tuning.Seed = t.Rules, t.Seed
	tuning.Dir, tuning.NoReplays = t.Dir, t.NoReplays
	tuning.Executor, tuning.Jobs = t.Executor, t.Jobs
	tuning.Vet, tuning.OnStep, tuning.Notify = t.Vet, t.OnStep, t.Notify
	tuning.OnProgress, tuning.OnGame = bar.Games, clocks.Observe
	tuning.OnNoEffect = func() {
		bar.Say("warning: so far the values have changed no order. " + verdict.HowValuesArrive(tuning.Params))
	}

	result, err := tuning.Run(c.Context)
	releaseErr := errors.Join(release(), f.Close())
	bar.Clear()
	if cause, unserved := errors.AsType[executor.SetupError](err); unserved {
		return cause
	} else if result == nil {
		return adviseOnTuning(err, t.Dir)
	}
	a := &verdict.Tuning{Result: result, Params: tuning.Params, Bot: f.Entrants[0]}
	printErr := a.Write(c.App.Writer, c.Bool("json"))
	fmt.Fprint(c.App.ErrWriter, clocks.Describe(t.Rules))
	if t.Dir != "" {
		printErr = errors.Join(printErr, a.SavePage(c.App.ErrWriter, t.Dir))
	}
	if err != nil {
		sayHowToResume(c, t.Dir, bar.Latest())
	}
	return errors.Join(err, printErr, releaseErr)
}

func adviseOnTuning(err error, dir string) error {
	if _, changed := errors.AsType[*tournament.ChangeError](err); changed {
		return fmt.Errorf("%w\nEach trial depends on those before it, so use another --out, or undo the change.\nTo search further, give the tuned values as START", err)
	}
	return advise(err, dir)
}
