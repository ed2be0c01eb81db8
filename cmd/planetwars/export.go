package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/research/dataset"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/replay"
)

func exportCommand() *cli.Command {
	return &cli.Command{
		Name:      "export",
		Usage:     "write games as a dataset, with a row for each turn",
		ArgsUsage: "DIR|REPLAY...",
		Description: `A row has the planets and fleets as they stood at the start of its turn, the
orders that both players then gave, their think times and named numbers, and how
the game ended. A planet is owner, ships, growth, x, y; a fleet is owner, ships,
source, destination, trip, remaining; an order is source, destination, ships.

Examples:
   planetwars export season -o turns.parquet
   planetwars export season --bot champion --result win | head -1`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", DefaultText: "parquet for -o NAME.parquet, or else jsonl", Usage: "`FORMAT` of the rows: jsonl or parquet"},
			outputFlag("write to `FILE` instead of stdout; in gzip if its name ends in .gz"),
			&cli.StringSliceFlag{Name: "bot", Usage: "only the games of `NAME`, or in a league of NAME@N; may be repeated"},
			&cli.StringSliceFlag{Name: "result", Usage: "only the games that were a `RESULT` for such a bot: win, draw or loss; may be repeated"},
			&cli.BoolFlag{Name: "partial", DisableDefaultText: true, Usage: "leave out a game whose replay is missing or damaged, instead of failing"},
		},
		Action: runExport,
	}
}

func runExport(c *cli.Context) error {
	if c.NArg() == 0 {
		return app.UsageError(c, "name a run's folder or a replay, or - for stdin")
	}
	out, err := readExportOutput(c)
	if err != nil {
		return err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	e, err := newExport(c, bar)
	if err != nil {
		return err
	}
	err = out.target.Stream(func(w io.Writer) error { return out.stream(c, e, w) })
	bar.Clear()
	if _, isGap := errors.AsType[dataset.GapError](err); isGap {
		return fmt.Errorf("%w\nTo export the games that can be read, add --partial", err)
	} else if err != nil {
		return err
	}
	fmt.Fprintln(c.App.ErrWriter, describeExport(e, out, c.String("out")))
	return nil
}

func newExport(c *cli.Context, bar *progress.Bar) (_ *dataset.Export, err error) {
	e := &dataset.Export{OnStep: bar.Step, OnProgress: bar.Games}
	if e.Filter, err = readFilter(c); err != nil {
		return nil, err
	}
	if e.Inputs, err = dataset.Open(c.Args().Slice()); err != nil {
		return nil, err
	}
	e.ReadFile = func(path string) (*replay.Replay, error) { return readReplayFile(c, path) }
	if c.Bool("partial") {
		e.OnLeftOut = func(cause error) { warnOfLeftOut(bar, cause) }
	}
	return e, nil
}

func readReplayFile(c *cli.Context, path string) (r *replay.Replay, err error) {
	err = readNamed(c, path, func(input io.Reader) (err error) {
		r, err = viewer.ReadSaved(input)
		return err
	})
	return r, err
}

// warnOfLeftOut leaves missing replays to the count at the end, as there may be millions.
func warnOfLeftOut(bar *progress.Bar, cause error) {
	if !errors.Is(cause, fs.ErrNotExist) {
		bar.Say("warning: " + cause.Error())
	}
}

func readFilter(c *cli.Context) (dataset.Filter, error) {
	f := dataset.Filter{Bots: c.StringSlice("bot"), Results: c.StringSlice("result")}
	if slices.Contains(f.Bots, "") {
		return f, errors.New("--bot needs a name")
	}
	for _, result := range f.Results {
		switch {
		case !slices.Contains(dataset.Results, result):
			return f, fmt.Errorf("--result %q: must be one of %s%s", result, strings.Join(dataset.Results, ", "), text.Suggest(result, dataset.Results))
		case result == "loss" && len(f.Bots) == 0:
			return f, errors.New("--result loss needs --bot, to say whose; --result win alone gives every game that had a winner")
		}
	}
	return f, nil
}

func describeExport(e *dataset.Export, out exportOutput, path string) string {
	summary := fmt.Sprintf("Exported %s of %s", text.Count(e.Rows, "row"), text.Count(e.Games, "game"))
	if !out.target.IsStdout() {
		summary += fmt.Sprintf(" to %s, as %s", text.Line(path), out.format)
	}
	if e.LeftOut > 0 {
		return fmt.Sprintf("%s, and left out %s whose record is missing or damaged.", summary, text.Count(e.LeftOut, "game"))
	}
	return summary + "."
}
