package main

import (
	"errors"
	"fmt"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
)

func uploadFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Category: websiteCategory, Name: "uploads", DisableDefaultText: true, Usage: "let entrants with a token upload or try bots, and play unrated games"},
		app.NoSandboxFlag(),
		&cli.StringFlag{Category: websiteCategory, Name: "deadline", Usage: "close uploads at `TIME`, as planetwars league deadline does"},
	}
}

// deadlineFlag returns the zero time without --deadline.
func deadlineFlag(c *cli.Context) (time.Time, error) {
	if !c.IsSet("deadline") {
		return time.Time{}, nil
	} else if !c.Bool("uploads") {
		return time.Time{}, errors.New("--deadline needs --uploads")
	}
	deadline, err := course.ParseTime(c.String("deadline"), time.Local)
	if err != nil {
		return time.Time{}, fmt.Errorf("--deadline %w", err)
	}
	return deadline, nil
}

// openInbox returns nil without --uploads.
func openInbox(c *cli.Context, say func(string)) (*upload.Inbox, error) {
	if !c.Bool("uploads") {
		return nil, nil
	}
	inbox, err := upload.Open(c.Context, upload.Options{Dir: c.Args().First(), Say: say, NoSandbox: c.Bool("no-sandbox")})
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

// storeDeadline stores any --deadline, and returns the sentences that describe those in force.
func storeDeadline(c *cli.Context, deadline time.Time) ([]string, error) {
	ledger, err := editLedger(c, c.Args().First(), func(ledger *course.Ledger) error {
		if c.IsSet("deadline") {
			ledger.ServeUntil(deadline)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return describeDeadlines(ledger), nil
}
