package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

func leagueDeadlineCommand() *cli.Command {
	return &cli.Command{
		Name:      "deadline",
		Usage:     "show or set when uploads close, or give one entrant an extension",
		ArgsUsage: "DIR [TIME|none]",
		Description: `TIME is like "2027-01-15 23:59" in this machine's zone, or 2027-01-15T23:59:00-05:00.
The folder keeps it, and it holds at once, even while the server runs.`,
		Flags:  []cli.Flag{&cli.StringFlag{Name: "for", Usage: "set the time only for the entrant `NAME`"}},
		Action: recorded(runLeagueDeadline),
	}
}

func runLeagueDeadline(c *cli.Context) (err error) {
	if c.NArg() != 2 && (c.NArg() != 1 || c.IsSet("for")) {
		return app.UsageError(c, `name the league's folder, and then a time in quotation marks, such as "2027-01-15 23:59", or none`)
	}
	if _, err := openEntrants(c); err != nil {
		return err
	}
	var ledger *course.Ledger
	if c.NArg() == 2 {
		ledger, err = setDeadline(c, c.Args().Get(1))
	} else {
		ledger, err = course.Read(c.Args().First())
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, strings.Join(describeDeadlines(ledger), "\n"))
	return err
}

func setDeadline(c *cli.Context, value string) (*course.Ledger, error) {
	deadline, err := course.ParseDeadline(value)
	if err != nil {
		return nil, err
	}
	return editLedger(c, c.Args().First(), func(ledger *course.Ledger) error {
		if c.IsSet("for") {
			return ledger.Extend(c.String("for"), deadline)
		}
		ledger.Deadline = deadline
		return nil
	})
}

// describeDeadlines returns a sentence for the class, and one for each extension.
func describeDeadlines(ledger *course.Ledger) []string {
	when := ledger.Deadline.Format(course.DeadlineLayout)
	sentences := []string{"Uploads are open until " + when + "."}
	if ledger.Deadline.IsZero() {
		sentences[0] = "Uploads are open, with no deadline."
	} else if !upload.IsInTime(time.Now(), ledger.Deadline) {
		sentences[0] = "Uploads closed on " + when + "."
	}
	for _, e := range ledger.Entrants() {
		if until := e.Extension(); !until.IsZero() {
			sentences = append(sentences, fmt.Sprintf("%s has an extension until %s.", text.Line(e.Name), until.Format(course.DeadlineLayout)))
		}
	}
	return sentences
}
