package main

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

func leagueTokenCommand() *cli.Command {
	return &cli.Command{
		Name:      "token",
		Usage:     "make or revoke a secret for signing in to the folder's website",
		ArgsUsage: "DIR [NAME]",
		Description: `It prints a token for the entrant NAME, which replaces any earlier one. NAME may be
a public name, or a name, id or login on the roster. DIR may be a tournament's too.`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", DisableDefaultText: true, Usage: "print everyone's on the roster as CSV, and make one for whoever has never had one"},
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
	if c.NArg() == 2 && c.Args().Get(1) == "" {
		return errors.New("the entrant's name is empty")
	}
	if err := checkResultsFolder(c); err != nil {
		return err
	}
	// A token is printed before it is saved, so that none is in force which nobody has seen.
	_, err := editLedger(c, c.Args().First(), func(ledger *course.Ledger) error {
		switch {
		case c.Bool("all") && c.Bool("revoke"):
			return errors.New("--revoke takes one entrant, or --organiser; to revoke every token, delete tokens.json in the folder")
		case c.Bool("all"):
			return issueToAll(c, ledger)
		case c.Bool("revoke"):
			who, err := ledger.Revoke(c.Args().Get(1))
			if err == nil {
				_, err = fmt.Fprintf(c.App.Writer, "The token of %s is revoked.\n", text.Line(who))
			}
			return err
		}
		return issueToken(c, ledger, c.Args().Get(1))
	})
	return err
}

// issueToken takes "" for the organiser.
func issueToken(c *cli.Context, ledger *course.Ledger, name string) error {
	var key course.Key
	if name != "" {
		key, _ = course.UserKey() // Without one, only --all cannot print this token again.
	}
	grant, err := ledger.Issue(key, name)
	if err != nil {
		return err
	}
	who := "the organiser"
	if grant.Entrant != nil {
		who = cmp.Or(grant.Member.Label(), grant.Entrant.Name)
	}
	if grant.Stranger != "" {
		fmt.Fprintln(c.App.ErrWriter, text.Line(name+grant.Stranger))
	} else if grant.Entrant != nil && grant.Entrant.Name != name {
		fmt.Fprintf(c.App.ErrWriter, "%s is the entrant %s.\n", text.Line(name), text.Line(grant.Entrant.Name))
	}
	if grant.Replaces {
		fmt.Fprintf(c.App.ErrWriter, "This replaces the earlier token of %s.\n", text.Line(who))
	}
	_, err = fmt.Fprintln(c.App.Writer, grant.Token)
	return err
}

// issueToAll prints the earlier tokens too, so that repeating it into one file loses none.
func issueToAll(c *cli.Context, ledger *course.Ledger) error {
	key, keyErr := course.UserKey()
	grants, err := ledger.IssueToAll(key)
	if err != nil {
		return err
	} else if grants == nil {
		dir := c.Args().First()
		return fmt.Errorf("%s has no roster\nTo give it one: %s", dir, text.Command("planetwars", "league", "add", dir, "--roster", "FILE"))
	}
	rows := [][]string{{"entrant", "full_name", "roster_id", "public_name", "token"}}
	notes, made := ledger.Notes(), 0
	var revoked, unknown []string
	for _, g := range grants {
		switch {
		case g.Revoked:
			revoked = append(revoked, g.Member.Label())
		case g.Token == "":
			unknown = append(unknown, g.Member.Label())
		default:
			rows = append(rows, []string{g.Entrant.Name, g.Member.Name, g.Member.ID, g.Entrant.Public, g.Token})
		}
		if g.New {
			made++
		}
	}
	if keyErr != nil {
		notes = append(notes, "these tokens cannot be printed again, as your key cannot be stored: "+keyErr.Error())
	}
	if revoked != nil {
		notes = append(notes, "a revoked token is replaced only if you name its holder: "+strings.Join(revoked, "; "))
	}
	if unknown != nil {
		notes = append(notes, "these tokens still work, but were made with another key than yours, and cannot be printed again: "+strings.Join(unknown, "; "))
	}
	warn(c, notes)
	fmt.Fprintf(c.App.ErrWriter, "Made %s, for a roster of %s.\n", text.Count(made, "token"), text.Number(len(grants)))
	return report.WriteRows(c.App.Writer, rows)
}
