package main

import (
	"errors"
	"fmt"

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
		Action: recorded(runLeagueToken),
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
	for _, remark := range grant.Remarks(name) {
		fmt.Fprintln(c.App.ErrWriter, text.Line(remark))
	}
	_, err = fmt.Fprintln(c.App.Writer, grant.Token)
	return err
}

func issueToAll(c *cli.Context, ledger *course.Ledger) error {
	sheet, err := ledger.IssueSheet()
	if err != nil {
		return err
	}
	warn(c, sheet.Warnings)
	fmt.Fprintln(c.App.ErrWriter, sheet.Summary)
	return report.WriteRows(c.App.Writer, sheet.Rows)
}
