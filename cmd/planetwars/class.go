package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/tournament/program"
)

const fieldCategory = "Field:"

func classFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Category: fieldCategory, Name: "bots-from", Usage: "enter each folder, archive and file in `DIR` as a bot; one that does not build or start is listed, and the rest play"},
		&cli.StringFlag{Category: fieldCategory, Name: "run", Usage: "start each of those with `COMMAND`, in which {} is its folder"},
		&cli.StringSliceFlag{Category: fieldCategory, Name: "with", Usage: "add `FILE`, or a folder, to each of those that lacks it"},
	}
}

// readClass returns the class in the [classFlags], or nil.
func readClass(c *cli.Context) (*program.Class, error) {
	if !c.IsSet("bots-from") {
		for _, flag := range []string{"run", "with"} {
			if c.IsSet(flag) {
				return nil, fmt.Errorf("--%s needs --bots-from", flag)
			}
		}
		return nil, nil
	}
	class := &program.Class{Dir: c.String("bots-from"), With: c.StringSlice("with")}
	if run := c.String("run"); run != "" {
		var err error
		if class.Run, err = program.Split(run); err != nil {
			return nil, fmt.Errorf("--run %q: %w", run, err)
		}
	}
	return class, nil
}

// gatherField readies the bots of a run, with those that the flags add, and says
// what there is to know of them.
func gatherField(c *cli.Context, r field.Request) (_ *field.Field, err error) {
	if r.Class, err = readClass(c); err != nil {
		return nil, err
	}
	r.Sandbox, r.InProcess = c.Bool("sandbox"), c.Bool("in-process")
	f, err := field.Gather(c.Context, r)
	if err == nil {
		fmt.Fprint(c.App.ErrWriter, f.Describe())
	}
	return f, err
}
