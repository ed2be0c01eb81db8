package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const resultsCategory = "Results:"

var reportFormats = slices.Concat(report.Formats, []string{"html"}, report.GradeFormats)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "print the results in a tournament's or a league's folder",
		ArgsUsage: "DIR",
		Description: `With --format html it writes DIR/report.html and prints that path. --format excel
is CSV that Excel opens with every name intact. --format canvas or moodle, with
--points, gives grades that the platform's gradebook imports.

--twins is for the organiser, and has real names. It runs the entrants' programs,
as the run did, to show them all the same positions.`,
		Flags: append(slices.Concat(formatFlags(reportFormats), twinsFlags()),
			&cli.BoolFlag{Category: resultsCategory, Name: "json", DisableDefaultText: true, Usage: "the same as --format json"},
			&cli.StringFlag{Category: resultsCategory, Name: "bot", Usage: "give one entrant's feedback: `NAME`, an alias, or NAME@N for a version"},
			&cli.StringFlag{Category: resultsCategory, Name: "anchor", Usage: "measure Elo from the bot `NAME`"},
			&cli.StringFlag{Category: resultsCategory, Name: "points", Usage: "for canvas and moodle: a bot that wins every game gets `N`"},
			rosterFlag(),
		),
		Action: runReport,
	}
}

func formatFlags(formats []string) []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Category: resultsCategory, Name: "format", DefaultText: formats[0], Usage: "`FORMAT` of the results: " + strings.Join(formats, ", ")},
		&cli.BoolFlag{Category: resultsCategory, Name: "by-map", DisableDefaultText: true, Usage: "add a win table for each map"},
	}
}

func formatOptions(flags *app.FlagReader, formats []string) report.Options {
	return report.Options{Format: flags.Choice("format", formats...), ByMap: flags.Bool("by-map"), Width: progress.TerminalWidth(flags.App.Writer)}
}

func runReport(c *cli.Context) error {
	flags := &app.FlagReader{Context: c}
	options := formatOptions(flags, reportFormats)
	if flags.Err != nil {
		return flags.Err
	}
	if c.NArg() != 1 {
		return app.UsageError(c, "name one tournament folder")
	}
	if c.Bool("json") {
		if c.IsSet("format") && options.Format != "json" {
			return fmt.Errorf("--json contradicts --format %s", options.Format)
		}
		options.Format = "json"
	}
	switch {
	case !c.Bool("twins") && (c.IsSet("sandbox") || c.IsSet("no-sandbox")):
		return errors.New("--sandbox and --no-sandbox are for --twins, as no other report runs a bot")
	case c.Bool("twins") || c.IsSet("sources"):
		return reportTwins(c, c.Args().First(), options.Format)
	case c.IsSet("bot") && options.Format == "html":
		return errors.New("--bot has no html form; the report has a page for each bot")
	}
	points, err := readPoints(c, options)
	if err != nil {
		return err
	}
	dir := c.Args().First()
	bar := progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	if options.Format == "html" {
		return printHTMLPath(c, dir, bar)
	}
	folder, err := readFolder(c.Context, dir, c.String("anchor"), bar)
	if err != nil {
		return advise(suggestAnchor(c, err, dir), dir)
	}
	app.DieOnSignals() // What is left writes no file.
	r, err := newReport(c, dir, folder)
	bar.Clear()
	switch {
	case err != nil:
		return err
	case c.IsSet("bot"):
		return writeFeedback(c, dir, folder, r, options)
	}
	warn(c, r.Notes)
	if points > 0 {
		notes, err := r.WriteGrades(c.App.Writer, options.Format, points)
		warn(c, notes)
		return err
	}
	if err := r.Write(c.App.Writer, options); err != nil || options.Format != "table" {
		return err
	}
	return errors.Join(r.WriteReasons(c.App.ErrWriter), r.WriteTimings(c.App.ErrWriter))
}

// readPoints returns 0 unless the format is one of grades.
func readPoints(c *cli.Context, options report.Options) (float64, error) {
	points, ok := report.ParsePoints(c.String("points"))
	switch isGrades := slices.Contains(report.GradeFormats, options.Format); {
	case !isGrades && c.IsSet("points"):
		return 0, errors.New("--points is for --format canvas or moodle")
	case !isGrades:
		return 0, nil
	case c.IsSet("bot") || options.ByMap:
		return 0, fmt.Errorf("--format %s grades the whole class, so it takes neither --bot nor --by-map", options.Format)
	case !ok:
		return 0, fmt.Errorf("--format %s needs the points of the assignment, as in --points 10", options.Format)
	}
	return points, nil
}

// newReport applies --roster, which it does not store.
func newReport(c *cli.Context, dir string, folder *tournament.Folder) (*report.Report, error) {
	ledger, err := readLedger(c, dir)
	if err != nil {
		return nil, err
	}
	if err := ledger.CheckSettled(); err != nil && !c.IsSet("roster") && !c.IsSet("points") {
		warn(c, []string{err.Error()})
	}
	return report.New(folder.Results(), ledger), nil
}

func suggestAnchor(c *cli.Context, err error, dir string) error {
	if !errors.Is(err, tournament.ErrNoAnchor) {
		return err
	}
	return suggestEntrant(err, dir, c.String("anchor"))
}

// suggestEntrant adds to the error for a wrong name the one that was probably meant.
func suggestEntrant(err error, dir, name string) error {
	manifest, _ := rundir.ReadManifest(dir) // Without it there is only no suggestion.
	entrants := manifest.Entrants()
	if slices.Contains(entrants, name) {
		return err
	}
	return fmt.Errorf("%w%s", err, text.Suggest(name, entrants))
}

func writeFeedback(c *cli.Context, dir string, folder *tournament.Folder, r *report.Report, options report.Options) error {
	feedback, err := r.Feedback(c.String("bot"), folder.Games(), commandOnReplay(dir, "show"))
	if err != nil {
		return err
	}
	return feedback.Write(c.App.Writer, options)
}

// commandOnReplay returns a function that spells a command on a game's replay, or "" if the folder has not kept it.
func commandOnReplay(dir, command string, flags ...string) func(gameID string) string {
	return func(gameID string) string {
		if !rundir.HasReplay(dir, gameID) {
			return ""
		}
		return text.Command(append([]string{"planetwars", command, rundir.ReplayPath(dir, gameID)}, flags...)...)
	}
}

func printHTMLPath(c *cli.Context, dir string, bar *progress.Bar) error {
	reader := &site.Reader{Dir: dir, Anchor: c.String("anchor"), Ledger: func() (*course.Ledger, error) { return readLedger(c, dir) }, OnStep: bar.Step}
	snapshot, err := reader.Read(c.Context)
	bar.Clear()
	if err != nil {
		return advise(suggestAnchor(c, err, dir), dir)
	}
	warn(c, snapshot.Notes())
	path, err := snapshot.WriteReport(c.Context, "", bar)
	bar.Clear()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, path)
	return err
}
