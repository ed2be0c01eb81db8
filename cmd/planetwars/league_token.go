package main

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urfave/cli/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/cmd/internal/alias"
	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/report"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/token"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
)

func leagueTokenCommand() *cli.Command {
	return &cli.Command{
		Name:      "token",
		Usage:     "make or revoke a secret for signing in to the folder's website",
		ArgsUsage: "DIR [NAME]",
		Description: `It prints a token for the entrant NAME, which replaces any earlier one. The folder
keeps only a hash, so it cannot be shown again. NAME may be an alias, or a name,
id or login on the roster. DIR may be a tournament's too.`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", DisableDefaultText: true, Usage: "for everyone on the roster who has none, as CSV"},
			&cli.BoolFlag{Name: "organiser", Aliases: []string{"organizer"}, DisableDefaultText: true, Usage: "for the organiser, who sees all that is private"},
			&cli.BoolFlag{Name: "revoke", DisableDefaultText: true, Usage: "take the token away instead"},
		},
		Action: runLeagueToken,
	}
}

func runLeagueToken(c *cli.Context) error {
	choices := c.NArg() - 1
	for _, flag := range []string{"all", "organiser"} {
		if c.Bool(flag) {
			choices++
		}
	}
	if c.NArg() == 0 || choices != 1 {
		return app.UsageError(c, "name the folder, and then one entrant, --all or --organiser")
	}
	dir := c.Args().First()
	isLeague, err := checkResultsFolder(c)
	if err != nil {
		return err
	}
	unlock, err := course.Lock(c.Context, dir)
	if err != nil {
		return err
	}
	defer unlock() //nolint:errcheck // the lock ends with the process anyway
	book, err := course.Read(dir)
	if err != nil {
		return err
	}
	d := &tokenDesk{c: c, dir: dir, isLeague: isLeague}
	if d.directory, err = readDirectory(dir, book); err != nil {
		return err
	}
	return token.Edit(c.Context, dir, d.edit)
}

// checkResultsFolder fails unless the first argument is a league's or a tournament's.
func checkResultsFolder(c *cli.Context) (isLeague bool, err error) {
	_, err = openLeague(c)
	if entrants, _ := tournament.Entrants(c.Args().First()); errors.Is(err, league.ErrNoLeague) && len(entrants) > 0 {
		return false, nil
	}
	return err == nil, err
}

// A tokenDesk knows who may have a token.
type tokenDesk struct {
	*directory
	c        *cli.Context
	dir      string
	isLeague bool
}

// edit prints tokens before they are saved, so that none is in force which nobody has seen.
func (d *tokenDesk) edit(ring *token.Ring) error {
	switch {
	case d.c.Bool("all") && d.c.Bool("revoke"):
		return errors.New("--revoke takes one entrant, or --organiser; to revoke every token, delete tokens.json in the folder")
	case d.c.Bool("all"):
		return d.issueToAll(ring)
	case d.c.Bool("organiser"):
		return d.editOne(ring, token.Holder{Organiser: true}, "the organiser")
	}
	name, err := d.holderOf(ring, norm.NFC.String(d.c.Args().Get(1)))
	if err != nil {
		return err
	}
	return d.editOne(ring, token.Holder{Entrant: name}, name)
}

// holderOf lets a name that has a token stand for itself, whoever else it has come to mean.
func (d *tokenDesk) holderOf(ring *token.Ring, name string) (string, error) {
	if ring.Has(token.Holder{Entrant: name}) {
		return name, nil
	}
	entrant, err := d.resolve(name)
	if err == nil && entrant != name {
		fmt.Fprintf(d.c.App.ErrWriter, "%s is the entrant %s.\n", text.Line(name), text.Line(entrant))
	}
	return entrant, err
}

func (d *tokenDesk) editOne(ring *token.Ring, holder token.Holder, who string) error {
	had := ring.Has(holder)
	if d.c.Bool("revoke") {
		if !had {
			return fmt.Errorf("%s has no token%s", who, d.suggest(who))
		}
		ring.Revoke(holder)
		_, err := fmt.Fprintf(d.c.App.Writer, "The token of %s is revoked.\n", text.Line(who))
		return err
	}
	if !holder.Organiser {
		if err := d.admit(holder.Entrant, had); err != nil {
			return err
		}
	}
	if had {
		fmt.Fprintf(d.c.App.ErrWriter, "This replaces the earlier token of %s.\n", text.Line(who))
	}
	_, err := fmt.Fprintln(d.c.App.Writer, ring.Issue(holder))
	return err
}

func (d *tokenDesk) suggest(name string) string {
	if _, known := d.people[name]; known {
		return ""
	}
	return text.Suggest(name, d.names())
}

// admit checks that a name can be an entrant's, and settles it if it is a student's.
func (d *tokenDesk) admit(name string, hadToken bool) error {
	student, known := d.people[name]
	_, version := alias.CutVersion(name)
	switch {
	case d.missing[name]:
		if student.Unsure {
			warn(d.c, []string{fmt.Sprintf("some hand-in may be that of %s, whose row now goes with this token instead", name)})
		}
		d.book.Settle(student)
		return d.book.Save(d.dir)
	case known, hadToken:
		return nil
	case !d.isLeague:
		return fmt.Errorf("%s has no bot named %q%s", d.dir, name, d.suggest(name))
	case strings.TrimSpace(name) == "" || version != "" || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%q cannot be an entrant's name: it must be plain text, and not end in @ and a number", name)
	}
	fmt.Fprintf(d.c.App.ErrWriter, "%s is a new entrant, under that name in public%s\n", text.Line(name), text.Line(d.suggest(name)))
	return nil
}

// issueToAll leaves alone those who have a token, so that it is safe to repeat.
func (d *tokenDesk) issueToAll(ring *token.Ring) error {
	rows := [][]string{{"entrant", "full_name", "roster_id", "public_name", "token"}}
	warn(d.c, d.notes)
	enrolled := 0
	for _, name := range d.names() {
		s, holder := d.people[name], token.Holder{Entrant: name}
		if s.Row == 0 {
			continue
		}
		enrolled++
		switch {
		case ring.Has(holder):
			continue
		case s.Unsure:
			warn(d.c, []string{fmt.Sprintf("%s gets no token, as some hand-in may be theirs; planetwars report says how to settle that", name)})
			continue
		case d.missing[name]:
			d.book.Settle(s)
		}
		rows = append(rows, []string{name, s.FullName, s.RosterID, s.Alias, ring.Issue(holder)})
	}
	if enrolled == 0 {
		return fmt.Errorf("%s has no roster\nTo give it one: %s", d.dir, text.Command("planetwars", "league", "add", d.dir, "--roster", "FILE"))
	}
	if err := d.book.Save(d.dir); err != nil {
		return err
	}
	fmt.Fprintf(d.c.App.ErrWriter, "Made %s, for a roster of %s.\n", text.Count(len(rows)-1, "token"), text.Number(enrolled))
	return report.WriteRows(d.c.App.Writer, rows)
}
