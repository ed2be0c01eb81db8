package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/history"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/rematch"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// The exit statuses of verify for a folder, besides 0 for all being well and 2 for an error.
const (
	discrepancy  app.Status = 1
	inconclusive app.Status = 3
)

func verifyCommand() *cli.Command {
	const category = "Playing again:"
	return &cli.Command{
		Name:      "verify",
		Usage:     "check a replay's result against its orders, or a folder's against its replays",
		ArgsUsage: "REPLAY|DIR|SITE",
		Description: `For a folder, the exit status is 0 if all agrees, 1 if anything is missing or
differs, 3 if --play could not tell for some bot, and 2 for an error. A published
site's standings and pages are checked too, and 3 means that some of it could not be.

--play runs the programs that the folder keeps. Add --sandbox unless you trust it.`,
		Flags: []cli.Flag{
			&cli.BoolFlag{Category: category, Name: "play", DisableDefaultText: true, Usage: "have each bot play some of its games again, and say which are not deterministic"},
			&cli.StringFlag{Category: category, Name: "sample", DefaultText: "5", Usage: "play `N` games of each bot"},
			&cli.StringFlag{Category: category, Name: "seed", DefaultText: "0", Usage: "`N` chooses those games"},
			&cli.BoolFlag{Category: category, Name: "sandbox", DisableDefaultText: true, Usage: "use the sandbox even if the run did not (Linux)"},
			app.NoSandboxFlag(),
		},
		Action: runVerify,
	}
}

func runVerify(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one replay or one run's folder, or - for stdin")
	}
	for _, flag := range []string{"sample", "seed", "sandbox", "no-sandbox"} {
		if c.IsSet(flag) && !c.Bool("play") {
			return fmt.Errorf("--%s needs --play", flag)
		}
	}
	path := c.Args().First()
	info, err := os.Stat(path)
	switch {
	case path != "-" && err == nil && info.IsDir() && isPublished(path):
		return verifySite(c, path)
	case path != "-" && err == nil && info.IsDir():
		return verifyFolder(c, path)
	case c.Bool("play") && (path == "-" || err == nil):
		return errors.New("--play needs a run's folder, as a replay does not hold its bots")
	}
	return withReplay(printVerified)(c)
}

// printVerified relies on reading to have verified the replay.
func printVerified(c *cli.Context, r *replay.Replay) error {
	_, err := fmt.Fprintf(c.App.Writer, "Verified: the orders give this result, and hash %s.\n%s", r.Result.Hash, say.Result(r.Result))
	return err
}

func verifyFolder(c *cli.Context, dir string) error {
	flags := &app.FlagReader{Context: c}
	size, seed := flags.Count("sample", 5), flags.Seed()
	if flags.Err != nil {
		return flags.Err
	}
	folder, err := tournament.NewFolder(dir)
	if err != nil {
		return err
	}
	commands, damagedCommands, err := history.Read(dir)
	if err != nil {
		return err
	}
	bar := progress.NewBar(c.App.ErrWriter)
	defer bar.Clear()
	sample := rematch.NewSample(folder, size, seed)
	folder.OnStep = bar.Step
	found, err := folder.Verify(c.Context, sample.Offer)
	if err != nil {
		return err
	}
	bar.Clear()
	if _, err := io.WriteString(c.App.Writer, history.Describe(dir, commands, damagedCommands)+rematch.DescribeVerification(dir, found)); err != nil {
		return err
	}
	if _, err := os.Stat(rundir.IndexFile.In(dir)); err == nil {
		warn(c, []string{dir + " is not a published site, so its pages are not checked"})
	}
	if c.Bool("play") {
		err = playSample(c, sample, folder.Manifest(), confinement(c, folder.Manifest(), commands), bar)
	}
	isSound := len(found.Missing)+len(found.Problems) == 0
	if !isSound && (err == nil || errors.Is(err, inconclusive)) {
		return discrepancy
	}
	return err
}

// confinement follows the run, unless the flags say otherwise.
func confinement(c *cli.Context, m rundir.Manifest, commands []history.Entry) program.Options {
	used := func(e history.Entry) bool { return e.Sandbox != nil && *e.Sandbox }
	ranIn := m.IsLeague() && m.League.Sandbox || slices.ContainsFunc(commands, used)
	off := c.Bool("no-sandbox") || c.IsSet("sandbox") && !c.Bool("sandbox") && !ranIn
	return program.Options{Sandbox: c.Bool("sandbox") || ranIn && !off, NoSandbox: off, Exclude: []string{c.Args().First()}}
}

func playSample(c *cli.Context, sample *rematch.Sample, m rundir.Manifest, o program.Options, bar *progress.Bar) error {
	findings, err := sample.Play(c.Context, o, bar.Games)
	bar.Clear()
	if err != nil {
		return err
	}
	var where string
	if o.Sandbox {
		where = ", in the sandbox"
	} else if !o.NoSandbox && slices.ContainsFunc(m.Bots, func(b rundir.Bot) bool { return b.Submitted }) {
		where = ", and each submission in the sandbox"
	}
	if _, err := io.WriteString(c.App.Writer, rematch.DescribeFindings(c.Args().First(), findings, where)); err != nil {
		return err
	}
	switch {
	case rematch.BotsThat(findings, rematch.NotDeterministic) != nil:
		return discrepancy
	case rematch.BotsThat(findings, rematch.Unknown) != nil, rematch.BotsThat(findings, rematch.Repeats) == nil:
		return inconclusive
	}
	return nil
}
