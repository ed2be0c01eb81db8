package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

const nameHelp = `NAME may be a name in the results, a public one, or a name, id or login on the
roster. DIR may be a tournament's too.`

func leagueWhoCommand() *cli.Command {
	return &cli.Command{
		Name:        "who",
		Usage:       "list the students with their public names, or show one with their hand-ins",
		ArgsUsage:   "DIR [NAME]",
		Description: nameHelp,
		Action:      runLeagueWho,
	}
}

func runLeagueWho(c *cli.Context) error {
	if c.NArg() != 1 && c.NArg() != 2 {
		return app.UsageError(c, "name the folder, and perhaps one entrant")
	}
	if err := checkResultsFolder(c); err != nil {
		return err
	}
	ledger, err := course.Read(c.Args().First())
	if err != nil {
		return err
	}
	if c.NArg() == 1 {
		warn(c, ledger.Notes())
		return report.WriteEntrants(c.App.Writer, ledger.Entrants())
	}
	e, err := ledger.Find(c.Args().Get(1))
	if err != nil {
		return err
	} else if e == nil {
		return ledger.Unknown(c.Args().Get(1))
	}
	return report.WriteHandIns(c.App.Writer, e)
}

func leagueJoinCommand() *cli.Command {
	return &cli.Command{
		Name:        "join",
		Usage:       "make two entrants that are one student one, with their hand-ins, tokens and games",
		ArgsUsage:   "DIR NAME NAME",
		Description: nameHelp,
		Action:      recorded(runLeagueJoin),
	}
}

func runLeagueJoin(c *cli.Context) error {
	if c.NArg() != 3 {
		return app.UsageError(c, "name the folder, and then two entrants")
	}
	first, second := c.Args().Get(1), c.Args().Get(2)
	return regroup(c, func(ledger *course.Ledger) (string, error) {
		e, err := ledger.Join(first, second)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%s and %s are the entrant %s.", first, second, e.Name), nil
	})
}

func leagueSplitCommand() *cli.Command {
	return &cli.Command{
		Name:        "split",
		Usage:       "undo a join, or a match by name",
		ArgsUsage:   "DIR NAME",
		Description: "NAME is that of the hand-in which is not the entrant's, as planetwars league who shows it.",
		Action:      recorded(runLeagueSplit),
	}
}

func runLeagueSplit(c *cli.Context) error {
	if c.NArg() != 2 {
		return app.UsageError(c, "name the folder, and then one entrant")
	}
	return regroup(c, func(ledger *course.Ledger) (string, error) {
		part, rest, err := ledger.Split(c.Args().Get(1))
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%s and %s are two entrants.", part.Name, rest.Name), nil
	})
}

// regroup makes a change to who is who, and prints the sentence that it returns.
func regroup(c *cli.Context, change func(*course.Ledger) (string, error)) error {
	if err := checkResultsFolder(c); err != nil {
		return err
	}
	var done string
	_, err := editLedger(c, c.Args().First(), func(ledger *course.Ledger) (err error) {
		done, err = change(ledger)
		return err
	})
	if err == nil {
		_, err = fmt.Fprintln(c.App.Writer, text.Line(done))
	}
	return err
}
