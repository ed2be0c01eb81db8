package main

import (
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/debugger"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/replay"
)

func replayCommand() *cli.Command {
	positionFlag := &cli.StringFlag{Name: "turn", DefaultText: "the last that was played", Usage: "the position at the start of turn `T`"}
	return &cli.Command{
		Name:        "replay",
		Usage:       "look inside a recorded game, or verify a folder of them",
		Description: "Turn T is the position that the bots were sent on that turn; the first is 1.",
		Subcommands: []*cli.Command{{
			Name:      "input",
			Usage:     "print the exact bytes that a bot was sent",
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
			Flags: []cli.Flag{
				positionFlag,
				&cli.StringFlag{Name: "player", DefaultText: "1", Usage: "as player `N` saw it, so that its side is player 1"},
			},
			Action: withReplay(printState),
		}, {
			Name:      "numbers",
			Usage:     "print each turn's think times and named numbers, as CSV",
			ArgsUsage: "REPLAY",
			Flags:     []cli.Flag{&cli.StringFlag{Name: "player", DefaultText: "both", Usage: "only the bot in seat `N`, 1 or 2"}},
			Action:    withPublicReplay(printNumbers),
		}, {
			Name:      "svg",
			Usage:     "draw a turn as SVG, with the bots' names and orders",
			ArgsUsage: "REPLAY",
			Flags:     []cli.Flag{positionFlag, outputFlag("write to `FILE` instead of stdout")},
			Action:    drawReplay,
		}, verifyCommand()},
	}
}

func withReplay(action func(*cli.Context, *replay.Replay) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		if c.NArg() != 1 {
			return app.UsageError(c, "name one replay, or - for stdin")
		}
		var r *replay.Replay
		err := readInput(c, c.Args().First(), func(input io.Reader) (err error) {
			r, err = viewer.ReadSaved(input)
			return err
		})
		if err != nil {
			return err
		}
		return action(c, r)
	}
}

// withPublicReplay is for what is handed round, and gives a game of a class as its page has it.
func withPublicReplay(action func(*cli.Context, *replay.Replay) error) cli.ActionFunc {
	return withReplay(func(c *cli.Context, r *replay.Replay) error {
		mask, err := maskFor(c.Args().First())
		if err != nil {
			return err
		}
		return action(c, mask.Replay(r))
	})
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

// playerFlag returns --player, or player 1 if it is not set.
func playerFlag(c *cli.Context) (engine.Player, error) {
	flags := app.FlagReader{Context: c}
	if flags.Choice("player", "1", "2") == "2" {
		return engine.Player2, nil
	}
	return engine.Player1, flags.Err
}

func missingPlayer(c *cli.Context, r *replay.Replay) error {
	return app.UsageError(c, "give --player 1 (%s) or --player 2 (%s)", r.Result.Bots[0], r.Result.Bots[1])
}

func printInput(c *cli.Context, r *replay.Replay) error {
	player, err := playerFlag(c)
	if err != nil || !c.IsSet("player") {
		return missingPlayer(c, r)
	}
	only, err := turnFlag(c, 0, len(r.Turns))
	if err != nil {
		return err
	}
	if only == 0 {
		return debugger.WriteInput(c.App.Writer, r, player)
	}
	s, err := r.StateAfter(only - 1)
	if err != nil {
		return err
	}
	_, err = c.App.Writer.Write(new(protocol.Encoder).AppendTurn(nil, s, player))
	return err
}

// chosenState returns the position that --turn names. One past the last turn
// is the final position.
func chosenState(c *cli.Context, r *replay.Replay) (*engine.State, error) {
	turn, err := turnFlag(c, len(r.Turns), r.Result.Turns+1)
	if err != nil {
		return nil, err
	}
	return r.StateAfter(max(0, turn-1)) // A game can be over before its first turn.
}

func printState(c *cli.Context, r *replay.Replay) error {
	s, err := chosenState(c, r)
	if err != nil {
		return err
	}
	player, err := playerFlag(c)
	if err != nil {
		return err
	}
	if player == engine.Player2 {
		s.SwapSides()
	}
	makeMap(c.App.ErrWriter, s, r.Rules.Turns)
	state := protocol.Format(s)
	if _, err := protocol.Parse(state); err != nil {
		fmt.Fprintf(c.App.ErrWriter, "warning: this position cannot be played from: %v\n", err)
	}
	_, err = c.App.Writer.Write(state)
	return err
}

// makeMap turns a state of a game with that turn limit into a map on which a game ends
// where this one would. It writes a note where it cannot.
func makeMap(notes io.Writer, s *engine.State, turns int) {
	before := max(0, s.Origin.Turn-1) // The game may itself have begun in the middle of another.
	origin := engine.Origin{Turn: before + s.Turn + 1, Limit: before + turns}
	switch {
	case origin.TurnsLeft() == 0:
		fmt.Fprintln(notes, "note: the game has no turns left, so one on this map starts afresh")
		origin = engine.Origin{}
	case s.Turn == 0 && s.Origin.IsZero(): // It is the map itself, which keeps its id.
		if turns != engine.DefaultTurns {
			fmt.Fprintf(notes, "note: this is the game's own map, which does not say that it was played with --turns %d\n", turns)
		}
		origin = engine.Origin{}
	}
	s.Turn, s.Origin = 0, origin
}

func printNumbers(c *cli.Context, r *replay.Replay) error {
	player, err := playerFlag(c)
	switch {
	case err != nil:
		return err
	case c.IsSet("player"):
		return say.WriteNumbers(c.App.Writer, r, int(player)-1)
	}
	return say.WriteNumbers(c.App.Writer, r, 0, 1)
}

func drawReplay(c *cli.Context) error {
	picture, err := output.CheckOrStdout(c.String("out"), output.Picture, c.Args().First())
	if err != nil {
		return err
	}
	return withPublicReplay(func(c *cli.Context, r *replay.Replay) error { return drawState(c, r, picture) })(c)
}

func drawState(c *cli.Context, r *replay.Replay, picture *output.Target) error {
	s, err := chosenState(c, r)
	if err != nil {
		return err
	}
	return picture.Write(func(w io.Writer) error { return viewer.WriteTurnSVG(w, r, s) })
}
