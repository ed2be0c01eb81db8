package main

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

func replayCommand() *cli.Command {
	return &cli.Command{
		Name:        "replay",
		Usage:       "look inside a recorded game",
		Description: "Turn T is the position that the bots were sent on that turn; the first is 1.",
		Subcommands: []*cli.Command{{
			Name:      "input",
			Usage:     "print the exact bytes that a bot was sent, to pipe into a debugger",
			ArgsUsage: "REPLAY",
			Flags: []cli.Flag{
				&cli.StringFlag{Name: "player", Usage: "the bot in seat `N`, 1 or 2 (required)"},
				&cli.StringFlag{Name: "turn", DefaultText: "every turn", Usage: "only turn `T`"},
			},
			Action: withReplay(printInput),
		}, {
			Name:      "state",
			Usage:     "print a turn as a map that can be played from",
			ArgsUsage: "REPLAY",
			Flags:     []cli.Flag{&cli.StringFlag{Name: "turn", DefaultText: "the last that was played", Usage: "the position at the start of turn `T`"}},
			Action:    withReplay(printState),
		}, {
			Name:      "verify",
			Usage:     "play a replay's orders again and check its result",
			ArgsUsage: "REPLAY",
			Action: withReplay(func(c *cli.Context, r *replay.Replay) error { // reading has verified it
				_, err := fmt.Fprintf(c.App.Writer, "Verified: the orders give this result, and hash %s.\n%s", r.Result.Hash, app.DescribeResult(r.Result))
				return err
			}),
		}},
	}
}

func withReplay(action func(*cli.Context, *replay.Replay) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() != 1 {
			return app.UsageError(c, "name one replay, or - for stdin")
		}
		var r *replay.Replay
		err := readInput(c, c.Args().First(), func(input *bufio.Reader) (err error) {
			r, err = replay.Read(input)
			return err
		})
		if err != nil {
			return err
		}
		return action(c, r)
	}
}

// readInput calls read with the named file, or with stdin for "-", and names
// the input in any error.
func readInput(c *cli.Context, name string, read func(*bufio.Reader) error) error {
	app.DieOnSignals()
	var input io.Reader
	if name == "-" {
		input, name = c.App.Reader, "stdin"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return fmt.Errorf("%w%s", err, text.Suggest(name, text.Neighbours(name)))
		}
		defer file.Close()
		input = file
	}
	if err := read(bufio.NewReader(input)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// turnFlag returns --turn, which must be at most last.
func turnFlag(c *cli.Context, fallback, last int) (int, error) {
	flags := app.FlagReader{Context: c}
	turn := flags.Count("turn", fallback)
	if flags.Err != nil || turn > last {
		return 0, fmt.Errorf("--turn %q: this game has turns 1 to %d", c.String("turn"), last)
	}
	return turn, nil
}

func printInput(c *cli.Context, r *replay.Replay) error {
	player, known := map[string]engine.Player{"1": engine.Player1, "2": engine.Player2}[c.String("player")]
	if !known {
		return app.UsageError(c, "give --player 1 (%s) or --player 2 (%s)", r.Result.Bots[0], r.Result.Bots[1])
	}
	only, err := turnFlag(c, 0, len(r.Turns))
	if err != nil {
		return err
	}
	var encoder protocol.Encoder
	for s := range r.States() {
		if turn := s.Turn + 1; turn <= len(r.Turns) && (only == 0 || turn == only) {
			if _, err := c.App.Writer.Write(encoder.AppendTurn(nil, s, player)); err != nil {
				return err
			}
		}
	}
	return nil
}

func printState(c *cli.Context, r *replay.Replay) error {
	turn, err := turnFlag(c, len(r.Turns), r.Result.Turns+1)
	if err != nil {
		return err
	}
	for s := range r.States() {
		if s.Turn+1 != turn {
			continue
		}
		state := protocol.Format(s)
		if _, err := protocol.Parse(state); err != nil {
			fmt.Fprintf(c.App.ErrWriter, "warning: this position cannot be played from: %v\n", err)
		}
		_, err = c.App.Writer.Write(state)
	}
	return err
}
