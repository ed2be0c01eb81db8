package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
)

const fieldCategory = "Field:"

func classFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Category: fieldCategory, Name: "bots-from", Usage: "enter each folder, archive and file in `DIR` as a bot; one that does not build or start is listed, and the rest play"},
		&cli.StringFlag{Category: fieldCategory, Name: "run", Usage: "start each of those with `COMMAND`, in which {} is its folder"},
		&cli.StringSliceFlag{Category: fieldCategory, Name: "with", Usage: "add `FILE`, or a folder, to each of those that lacks it"},
	}
}

// readClasses returns the classes in the [classFlags].
func readClasses(c *cli.Context) (classes []program.Class, err error) {
	for _, flag := range []string{"run", "with"} {
		if c.IsSet(flag) && !c.IsSet("bots-from") {
			return nil, fmt.Errorf("--%s needs --bots-from", flag)
		}
	}
	var run []string
	if line := c.String("run"); line != "" {
		if run, err = program.Split(line); err != nil {
			return nil, fmt.Errorf("--run %q: %w", line, err)
		}
	}
	for _, dir := range slices.Compact(c.StringSlice("bots-from")) {
		classes = append(classes, program.Class{Dir: dir, With: c.StringSlice("with"), Run: run})
	}
	return classes, nil
}

// gatherField readies the bots of a run, with those that the flags add, and says
// what there is to know of them.
func gatherField(c *cli.Context, r field.Request) (_ *field.Field, err error) {
	if r.Classes, err = readClasses(c); err != nil {
		return nil, err
	}
	r.Sandbox, r.InProcess = c.Bool("sandbox"), c.Bool("in-process")
	bar := &progressBar{out: c.App.ErrWriter}
	r.OnReady = func(done int) { bar.chore(tournament.Chore{What: "building and trying bots", Done: done}) }
	f, err := field.Gather(c.Context, r)
	bar.clear()
	if err == nil {
		fmt.Fprint(c.App.ErrWriter, f.Describe())
	}
	return f, err
}
