package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/entry/admission"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/replay"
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
		},
	}
}

func leagueInitCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "make a league's folder, and fix its rules",
		ArgsUsage:   "DIR",
		Description: "Give it an anchor, so that a rating means the same next week.",
		Flags: append(app.GameFlags(), anchorsFlag(), rosterFlag(),
			&cli.StringSliceFlag{Category: fieldCategory, Name: "maps", DefaultText: "a fresh map for each game", Usage: "`MAPS` to play in both seats: files, folders, patterns, 7,50,72, 1-20, all or random:N"},
		),
		Action: recorded(runLeagueInit),
	}
}

func runLeagueInit(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one folder; bots come later, with planetwars league add")
	}
	dir, flags := c.Args().First(), &app.FlagReader{Context: c}
	settings := league.Settings{Rules: flags.Rules(replay.DefaultRules()), Seed: flags.Seed(), Sandbox: c.Bool("sandbox")}
	if flags.Err != nil {
		return flags.Err
	}
	var err error
	if settings.Rules.Memory, err = memoryLimit(c, "", true); err != nil { // Anyone may join a league.
		return err
	}
	arenas, err := readLeagueMaps(c, settings.Seed)
	if err != nil {
		return err
	}
	roster, err := readRoster(c)
	if err != nil {
		return err
	}
	f, err := gatherForLeague(c, dir, settings, admission.Request{Anchors: c.StringSlice("anchor")})
	if err != nil {
		return err
	}
	defer f.Close()
	if len(f.Absent) > 0 {
		return fmt.Errorf("the anchor %q cannot play: %s", f.Absent[0].Name, f.Absent[0].Cause)
	}
	if _, err := league.Create(c.Context, dir, settings, arenas, admission.Bots(f)); err != nil {
		return err
	}
	if err := f.Close(); err != nil {
		return err
	}
	if roster != nil {
		if _, err := editLedger(c, dir, func(ledger *course.Ledger) error { ledger.SetRoster(*roster); return nil }); err != nil {
			return err
		}
	}
	zero := fmt.Sprintf("Elo 0 is %s.", f.Anchor)
	if f.Anchor == "" {
		zero = "It has no --anchor, so Elo 0 is the mean of its bots, and moves as they change."
	}
	_, err = fmt.Fprintf(c.App.Writer, "Made the league %s. %s\nNext: %s BOT...\n",
		text.Line(dir), text.Line(zero), text.Line(text.Command("planetwars", "league", "add", dir)))
	return err
}

// readLeagueMaps stops just past the limit, which [league.Create] then reports.
func readLeagueMaps(c *cli.Context, seed uint64) (arenas []engine.Map, err error) {
	if !c.IsSet("maps") {
		return nil, nil
	}
	selected, err := app.SelectMaps(c, c.StringSlice("maps"), seed)
	if err != nil {
		return nil, err
	}
	for m := range selected {
		arenas = append(arenas, m)
		if len(arenas) > league.MaxMaps {
			break
		}
	}
	return arenas, nil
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
	if _, err := openLeague(c); err != nil {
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
