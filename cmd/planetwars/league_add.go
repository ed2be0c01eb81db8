package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/checkup"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/entry/botarg"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program/class"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func leagueAddCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "enter bots, or new versions of them, even while the league runs",
		ArgsUsage: "DIR [BOT...]",
		Description: `The league keeps a copy of each. A changed bot replaces the last version of its
name, and an unchanged one does nothing. One that does not build or start leaves
the last version playing. Of a student's hand-ins the newest sound one plays, in
whatever order they are added. NAME@N goes back to an earlier version, and BOT@REV
adds the bot as of a git revision.`,
		Flags:  append(classFlags(), rosterFlag(), app.NoSandboxFlag()),
		Action: recorded(runLeagueAdd),
	}
}

func runLeagueAdd(c *cli.Context) error {
	changesClass := c.IsSet("bots-from") || c.IsSet("roster")
	if c.NArg() == 0 || c.NArg() == 1 && !changesClass {
		return app.UsageError(c, "name the league's folder, and then bots or --bots-from")
	}
	l, err := openEntrants(c)
	if err != nil {
		return err
	}
	roster, err := readRoster(c)
	if err != nil {
		return err
	}
	classes, err := readClasses(c)
	if err != nil {
		return err
	}
	a := &adder{c: c, league: l, dir: c.Args().First()}
	ledger, err := editLedger(c, a.dir, func(ledger *course.Ledger) error {
		if a.ledger = ledger; roster != nil {
			ledger.SetRoster(*roster)
		}
		for _, each := range classes {
			if err := a.addClass(each); err != nil {
				return err
			}
		}
		return a.addNamed(c.Args().Tail())
	})
	if err == nil && changesClass {
		err = describeRoster(c, ledger)
	}
	if err == nil && a.refused > 0 {
		err = fmt.Errorf("%s could not be added", text.Count(a.refused, "bot"))
	}
	return err
}

// An adder adds bots to a league, and says what becomes of them.
type adder struct {
	c       *cli.Context
	league  *league.League
	ledger  *course.Ledger
	dir     string
	refused int // It counts only arguments, as a class's bot just has its row.
}

func (a *adder) addClass(c class.Class) error {
	in, err := takeIn(a.c, a.ledger, a.dir, c)
	defer in.close()
	if err != nil {
		return err
	}
	f, err := gatherForLeague(a.c, a.dir, a.league.Settings(), in.Request)
	if err != nil {
		return err
	}
	defer f.Close()
	takeVerdicts(f, in.deliveries)
	_, err = a.enter(f, in.deliveries, func(string) bool { return len(in.deliveries) == 0 }) // Kept versions are no hand-ins.
	return err
}

// addNamed takes a bot that is named after a student for their newest hand-in.
func (a *adder) addNamed(args []string) error {
	if len(args) == 0 {
		return nil
	}
	f, err := gatherForLeague(a.c, a.dir, a.league.Settings(), admission.Request{Args: a.spellOutVersions(args), Ledger: a.ledger})
	if err != nil {
		return err
	}
	defer f.Close()
	var deliveries []*course.Delivery
	delivered := map[string]bool{}
	deliver := func(name string, bot tournament.Bot, verdict course.Verdict, cause string) {
		d, failure := a.ledger.Deliver(name, course.HandIn{Source: course.Organiser, Time: time.Now().UTC(), Verdict: verdict, Cause: cause})
		if err = errors.Join(err, failure); d != nil {
			d.Bot, delivered[name], deliveries = bot, true, append(deliveries, d)
		}
	}
	for _, bot := range admission.Bots(f) {
		deliver(bot.Name, bot, course.Sound, "")
	}
	for _, absent := range f.Absent {
		deliver(absent.Name, tournament.Bot{}, course.Broken, absent.Cause)
	}
	if err != nil {
		return err
	}
	changes, err := a.enter(f, deliveries, func(name string) bool { return !delivered[name] })
	for _, change := range changes {
		if change.Outcome == league.Refused {
			a.refused++
		}
	}
	return err
}

