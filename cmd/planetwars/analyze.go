package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/coach/analysis"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

const analyzeDescription = `For a replay, a game's page or - for stdin, it gives each side's chance of winning
turn by turn, where the game was lost for good, and the moves that cost most, each
with a better one. A move is judged by what its player could see.

For a run's folder, it sums up the kinds of mistake in one bot's losses.

Examples:
   planetwars analyze game.json --view
   planetwars analyze season --bot mybot`

func analyzeCommand() *cli.Command {
	return &cli.Command{
		Name:        "analyze",
		Usage:       "find the moves that lost a game, or a bot's usual mistakes",
		ArgsUsage:   "REPLAY|DIR",
		Description: analyzeDescription,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "bot", Usage: "only the mistakes of `NAME`; a folder needs it, and takes an alias or NAME@N too"},
			&cli.BoolFlag{Name: "json", DisableDefaultText: true, Usage: "print the answer as one JSON object"},
			&cli.BoolFlag{Name: "view", DisableDefaultText: true, Usage: "watch the game in the browser, with its analysis"},
			outputFlag("write that page to `FILE`"),
			&cli.StringFlag{Name: "games", DefaultText: fmt.Sprint(usualSample), Usage: "of a folder, analyze at most `N` losses"},
		},
		Action: runAnalyze,
	}
}

func runAnalyze(c *cli.Context) error {
	if c.NArg() != 1 {
		return app.UsageError(c, "name one replay, - for stdin, or a run's folder")
	}
	if info, err := os.Stat(c.Args().First()); err == nil && info.IsDir() {
		return analyzeFolder(c, c.Args().First())
	}
	if c.IsSet("games") {
		return errors.New("--games is for a run's folder, and this is not one")
	}
	page, err := checkPageOutput(c, output.Page, c.Args().First())
	if err != nil {
		return err
	}
	return withReplay(func(c *cli.Context, r *replay.Replay) error { return analyzeGame(c, r, page) })(c)
}

// analyzeGame may die of a signal at any time, so it opens no file until it has the answer.
func analyzeGame(c *cli.Context, r *replay.Replay, page pageOutput) error {
	mask, err := maskFor(c.Args().First())
	if err != nil {
		return err
	}
	only, err := analyzedPlayer(c, r.Result.Bots, mask.Names(r.Result.Bots))
	if err != nil {
		return err
	}
	game := site.PageOf(r, mask)
	r = mask.Replay(r)
	bar := progress.NewBar(c.App.ErrWriter)
	a, err := analysis.Game(c.Context, r, analysis.Options{Only: only, OnProgress: bar.Share})
	bar.Clear()
	if err != nil {
		return err
	}
	if err := printAnalysis(c, a, a.Describe(r.Result)); err != nil {
		return err
	}
	game.Analysis = a
	return page.show(func(w io.Writer) error { return viewer.WriteGame(w, game) })
}

// analyzedPlayer returns the seat of --bot, or [engine.Neutral] for both.
func analyzedPlayer(c *cli.Context, private, names [2]string) (engine.Player, error) {
	name := c.String("bot")
	seat := max(slices.Index(names[:], name), slices.Index(private[:], name))
	switch {
	case c.IsSet("bot") && seat < 0:
		return 0, fmt.Errorf("--bot %q: the bots in this game are %q and %q", name, names[0], names[1])
	case !c.IsSet("bot") || names[0] == names[1]:
		return engine.Neutral, nil
	}
	return engine.Player(seat + 1), nil
}

func printAnalysis(c *cli.Context, value any, words string) error {
	if c.Bool("json") {
		return say.WriteJSON(c.App.Writer, value)
	}
	_, err := io.WriteString(c.App.Writer, words)
	return err
}
