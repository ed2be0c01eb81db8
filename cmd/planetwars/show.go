package main

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/playback"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

func showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "watch a game in the browser",
		ArgsUsage: "[REPLAY]",
		Description: `Reads a replay, or PlayGame.jar's playback text, from a file or stdin. It prints
the path of the page, and opens it if there is a browser.`,
		Flags:  []cli.Flag{outputFlag("only write the page, to `FILE`")},
		Action: runShow,
	}
}

func outputFlag(usage string) cli.Flag {
	return &cli.StringFlag{Name: "out", Aliases: []string{"o"}, Usage: usage}
}

func runShow(c *cli.Context) error {
	name := c.Args().First()
	if c.NArg() > 1 || name == "" && terminalWidth(c.App.Reader) > 0 {
		return app.UsageError(c, "name one replay, or pipe a game in")
	}
	var game viewer.Game
	err := readInput(c, name, func(data []byte) error {
		if isPlayback(data) {
			states, err := playback.Parse(string(data))
			if err == nil {
				game = playbackGame(states)
			}
			return err
		}
		r, err := parseReplay(data)
		if err == nil {
			game = app.ViewOf(r)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case c.IsSet("out"):
		return app.WriteTo(c.String("out"), c.App.Writer, func(w io.Writer) error { return viewer.WriteGame(w, game) }, name)
	}
	return viewer.Show(c.App.Writer, game)
}

// isPlayback reports whether data starts with a number, as only playback text does.
func isPlayback(data []byte) bool {
	data = bytes.TrimLeft(data, "\ufeff \r\n")
	return len(data) > 0 && (data[0] == '-' || '0' <= data[0] && data[0] <= '9')
}

// playbackGame infers the orders from the fleets. Those that land on the turn of
// their launch leave no trace in playback text.
func playbackGame(states []*engine.State) viewer.Game {
	last := states[len(states)-1]
	g := viewer.Game{
		Map: "PlayGame.jar's playback", Bots: [2]string{"Player 1", "Player 2"},
		Headline: fmt.Sprintf("The playback ends after %s, with %s to %s.",
			text.Count(last.Turn, "turn"), text.Count(last.Ships(engine.Player1), "ship"), text.Number(last.Ships(engine.Player2))),
		States: slices.Values(states), Turns: make([]replay.Turn, last.Turn),
	}
	for i, s := range states[1:] {
		for _, f := range s.Fleets {
			if orders := &g.Turns[i].Orders[f.Owner-1]; f.Trip-f.Remaining == 1 {
				*orders = append(*orders, engine.Order{Source: f.Source, Destination: f.Destination, Ships: f.Ships})
			} else if i == 0 { // it came with the map
				f.Remaining++
				states[0].Fleets = append(states[0].Fleets, f)
			}
		}
	}
	return g
}