// enter records the deliveries, and adds those of a field's bots that are the organiser's own.
func (a *adder) enter(f *field.Field, deliveries []*course.Delivery, isOwn func(name string) bool) ([]league.Change, error) {
	if err := a.screen(deliveries); err != nil {
		return nil, err
	}
	changes, err := a.ledger.Record(a.c.Context, deliveries)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(changes, func(a, b league.Change) int { return strings.Compare(a.Name, b.Name) })
	bots := slices.DeleteFunc(admission.Bots(f), func(b tournament.Bot) bool { return !isOwn(b.Name) })
	absent := slices.DeleteFunc(slices.Clone(f.Absent), func(b rundir.Absence) bool { return !isOwn(b.Name) })
	if len(bots)+len(absent) > 0 {
		own, err := a.league.Add(a.c.Context, bots, absent)
		if err != nil {
			return nil, err
		}
		changes = append(changes, own...)
	}
	_, err = io.WriteString(a.c.App.Writer, course.DescribeChanges(a.dir, changes))
	return changes, errors.Join(err, f.Close())
}

// screen finds the new hand-ins that forfeit every game of the check. One that the organiser
// names counts anyway if it is an earlier version, since that is how they choose one.
func (a *adder) screen(deliveries []*course.Delivery) error {
	bar := progress.NewBar(a.c.App.ErrWriter)
	defer bar.Clear()
	group, ctx := errgroup.WithContext(a.c.Context)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, d := range deliveries {
		if d.Verdict != course.Sound {
			continue
		}
		e := a.ledger.Entrant(d.Entrant)
		if d.Source == course.Organiser && e.HasVersion(d.Bot.Digest) {
			continue
		} else if verdict, cause, found := e.Judged(d.Bot.Digest); found {
			d.Verdict, d.Cause = verdict, cause
			continue
		}
		bar.Step("checking hand-ins", i)
		group.Go(func() (err error) {
			check := checkup.Check{Bot: field.Entrant{Player: d.Bot.Player, Program: d.Bot.Program}, Rules: a.league.Settings().Rules, Limit: checkup.HandInLimit}
			if d.Cause, err = check.Screen(ctx); d.Cause != "" {
				d.Verdict = course.Forfeits
			}
			return err
		})
	}
	return group.Wait()
}

// spellOutVersions lets NAME@N stand for a version in the league at hand.
func (a *adder) spellOutVersions(args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		start := strings.IndexByte(arg, '=') + 1 // That is past any NAME=.
		name, _ := a.ledger.Resolve(arg[start:]) // What is nobody's for sure may be a path.
		if _, err := os.Stat(arg); err == nil {
			continue
		}
		if version, err := a.league.Find(name); err == nil && version.Name == name {
			args[i] = arg[:start] + a.dir + string(filepath.Separator) + name
		}
	}
	return args
}

// gatherForLeague readies bots as the league will play them. Those that cannot play are absent.
func gatherForLeague(c *cli.Context, dir string, s league.Settings, r admission.Request) (*field.Field, error) {
	r.Results, r.Sandbox, r.League = dir, s.Sandbox, &s.Rules
	f, err := gatherField(c, r)
	if err != nil {
		return nil, err
	}
	for _, e := range f.Entrants {
		if e.Program == nil && botarg.BundledWithDigest(e.Digest) == nil {
			return nil, errors.Join(fmt.Errorf("bot %q: a league cannot give a bundled bot variables", e.Arg), f.Close())
		}
	}
	return f, nil
}

func describeRoster(c *cli.Context, ledger *course.Ledger) (err error) {
	warn(c, ledger.Notes())
	missing := 0
	for _, e := range ledger.Entrants() {
		if !e.HasHandedIn() && !e.Unsure {
			missing += len(e.Members)
		}
	}
	if missing > 0 {
		_, err = fmt.Fprintf(c.App.Writer, "Nothing has been handed in by %s on the roster.\n", text.Count(missing, "student"))
	}
	return err
}
