package main

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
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

func leagueInitCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "make a league's folder, and fix its rules",
		ArgsUsage:   "DIR",
		Description: "Give it an anchor, so that a rating means the same next week.",
		Flags: append(app.GameFlags(), anchorsFlag(), rosterFlag(),
			&cli.StringSliceFlag{Category: fieldCategory, Name: "maps", DefaultText: "a fresh map for each game", Usage: "`MAPS` to play in both seats: files, folders, patterns, 7,50,72, 1-20, all or random:N"},
			&cli.StringFlag{Category: fieldCategory, Name: "like", Usage: "take the rules, seed, maps and anchors of the league in `FOLDER`, unless other flags give them"},
		),
		Action: recorded(runLeagueInit),
	}
}

// A charter is what a league begins with.
type charter struct {
	league.Settings
	maps    []engine.Map
	anchors []string // They are arguments.
}

func runLeagueInit(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one folder; bots come later, with planetwars league add")
	}
	dir := c.Args().First()
	charter, err := readCharter(c)
	if err != nil {
		return err
	}
	roster, err := readRoster(c)
	if err != nil {
		return err
	}
	f, err := gatherForLeague(c, dir, charter.Settings, admission.Request{Anchors: charter.anchors})
	if err != nil {
		return err
	}
	defer f.Close()
	if len(f.Absent) > 0 {
		return fmt.Errorf("the anchor %q cannot play: %s", f.Absent[0].Name, f.Absent[0].Cause)
	}
	if _, err := league.Create(c.Context, dir, charter.Settings, charter.maps, admission.Bots(f)); err != nil {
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

// readCharter starts from the defaults or from --like, and applies the other flags.
func readCharter(c *cli.Context) (ch charter, err error) {
	flags := &app.FlagReader{Context: c}
	if c.IsSet("like") {
		ch, err = charterOf(c.Context, c.String("like"))
		ch.Rules = flags.Amend(ch.Rules)
	} else {
		ch.Rules = flags.Rules(replay.DefaultRules())
		ch.Rules.Memory, err = memoryLimit(c, "", true) // Anyone may join a league.
	}
	if c.IsSet("seed") {
		ch.Seed = flags.Seed()
	}
	if c.IsSet("sandbox") {
		ch.Sandbox = c.Bool("sandbox")
	}
	if c.IsSet("anchor") {
		ch.anchors = c.StringSlice("anchor")
	}
	if err := cmp.Or(flags.Err, err); err != nil || !c.IsSet("maps") {
		return ch, err
	}
	ch.maps, err = readLeagueMaps(c, ch.Seed)
	return ch, err
}

// charterOf returns a league's own. It has nothing of the students.
func charterOf(ctx context.Context, dir string) (ch charter, err error) {
	ch.Rules = replay.DefaultRules()
	l, err := league.Open(dir)
	if err != nil {
		return ch, fmt.Errorf("--like: %w", err)
	} else if l.IsFinals() {
		return ch, fmt.Errorf("--like: %s holds finals: name their league", dir)
	}
	ch.Settings = l.Settings()
	if ch.maps, err = l.Maps(ctx); err != nil {
		return ch, err
	}
	m, err := rundir.ReadManifest(dir)
	for _, b := range slices.DeleteFunc(m.Bots, func(b rundir.Bot) bool { return !b.Anchor }) {
		ch.anchors = append(ch.anchors, dir+string(filepath.Separator)+b.Name)
	}
	return ch, err
}

// readLeagueMaps stops just past the limit, which the league then reports.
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
