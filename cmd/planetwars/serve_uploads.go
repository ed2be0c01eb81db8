package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/upload"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
)

const deadlineLayout = "Monday 2 January 2006, 15:04:05 (UTC-07:00)"

func uploadFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Category: websiteCategory, Name: "uploads", DisableDefaultText: true, Usage: "let entrants with a token upload new versions"},
		app.NoSandboxFlag(),
		&cli.StringFlag{Category: websiteCategory, Name: "deadline", Usage: "close uploads at `TIME`, such as \"2027-01-15 23:59\" in this machine's zone, or in RFC 3339"},
	}
}

// openInbox returns nil without --uploads.
func openInbox(c *cli.Context, say func(string)) (_ *upload.Inbox, err error) {
	if !c.Bool("uploads") && c.IsSet("deadline") {
		return nil, errors.New("--deadline needs --uploads")
	} else if !c.Bool("uploads") {
		return nil, nil
	}
	options := upload.Options{Dir: c.Args().First(), Say: say, NoSandbox: c.Bool("no-sandbox")}
	if c.IsSet("deadline") {
		if options.Deadline, err = parseDeadline(c.String("deadline"), time.Local); err != nil {
			return nil, err
		}
	}
	inbox, err := upload.Open(c.Context, options)
	switch {
	case errors.Is(err, league.ErrNoLeague):
		return nil, fmt.Errorf("--uploads: %w\nUploads need a league. To make one: planetwars league init NEWDIR", err)
	case errors.Is(err, program.ErrNoSandbox):
		return nil, fmt.Errorf("--uploads: %w\nLeave out --uploads, or add --no-sandbox to let uploads do whatever you can", err)
	case err != nil:
		return nil, fmt.Errorf("--uploads: %w", err)
	}
	return inbox, nil
}

// parseDeadline takes a time without an offset to be in the given zone.
func parseDeadline(value string, zone *time.Location) (time.Time, error) {
	if t, err := time.Parse(time.RFC3339, value); err == nil {
		return t, nil
	}
	for _, layout := range []string{"2006-01-02 15:04", time.DateTime} {
		if t, err := time.ParseInLocation(layout, value, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf(`--deadline %q is not a time such as "2027-01-15 23:59" or 2027-01-15T23:59:00-05:00`, value)
}

// describeInbox says how the deadline was understood.
func describeInbox(inbox *upload.Inbox) string {
	deadline := inbox.Deadline()
	if deadline.IsZero() {
		return "Uploads are open, with no deadline."
	}
	when := deadline.Format(deadlineLayout)
	if !inbox.IsOpen() {
		return "Uploads closed on " + when + "."
	}
	return "Uploads are open until " + when + "."
}
