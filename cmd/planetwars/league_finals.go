package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/rundir"
)

const (
	finalsCategory = "Finals:"
	usualRound     = 10
)

func leagueFinalsCommand() *cli.Command {
	return &cli.Command{
		Name:      "finals",
		Usage:     "end a league with a round robin between the versions of the deadline",
		ArgsUsage: "DIR --out FINALS",
		Description: `Everyone plays everyone in both seats, on maps that nobody could know before. Rounds
are added until every rank is sure, or --games is spent. The league is not changed.
Run the same command to resume, or with more --games to narrow the ties.`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Category: finalsCategory, Name: "out", Usage: "keep the finals in `FOLDER`"},
			&cli.StringSliceFlag{Category: finalsCategory, Name: "maps", DefaultText: fmt.Sprint("random:", usualRound), Usage: "random:N for N new `MAPS` in each round; any others are played once"},
			&cli.StringFlag{Category: finalsCategory, Name: "games", DefaultText: text.Number(league.DefaultFinalsGames) + ", or two rounds if that is more", Usage: "play at most `N` games in all"},
			&cli.StringFlag{Category: finalsCategory, Name: "seed", DefaultText: "one drawn now", Usage: "seed `N` for the maps and games"},
			&cli.StringFlag{Category: finalsCategory, Name: "downloads", Usage: "`WHAT` to do with a hand-in from a download that is dated after the deadline: count or skip"},
			&cli.BoolFlag{Category: finalsCategory, Name: "hide", DisableDefaultText: true, Usage: "keep the results from entrants until planetwars league reveal"},
		}, leagueRunFlags()),
		Action: runLeagueFinals,
	}
}

func runLeagueFinals(c *cli.Context) error {
	if c.NArg() != 1 || c.String("out") == "" {
		return app.UsageError(c, "name the league's folder, and with --out a new one for its finals")
	}
	flags, out := &app.FlagReader{Context: c}, c.String("out")
	run, options := readLeagueRun(flags), formatOptions(flags, report.Formats)
	f := league.Finals{Finals: rundir.Finals{Games: flags.Count("games", 0), Hidden: c.Bool("hide")}, Seed: flags.Seed()}
	countsDownloads := flags.Choice("downloads", "skip", "count") == "count"
	if err := errors.Join(flags.Err, output.CheckFolder(out)); err != nil {
		return err
	}
	season, err := openEntrants(c)
	if err != nil {
		return err
	}
	stored, err := rundir.ReadManifestIfAny(out)
	switch {
	case err != nil:
		return err
	case stored.Exists() && !stored.IsFinals():
		return fmt.Errorf("%s holds a league or a tournament: give the finals a new folder", out)
	case c.IsSet("seed"):
	case stored.Exists():
		f.Seed = stored.Seed
	default:
		const tenDigits = 1_000_000_000 // No seed that people type is so long.
		f.Seed = tenDigits + rand.Uint64N(3*tenDigits)
	}
	if err := readFinalsMaps(c, &f); err != nil {
		return err
	}
	finalists, err := readFinalists(c, countsDownloads)
	if err != nil {
		return err
	}

	recorder := newRecorder(c, out)
	var finals *league.League
	if stored.Exists() {
		finals, err = resumeFinals(c, f, finalists.Differences(stored.Bots))
	} else {
		finals, err = createFinals(c, season, f, finalists)
	}
	if err != nil {
		return advise(err, out)
	}
	return playAndReport(c, finals, recorder, run, 0, options)
}

// readFinalsMaps leaves the settings as they are without --maps.
func readFinalsMaps(c *cli.Context, f *league.Finals) (err error) {
	specs := c.StringSlice("maps")
	if count, isRandom := strings.CutPrefix(strings.Join(specs, ","), "random:"); isRandom && !strings.Contains(count, ",") {
		if strings.Contains(count, ":") {
			return fmt.Errorf("--maps %s: finals make new maps only in the contest's style; give a folder from \"planetwars maps generate\"", specs[0])
		}
		if f.Round, err = app.ParseCount(count); err != nil {
			return fmt.Errorf("--maps %s: the count %w", specs[0], err)
		}
		return nil
	}
	f.Maps, err = readLeagueMaps(c, f.Seed)
	return err
}

// readFinalists fails while it is not known for sure which versions came in time.
func readFinalists(c *cli.Context, countsDownloads bool) (*course.Finalists, error) {
	dir, now := c.Args().First(), time.Now()
	unjudged, err := upload.Unjudged(dir) // The ledger is read later, and so has all that is judged.
	if err != nil {
		return nil, err
	}
	finalists, err := course.ReadFinalists(dir, countsDownloads, now)
	if err != nil {
		return nil, err
	} else if len(unjudged) > 0 {
		return nil, fmt.Errorf("an upload of %s has not been judged yet: let the server finish, or start it with %s",
			unjudged[0].Entrant, text.Command("planetwars", "serve", dir, "--uploads"))
	}
	otherwise, err := course.ReadFinalists(dir, !countsDownloads, now)
	if err != nil {
		return nil, err
	}
	if unsure := finalists.Differences(otherwise.Versions); unsure != nil && !c.IsSet("downloads") {
		return nil, fmt.Errorf(`a download that is dated after the deadline has a newer hand-in of: %s
A download does not say when they handed in. If that was in time, add --downloads count.
If not, add --downloads skip; an extension then makes an exception`, strings.Join(unsure, "; "))
	}
	return finalists, nil
}

func createFinals(c *cli.Context, season *league.League, f league.Finals, finalists *course.Finalists) (*league.League, error) {
	if !c.IsSet("maps") {
		f.Round = usualRound
	}
	f.Versions, f.Absent = finalists.Versions, finalists.Absent
	f.Fill = func(dir string) error { return finalists.SaveIn(c.Context, dir) }
	finals, err := season.CreateFinals(c.Context, c.String("out"), f)
	if err != nil {
		return nil, err
	}
	if deadline := finalists.Deadline(); deadline.IsZero() {
		fmt.Fprintln(c.App.ErrWriter, "The league has no deadline, so the finals take the versions that play now.")
	} else {
		fmt.Fprintf(c.App.ErrWriter, "The finals take the versions of %s, or of an entrant's extension.\n", deadline.Format(course.DeadlineLayout))
	}
	if finalists.Late != nil {
		fmt.Fprintf(c.App.ErrWriter, "A later version does not count for: %s\n", text.Line(strings.Join(finalists.Late, "; ")))
	}
	return finals, nil
}

func resumeFinals(c *cli.Context, f league.Finals, changed []string) (*league.League, error) {
	out := c.String("out")
	if changed != nil {
		return nil, fmt.Errorf("%s began with other versions of: %s\nUse another --out or, to go on with those, run: %s",
			out, strings.Join(changed, "; "), text.Command("planetwars", "league", "run", out))
	}
	finals, err := league.Open(out)
	if err != nil {
		return nil, err
	}
	return finals, finals.Amend(c.Context, f)
}

func leagueRevealCommand() *cli.Command {
	return &cli.Command{
		Name:      "reveal",
		Usage:     "let entrants see the results of hidden finals",
		ArgsUsage: "FINALS",
		Action:    recorded(runLeagueReveal),
	}
}

func runLeagueReveal(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name the folder of the finals")
	}
	finals, err := openLeague(c)
	if err != nil {
		return err
	}
	if err := finals.Reveal(c.Context); err != nil {
		return err
	}
	if _, err := fmt.Fprintf(c.App.Writer, "Everyone may now see the results of %s.\n", text.Line(finals.Dir())); err != nil {
		return err
	}
	return announceReport(c, finals.Dir())
}
