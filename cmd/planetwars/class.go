package main

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class"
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
	return &cli.StringFlag{Category: fieldCategory, Name: "roster", Usage: "a CSV `FILE` of the students, for their teams, their aliases in public, and a row for anyone who handed in nothing"}
}

// readRoster returns nil unless the [rosterFlag] is set.
func readRoster(c *cli.Context) (*course.Roster, error) {
	if !c.IsSet("roster") {
		return nil, nil
	}
	return app.Interruptible(c.Context, func() (*course.Roster, error) {
		roster, err := course.ReadRoster(c.String("roster"))
		return &roster, botarg.WithSuggestion(err)
	})
}

// readLedger returns a folder's, with the [rosterFlag] if that is set. It stores nothing.
func readLedger(c *cli.Context, dir string) (*course.Ledger, error) {
	roster, err := readRoster(c)
	if err != nil {
		return nil, err
	}
	ledger, err := course.Read(dir)
	if err == nil && roster != nil {
		ledger.SetRoster(*roster)
	}
	return ledger, err
}

// editLedger is [course.Edit] for a command. It says what else has changed, and makes the
// folder's pages again if they have a name that is no longer public.
func editLedger(c *cli.Context, dir string, edit func(*course.Ledger) error) (*course.Ledger, error) {
	ledger, err := course.Edit(c.Context, dir, edit)
	if err != nil {
		return nil, err
	}
	for _, news := range ledger.News() {
		fmt.Fprintln(c.App.ErrWriter, text.Line(news))
	}
	if ledger.HasRenamed() && viewer.HasPages(dir) {
		bar := progress.NewBar(c.App.ErrWriter)
		defer bar.Clear()
		_, err = site.UpdateReport(c.Context, dir, bar)
	}
	return ledger, err
}

func warn(c *cli.Context, notes []string) {
	for _, note := range notes {
		fmt.Fprintf(c.App.ErrWriter, "warning: %s\n", text.Line(note))
	}
}

// readClasses returns the classes in the [classFlags].
func readClasses(c *cli.Context) (classes []class.Class, err error) {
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
		classes = append(classes, class.Class{Dir: dir, With: c.StringSlice("with"), Run: run})
	}
	return classes, nil
}

// An intake is the hand-ins of some classes, under their entrants' names.
type intake struct {
	admission.Request
	deliveries []*course.Delivery
	closers    []func()
}

// takeIn opens classes, and finds out whose each hand-in is. The caller must close the intake
// after the last game, even if there is an error.
func takeIn(c *cli.Context, ledger *course.Ledger, results string, classes ...class.Class) (in *intake, err error) {
	in = &intake{Request: admission.Request{Results: results, Ledger: ledger}}
	var submissions []class.Submission
	for _, each := range classes {
		each.IsTeam, each.Exclude = ledger.IsTeam, []string{results}
		found, closeClass, err := each.Open(c.Context)
		if err != nil {
			return in, botarg.WithSuggestion(err)
		}
		in.closers, in.Classes, submissions = append(in.closers, closeClass), append(in.Classes, each.Dir), append(submissions, found...)
	}
	in.Submissions, in.deliveries, err = ledger.Enrol(submissions)
	return in, err
}

func (in *intake) close() {
	for _, closeClass := range in.closers {
		closeClass()
	}
}

// takeVerdicts gives each delivery its bot, or why that cannot play.
func takeVerdicts(f *field.Field, deliveries []*course.Delivery) {
	byName := map[string]*course.Delivery{}
	for _, d := range deliveries {
		byName[d.Entrant] = d
	}
	for _, e := range f.Entrants {
		if d := byName[e.Name]; d != nil {
			d.Bot, d.Verdict = admission.Bot(e), course.Sound
		}
	}
	for _, a := range f.Absent {
		if d := byName[a.Name]; d != nil {
			d.Verdict, d.Cause = course.Broken, a.Cause
		}
	}
}

// gatherField readies the bots of a run, and says what there is to know of them.
func gatherField(c *cli.Context, r admission.Request) (_ *field.Field, err error) {
	r.Sandbox, r.NoSandbox, r.InProcess = r.Sandbox || c.Bool("sandbox"), c.Bool("no-sandbox"), c.Bool("in-process")
	if r.Memory, err = memoryLimit(c, r.Results, true); err != nil {
		return nil, err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	r.OnReady = func(done int) { bar.Step("building and trying bots", done) }
	f, err := admission.Gather(c.Context, r)
	bar.Clear()
	if err != nil {
		return nil, err
	}
	fmt.Fprint(c.App.ErrWriter, f.Describe()+f.DescribeDiscarded())
	if r.League == nil { // For a league, the caller has more to say of them.
		fmt.Fprint(c.App.ErrWriter, f.DescribeAbsent())
	}
	return f, nil
}
