package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// usualSample is how many losses take about a minute on one core.
const usualSample = 30

func analyzeFolder(c *cli.Context, dir string) error {
	flags := app.FlagReader{Context: c}
	sample := flags.Count("games", usualSample)
	switch {
	case flags.Err != nil:
		return flags.Err
	case c.Bool("view") || c.IsSet("out"):
		return errors.New("--view and -o show one game; without them, a folder's summary gives the command for each example")
	}
	bar := progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	feedback, err := readLosses(c, dir, bar)
	if err != nil {
		return err
	}
	summary, losses := listLosses(dir, feedback)
	if summary.Losses > 0 && summary.Replays == 0 {
		return fmt.Errorf("%s has no replay of a loss by %s; a run with --replays none keeps none", dir, summary.Bot)
	}
	losses = losses[:min(len(losses), sample)]
	summary.Analyzed = len(losses)

	showProgress := func(done int) { bar.Games(tournament.Progress{Done: done, Total: len(losses)}) }
	showProgress(0)
	if summary.Kinds, err = analysis.Habits(c.Context, losses, showProgress); err != nil {
		return err
	}
	bar.Clear()
	return printAnalysis(c, summary, summary.String())
}

// readLosses finds --bot as `planetwars report` does. A loss's command is "" if it has no replay.
func readLosses(c *cli.Context, dir string, bar *progress.Bar) (*report.Feedback, error) {
	folder, err := readFolder(c.Context, dir, "", bar)
	if err != nil {
		return nil, advise(err, dir)
	}
	if !c.IsSet("bot") {
		return nil, app.UsageError(c, "%s is a run's folder, so say whose losses with --bot NAME", dir)
	}
	ledger, err := course.Read(dir)
	if err != nil {
		return nil, err
	}
	return report.New(folder.Results(), ledger).Feedback(c.String("bot"), folder.Games(), commandOnReplay(dir, "analyze", "--view"))
}

// listLosses counts the losses, and returns those that have a replay in the order of their
// ids. Those are hashes, so the first few are a fair sample, and the same on every run.
func listLosses(dir string, feedback *report.Feedback) (summary analysis.Summary, losses []analysis.Loss) {
	for _, g := range feedback.Losses {
		if g.Reason == engine.Forfeit {
			summary.Forfeits++
		}
		if g.Command == "" {
			continue
		}
		read := func() (*replay.Replay, error) { return rundir.ReadReplay(dir, g.ID, g.Row) }
		losses = append(losses, analysis.Loss{ID: g.ID, Map: g.Map, Opponent: g.Opponent, Command: g.Command, Loser: g.Player, Read: read})
	}
	slices.SortFunc(losses, func(a, b analysis.Loss) int { return strings.Compare(a.ID, b.ID) })
	summary.Bot, summary.Losses, summary.Replays = feedback.Bot, len(feedback.Losses), len(losses)
	return summary, losses
}
