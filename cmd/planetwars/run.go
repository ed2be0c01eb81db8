package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const runCategory = "Run:"

// runFlags returns the flags that tournament, compare and tune share.
func runFlags() []cli.Flag {
	return slices.Concat(app.GameFlags(), natsFlags("play on the workers of the NATS server at `URL`"), []cli.Flag{
		app.OddsFlag(), jobsFlag(), inProcessFlag(), replaysFlag(),
	})
}

func replaysFlag() cli.Flag {
	return &cli.StringFlag{Category: runCategory, Name: "replays", DefaultText: "all", Usage: "`WHICH` replays the folder keeps: all or none"}
}

func jobsFlag() cli.Flag {
	return &cli.StringFlag{Category: runCategory, Name: "jobs", Aliases: []string{"j"}, DefaultText: "as many as can be clocked fairly", Usage: "play `N` games at a time"}
}

func inProcessFlag() cli.Flag {
	return &cli.BoolFlag{Category: runCategory, Name: "in-process", DisableDefaultText: true, Usage: "play bundled bots without subprocesses: faster, with the same results"}
}

// newTournament returns what the [runFlags] ask for, as yet without bots or maps.
func newTournament(flags *app.FlagReader) *tournament.Tournament {
	if flags.Err == nil {
		flags.Err = output.CheckFolder(flags.String("out"))
	}
	return &tournament.Tournament{
		Rules:     flags.Rules(replay.DefaultRules()),
		Seed:      flags.Seed(),
		Jobs:      readJobs(flags),
		NoReplays: readNoReplays(flags),
		Dir:       flags.String("out"),
	}
}

func readNoReplays(flags *app.FlagReader) bool {
	return flags.Choice("replays", "all", "none") == "none"
}

// readJobs returns --jobs, or 0.
func readJobs(flags *app.FlagReader) int {
	jobs := flags.Count("jobs", 0)
	if jobs > tournament.MaxJobs && flags.Err == nil {
		flags.Err = fmt.Errorf("--jobs %d is over the limit of %s", jobs, text.Number(tournament.MaxJobs))
	}
	return jobs
}

// fitJobs returns how many games to play at once on this machine, and warns if that is
// more than it can clock fairly. Bundled bots in this process never wait, so more of
// their games than cores would gain nothing.
func fitJobs(c *cli.Context, jobs int, bots []tournament.Bot, clocked bool) int {
	fair := tournament.DefaultJobs(bots)
	if jobs <= fair {
		return cmp.Or(jobs, fair)
	}
	granted, consequence := jobs, "A bot that watches its own clock will think less than it could."
	if !slices.ContainsFunc(bots, func(b tournament.Bot) bool { return b.New == nil }) {
		granted, consequence = fair, fmt.Sprintf("Playing %d at a time, which is as fast.", fair)
	}
	if clocked {
		fmt.Fprintf(c.App.ErrWriter, "warning: --jobs %d is more than the %d that this machine can clock fairly. %s\n", jobs, fair, consequence)
	}
	return granted
}

// memoryLimit returns --memory, or else the limit of the run in a folder. A new one has a limit
// if other people's code may play there.
func memoryLimit(c *cli.Context, dir string, untrusted bool) (int64, error) {
	if c.IsSet("memory") {
		flags := &app.FlagReader{Context: c}
		return flags.Rules(replay.DefaultRules()).Memory, flags.Err
	}
	manifest, err := rundir.ReadManifestIfAny(dir)
	switch {
	case manifest.Exists():
		return manifest.Rules.Memory, nil
	case untrusted && process.CanLimitMemory:
		return admission.DefaultMemory, err
	}
	return 0, err
}

// enter puts a field in a tournament.
func enter(c *cli.Context, t *tournament.Tournament, f *field.Field, bar *progress.Bar) (err error) {
	odds, err := app.ReadOdds(c, f.Names())
	if err != nil {
		return err
	}
	f.SetOdds(odds)
	if t.Rules.Memory, err = memoryLimit(c, t.Dir, f.Has((*program.Program).Untrusted)); err != nil {
		return err
	}
	t.Bots, t.Absent, t.Anchor = admission.Bots(f), f.Absent, f.Anchor
	if t.Jobs > 0 && !c.IsSet("nats") {
		t.Jobs = fitJobs(c, t.Jobs, t.Bots, t.Rules.TurnTime > 0 || c.IsSet("bot-time"))
	}
	t.Vet = func(ctx context.Context) error {
		fmt.Fprint(c.App.ErrWriter, f.DescribeDiscarded())
		bar.Show("trying each bot's first turn")
		defer bar.Clear()
		return admission.TryNamed(ctx, f, t.Maps, t.Rules)
	}
	t.OnStep, t.Notify = bar.Step, bar.Say
	return nil
}

const changeAdvice = `Use another --out, or undo the change. A changed bot can also join under a new name
(NAME=BOT), and a kept version can go on playing if you name its folder as the bot.
If a file is no part of the bot, say so in its planetwars.toml: exclude = ["game.log"]`

// advise adds to an error about a folder what the user can do about it.
func advise(err error, dir string) error {
	if errors.Is(err, tournament.ErrDamaged) {
		return fmt.Errorf("%w\nTo keep all that is sound, run: %s", err, text.Command("planetwars", "mend", dir))
	}
	if _, changed := errors.AsType[*tournament.ChangeError](err); changed {
		return fmt.Errorf("%w\n%s", err, changeAdvice)
	}
	return err
}

// readFolder reads a run's games. The anchor may be "".
func readFolder(ctx context.Context, dir, anchor string, bar *progress.Bar) (*tournament.Folder, error) {
	folder, err := tournament.NewFolder(dir)
	if err != nil {
		return nil, err
	}
	folder.Anchor, folder.OnStep = anchor, bar.Step
	_, err = folder.Update(ctx)
	return folder, err
}

// sayHowToResume is for a run that ended early.
func sayHowToResume(c *cli.Context, dir string, p tournament.Progress) {
	if p.Done == p.Total {
		return
	}
	fmt.Fprintf(c.App.ErrWriter, "Stopped after %s of %s.", text.Number(p.Done), text.Count(p.Total, "game"))
	if dir != "" {
		fmt.Fprintf(c.App.ErrWriter, " To go on, run the same command with --out %s", text.Command(dir))
	}
	fmt.Fprintln(c.App.ErrWriter)
}
