package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/tournament"
)

var reportFormats = append(slices.Clip(report.Formats), "html")

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:        "report",
		Usage:       "print the results in a tournament's folder",
		ArgsUsage:   "DIR",
		Description: "With --format html it writes DIR/report.html and prints that path.",
		Flags:       formatFlags(reportFormats),
		Action:      runReport,
	}
}

func formatFlags(formats []string) []cli.Flag {
	const category = "Results:"
	return []cli.Flag{
		&cli.StringFlag{Category: category, Name: "format", DefaultText: formats[0], Usage: "`FORMAT` of the results: " + strings.Join(formats, ", ")},
		&cli.BoolFlag{Category: category, Name: "by-map", DisableDefaultText: true, Usage: "add a win table for each map"},
	}
}

func formatOptions(flags *app.FlagReader, formats []string) report.Options {
	return report.Options{Format: flags.Choice("format", formats...), ByMap: flags.Bool("by-map"), Width: terminalWidth(flags.App.Writer)}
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
	dir := c.Args().First()
	bar := &progressBar{out: c.App.ErrWriter}
	defer bar.clear()
	folder, err := tournament.OpenContext(c.Context, dir, bar.chore)
	if err != nil {
		return advise(err, dir)
	}
	if options.Format != "html" {
		app.DieOnSignals() // what is left writes no file
		results := folder.Results()
		bar.clear()
		if err := report.Write(c.App.Writer, results, options); err != nil || options.Format != "table" {
			return err
		}
		return report.WriteTimings(c.App.ErrWriter, results)
	}
	if err := addMissingPages(c.Context, dir, folder, bar); err != nil {
		return err
	}
	path, err := writeHTMLReport(c.Context, dir, folder, bar)
	bar.clear()
	if err == nil {
		_, err = fmt.Fprintln(c.App.Writer, path)
	}
	return err
}
