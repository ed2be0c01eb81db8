package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
)

const fieldCategory = "Field:"

func classFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Category: fieldCategory, Name: "bots-from", Usage: "enter each folder, archive and file in `DIR` as a bot, or each student in an archive from Canvas or Moodle, in the sandbox; one that does not build or start is listed, and the rest play"},
		&cli.StringFlag{Category: fieldCategory, Name: "run", Usage: "start each of those with `COMMAND`, in which {} is its folder"},
		&cli.StringSliceFlag{Category: fieldCategory, Name: "with", Usage: "add `FILE`, or a folder, to each of those that lacks it"},
	}
}

func rosterFlag() cli.Flag {
	return &cli.StringFlag{Category: fieldCategory, Name: "roster", Usage: "a CSV `FILE` of the students, for aliases in public tables and a row for anyone who handed in nothing"}
}

// readBook returns who a folder's students are, with the [rosterFlag] if that is set.
func readBook(c *cli.Context, dir string) (*course.Book, error) {
	book, err := course.Read(dir)
	if err != nil || !c.IsSet("roster") {
		return book, err
	}
	return app.Interruptible(c.Context, func() (*course.Book, error) {
		return book, botarg.WithSuggestion(book.SetRoster(c.String("roster")))
	})
}

func warn(c *cli.Context, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(c.App.ErrWriter, "warning: %s\n", text.Line(note))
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
	r.Sandbox, r.NoSandbox, r.InProcess = r.Sandbox || c.Bool("sandbox"), c.Bool("no-sandbox"), c.Bool("in-process")
	if r.Memory, err = memoryLimit(c, r.Results, true); err != nil {
		return nil, err
	}
	bar := &progressBar{out: c.App.ErrWriter}
	r.OnReady = func(done int) { bar.chore(tournament.Chore{What: "building and trying bots", Done: done}) }
	f, err := field.Gather(c.Context, r)
	bar.clear()
	if err != nil {
		return nil, err
	}
	warn(c, f.Notes)
	fmt.Fprint(c.App.ErrWriter, f.Describe()+f.DescribeDiscarded())
	if r.League == nil { // or else the caller has more to say of them
		fmt.Fprint(c.App.ErrWriter, f.DescribeAbsent())
	}
	return f, nil
}
