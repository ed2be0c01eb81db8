package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/tournament"
)

func reportCommand() *cli.Command {
	return &cli.Command{
		Name:      "report",
		Usage:     "print the results in a tournament's folder",
		ArgsUsage: "DIR",
		Flags:     formatFlags(report.Formats),
		Action:    runReport,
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
	options := formatOptions(flags, report.Formats)
	if flags.Err != nil {
		return flags.Err
	}
	if c.NArg() != 1 {
		return app.UsageError(c, "name one tournament folder")
	}
	folder, err := tournament.Open(c.Args().First())
	if err != nil {
		return err
	}
	return report.Write(c.App.Writer, folder.Results(), options)
}
