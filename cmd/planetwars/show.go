package main

import (
	"bufio"
	"bytes"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/cli/progress"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "watch a game in the browser",
		ArgsUsage: "[REPLAY]",
		Description: `Reads a replay, a game's page with any analysis in it, or PlayGame.jar's playback
text, from a file or stdin. It prints the path of the page, and opens it if there
is a browser.`,
		Flags: []cli.Flag{
			outputFlag("only write the page, to `FILE`"),
			&cli.BoolFlag{Name: "hide-result", DisableDefaultText: true, Usage: "tell nothing of later turns until the end is reached"},
		},
		Action: runShow,
	}
}

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: usage}
}

func runShow(c *cli.Context) error {
	name := c.Args().First()
	if c.NArg() > 1 || name == "" && progress.TerminalWidth(c.App.Reader) > 0 {
		return app.UsageError(c, "name one replay, or pipe a game in")
	}
	page, err := output.CheckOrStdout(c.String("out"), output.Page, name)
	if err != nil {
		return err
	}
	var game viewer.Game
	err = readInput(c, name, func(input io.Reader) (err error) {
		game, err = readGame(input, name)
		return err
	})
	if err != nil {
		return err
	}
	game.HideResult = c.Bool("hide-result")
	return saveOrOpen(c, page, func(w io.Writer) error { return viewer.WriteGame(w, game) })
}

// readGame reads a replay, a game's page or playback text, from the file at a path.
func readGame(input io.Reader, path string) (viewer.Game, error) {
	buffered := bufio.NewReaderSize(input, 64<<10)
	start, _ := buffered.Peek(buffered.Size()) // Reading on meets any error again.
	if isPlayback(start) {
		return viewer.ReadPlayback(buffered)
	}
	r, analysis, err := viewer.ReadAnalyzed(buffered)
	if err != nil {
		return viewer.Game{}, err
	}
	mask, err := maskFor(path)
	if err != nil {
		return viewer.Game{}, err
	}
	game := site.PageOf(r, mask)
	game.Analysis = analysis
	return game, nil
}

// maskFor returns what a page may show of the replay at a path. One in a course's folder has
// public names, and none of a student's output.
func maskFor(path string) (alias.Mask, error) {
	ledger, err := course.Read(rundir.OfReplay(path))
	if err != nil {
		return alias.Mask{}, err
	}
	return ledger.Aliases().Public(), nil
}

// isPlayback reports whether data starts with a number, as only playback text does.
func isPlayback(data []byte) bool {
	data = bytes.TrimLeft(data, " \r\n")
	return len(data) > 0 && (data[0] == '-' || '0' <= data[0] && data[0] <= '9')
}
