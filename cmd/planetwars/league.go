package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func leagueCommand() *cli.Command {
	return &cli.Command{
		Name:  "league",
		Usage: "run a competition that lasts, in which bots join, change and retire",
		Description: `Example:
   planetwars league init season --anchor max2
   planetwars league add season mybot basicbot leaderattack
   planetwars league run season --games 200
   planetwars report season --bot mybot`,
		Subcommands: []*cli.Command{
			leagueInitCommand(), leagueAddCommand(), leagueRunCommand(), leagueRetireCommand(),
			leagueTokenCommand(), leagueDeadlineCommand(), leagueWhoCommand(), leagueJoinCommand(), leagueSplitCommand(),
			leagueFinalsCommand(), leagueRevealCommand(),
		},
	}
}

// openLeague returns the league that the first argument names.
func openLeague(c *cli.Context) (*league.League, error) {
	dir := c.Args().First()
	l, err := league.Open(dir)
	if _, statErr := os.Stat(dir); errors.Is(err, league.ErrNoLeague) && statErr != nil {
		return nil, fmt.Errorf("%w%s\nTo make it: %s", err, text.Suggest(dir, text.Neighbours(dir)), text.Command("planetwars", "league", "init", dir))
	}
	return l, err
}

// openEntrants is like [openLeague], but refuses finals, whose entrants are fixed.
func openEntrants(c *cli.Context) (*league.League, error) {
	l, err := openLeague(c)
	if err != nil {
		return nil, err
	}
	return l, l.CheckOpen()
}

// checkResultsFolder fails unless the first argument is a league's or a tournament's.
func checkResultsFolder(c *cli.Context) error {
	_, err := openLeague(c)
	if manifest, _ := rundir.ReadManifestIfAny(c.Args().First()); manifest.Exists() {
		return nil
	}
	return err
}

// settleLeague has a league that is about to play follow its ledger.
func settleLeague(c *cli.Context, dir string) error {
	ledger, err := course.Read(dir)
	if err == nil && ledger.CheckSettled() != nil {
		_, err = editLedger(c, dir, func(*course.Ledger) error { return nil })
	}
	return err
}

func leagueRetireCommand() *cli.Command {
	return &cli.Command{
		Name:        "retire",
		Usage:       "take entrants out of play and out of the standings",
		ArgsUsage:   "DIR NAME...",
		Description: "Their games still count as evidence. To bring one back, add it again.",
		Action:      recorded(runLeagueRetire),
	}
}

func runLeagueRetire(c *cli.Context) error {
	if c.NArg() < 2 {
		return app.UsageError(c, "name the league's folder, and then an entrant")
	}
	if _, err := openEntrants(c); err != nil {
		return err
	}
	dir, names := c.Args().First(), c.Args().Tail()
	_, err := editLedger(c, dir, func(ledger *course.Ledger) (err error) {
		for i := range names {
			if names[i], err = ledger.Resolve(names[i]); err != nil {
				return err
			}
		}
		return ledger.Retire(c.Context, names...)
	})
	if unknown, ok := errors.AsType[league.UnknownNameError](err); ok {
		return suggestEntrant(err, dir, unknown.Name)
	} else if err != nil {
		return err
	}
	for _, name := range slices.Compact(names) {
		if _, err := fmt.Fprintf(c.App.Writer, "%s is retired.\n", text.Line(name)); err != nil {
			return err
		}
	}
	return nil
}
