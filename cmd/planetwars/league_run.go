package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/executor"
	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/cluster"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func leagueRunCommand() *cli.Command {
	return &cli.Command{
		Name:      "run",
		Usage:     "play the games that teach most",
		ArgsUsage: "DIR",
		Description: `With no limit it goes on until Ctrl-C, and idles while there is nothing useful
to learn. Every game is kept as it ends. Bots can be added and retired meanwhile.`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Category: runCategory, Name: "games", DefaultText: "no limit", Usage: "play `N` more games, useful or not"},
			&cli.StringFlag{Category: runCategory, Name: "for", DefaultText: "no limit", Usage: "stop after `TIME`, such as 90s or 2h"},
		}, leagueRunFlags()),
		Action: runLeagueRun,
	}
}

// leagueRunFlags returns those that a league shares with its finals.
func leagueRunFlags() []cli.Flag {
	return slices.Concat(natsFlags("play on the workers of the NATS server at `URL`"), formatFlags(report.Formats), []cli.Flag{
		jobsFlag(), inProcessFlag(), replaysFlag(), app.NoSandboxFlag(),
	})
}

func readLeagueRun(flags *app.FlagReader) league.Run {
	return league.Run{Jobs: readJobs(flags), NoReplays: readNoReplays(flags), NoSandbox: flags.Bool("no-sandbox"), Find: findBundled(flags.Bool("in-process"))}
}

func runLeagueRun(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one league folder")
	}
	flags := &app.FlagReader{Context: c}
	run, span, options := readLeagueRun(flags), flags.Span("for"), formatOptions(flags, report.Formats)
	run.Games = flags.Count("games", 0)
	if flags.Err != nil {
		return flags.Err
	}
	l, err := openLeague(c)
	if err != nil {
		return err
	}
	return playAndReport(c, l, newRecorder(c, l.Dir()), run, span, options)
}

func playAndReport(c *cli.Context, l *league.League, recorder *history.Recorder, run league.Run, span time.Duration, options report.Options) error {
	if run.Jobs > 0 && !c.IsSet("nats") {
		run.Jobs = fitLeagueJobs(c, run.Jobs, l)
	}
	began, err := playLeague(c, l, recorder, run, span)
	if cause, unserved := errors.AsType[executor.SetupError](err); unserved {
		return cause
	}
	if isLimited := run.Games > 0 || span > 0 || l.IsFinals(); isLimited { // Without a limit, Ctrl-C is how it ends.
		err = errors.Join(err, c.Err())
	}
	if !began {
		return advise(err, l.Dir())
	}
	return errors.Join(err, reportLeague(c, l.Dir(), options))
}

// fitLeagueJobs is [fitJobs] for the versions that play at the start.
func fitLeagueJobs(c *cli.Context, jobs int, l *league.League) int {
	m, _ := rundir.ReadManifest(l.Dir()) // The run reports any error.
	playsFromDisk := func(b rundir.Bot) bool { return b.Status == rundir.Current && b.Path != "" }
	var subprocesses []tournament.Bot
	if !c.Bool("in-process") || slices.ContainsFunc(m.Bots, playsFromDisk) {
		subprocesses = []tournament.Bot{{}}
	}
	return fitJobs(c, jobs, subprocesses, l.Settings().Rules.TurnTime > 0)
}

// playLeague also says whether the run got as far as its games.
func playLeague(c *cli.Context, l *league.League, recorder *history.Recorder, run league.Run, span time.Duration) (began bool, err error) {
	ctx, stop := context.WithCancel(c.Context)
	defer stop()
	dir, bar := l.Dir(), progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	if err := settleLeague(c, dir); err != nil {
		return false, err
	}
	if m, _ := rundir.ReadManifest(dir); !run.NoReplays && !m.IsHidden() { // The run reports any error.
		run.OnReplay = site.PageWriter(dir)
	}
	run.OnStep, run.Notify = bar.Step, bar.Say
	run.OnProgress = func(p league.Progress) {
		if !began && span > 0 {
			time.AfterFunc(span, stop)
		}
		if !began && !l.IsFinals() {
			bar.Say(describeLeagueStart(dir, p, run.Games, span))
		}
		began = true
		if p.Planned > 0 {
			bar.Games(tournament.Progress{Done: p.Played, Total: p.Played + p.Planned - p.Games})
		} else {
			bar.League(p)
		}
	}
	e := newExecutor(c, recorder, cluster.Run{Dir: dir, Sandbox: l.Settings().Sandbox, Share: true, Notify: bar.Say})
	run.Executor = e
	err = l.Run(ctx, run)
	return began, errors.Join(err, e.Close())
}

// findBundled returns a function that gives the bundled bot with a digest.
func findBundled(inProcess bool) func(digest string) (referee.Player, bool) {
	return func(digest string) (referee.Player, bool) {
		b := botarg.BundledWithDigest(digest)
		if b == nil {
			return referee.Player{}, false
		}
		return b.Player("", inProcess), true
	}
}

func describeLeagueStart(dir string, p league.Progress, games int, span time.Duration) string {
	what, until := "", ", until Ctrl-C"
	if games > 0 {
		what, until = " "+text.Count(games, "game"), ""
	}
	if span > 0 {
		until = fmt.Sprintf(", for up to %v", span)
	}
	return fmt.Sprintf("Playing%s among the %s in %s%s.", what, text.Count(p.Bots, "bot"), dir, until)
}

// reportLeague prints the standings, unless Ctrl-C leaves too little time to read them.
func reportLeague(c *cli.Context, dir string, options report.Options) error {
	ctx, cancel := afterRun(c)
	defer cancel()
	bar := progress.NewBar(c.App.ErrWriter)
	folder, err := readFolder(ctx, dir, "", bar)
	bar.Clear()
	if ctx.Err() != nil {
		fmt.Fprintf(c.App.ErrWriter, "For the standings: %s\n", text.Line(text.Command("planetwars", "report", dir)))
		return nil
	} else if err != nil {
		return err
	}
	r, err := newReport(c, dir, folder)
	if err != nil {
		return err
	}
	return errors.Join(r.Write(c.App.Writer, options), announceReport(c, dir))
}
