package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/botarg"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/field"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

func leagueAddCommand() *cli.Command {
	return &cli.Command{
		Name:      "add",
		Usage:     "enter bots, or new versions of them, even while the league runs",
		ArgsUsage: "DIR [BOT...]",
		Description: `The league keeps a copy of each. A changed bot replaces the last version of its
name, and an unchanged one does nothing. One that does not build or start leaves
the last version playing. NAME@N adds an earlier version again, and BOT@REV adds
the bot as of a git revision.`,
		Flags:  append(classFlags(), rosterFlag(), app.NoSandboxFlag()),
		Action: recorded(runLeagueAdd),
	}
}

func runLeagueAdd(c *cli.Context) error {
	if c.NArg() == 0 || c.NArg() == 1 && !changesBook(c) {
		return app.UsageError(c, "name the league's folder, and then bots or --bots-from")
	}
	l, err := openLeague(c)
	if err != nil {
		return err
	}
	dir := c.Args().First()
	if changesBook(c) {
		unlock, err := course.Lock(c.Context, dir)
		if err != nil {
			return err
		}
		defer unlock() //nolint:errcheck // the lock ends with the process anyway
	}
	return addToLeague(c, l, dir)
}

func changesBook(c *cli.Context) bool { return c.IsSet("bots-from") || c.IsSet("roster") }

// addToLeague saves the book before the bots: a student's name is then settled
// before anything is kept under it.
func addToLeague(c *cli.Context, l *league.League, dir string) error {
	book, err := readBook(c, dir)
	if err != nil {
		return err
	}
	f, err := gatherForLeague(c, dir, l.Settings(), field.Request{Args: leagueArgs(l, dir, c.Args().Tail()), Book: book})
	if err != nil {
		return err
	}
	defer f.Close()
	if changesBook(c) {
		if err := book.Save(dir); err != nil {
			return err
		}
	}
	changes, err := l.Add(c.Context, f.Bots(), f.Absent)
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	if _, err := io.WriteString(c.App.Writer, describeChanges(changes)); err != nil {
		return err
	}
	if changesBook(c) {
		if err := describeRoster(c, dir, book); err != nil {
			return err
		}
	}
	return refusedByName(changes, f)
}

// leagueArgs lets NAME@N stand for a version in the league at hand.
func leagueArgs(l *league.League, dir string, args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if _, err := os.Stat(arg); err == nil {
			continue
		}
		start := strings.IndexByte(arg, '=') + 1 // past any NAME=
		if version, err := l.Find(arg[start:]); err == nil && version.Name == arg[start:] {
			args[i] = arg[:start] + dir + string(filepath.Separator) + arg[start:]
		}
	}
	return args
}

// gatherForLeague readies bots as the league will play them. Those that cannot play are absent.
func gatherForLeague(c *cli.Context, dir string, s league.Settings, r field.Request) (*field.Field, error) {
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

func describeChanges(changes []league.Change) string {
	const mostUnchangedListed = 5
	slices.SortStableFunc(changes, func(a, b league.Change) int { return cmp.Compare(a.Outcome, b.Outcome) })
	isQuiet := func(c league.Change) bool { return c.Outcome == league.Unchanged && c.Version > 0 }
	listed := slices.DeleteFunc(slices.Clone(changes), isQuiet)
	var b strings.Builder
	if unchanged := len(changes) - len(listed); unchanged > mostUnchangedListed {
		fmt.Fprintf(&b, "%s are unchanged.\n", text.Count(unchanged, "bot"))
		changes = listed
	}
	for _, change := range changes {
		b.WriteString(text.Line(change.Name) + describeChange(change))
	}
	return b.String()
}

// describeChange returns what follows the entrant's name.
func describeChange(c league.Change) string {
	switch {
	case c.Outcome == league.NewVersion && c.Version == 1:
		return " is added.\n"
	case c.Outcome == league.NewVersion && c.Repeats > 0:
		return fmt.Sprintf(" is now version %d, which goes back to version %d.\n", c.Version, c.Repeats)
	case c.Outcome == league.NewVersion:
		return fmt.Sprintf(" is now version %d.\n", c.Version)
	case c.Outcome == league.Returned:
		return fmt.Sprintf(" was retired, and plays again as version %d.\n", c.Version)
	case c.Outcome == league.Unchanged && c.Version == 0:
		return " is unchanged, and stays retired.\n"
	case c.Outcome == league.Unchanged:
		return fmt.Sprintf(" is unchanged since version %d.\n", c.Version)
	case c.Version == 0:
		return " cannot play:\n" + text.Indent(c.Cause, "    ")
	}
	return fmt.Sprintf(" stays at version %d, as the new one cannot play:\n%s", c.Version, text.Indent(c.Cause, "    "))
}

func describeRoster(c *cli.Context, dir string, book *course.Book) error {
	entrants, err := tournament.Entrants(dir)
	if err != nil {
		return err
	}
	_, missing, notes := book.Students(entrants)
	warn(c, notes)
	if len(missing) > 0 {
		_, err = fmt.Fprintf(c.App.Writer, "Nothing has been handed in by %s on the roster.\n", text.Count(len(missing), "student"))
	}
	return err
}

// refusedByName fails if a bot that was an argument was refused. One of a class only has
// its row.
func refusedByName(changes []league.Change, f *field.Field) error {
	refused := 0
	for _, change := range changes {
		if change.Outcome == league.Refused && !f.Submitted[change.Name] {
			refused++
		}
	}
	if refused > 0 {
		return fmt.Errorf("%s could not be added", text.Count(refused, "bot"))
	}
	return nil
}
