package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/ask"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// askFaulted is the exit status for a bot that starts but forfeits.
const askFaulted app.Status = 1

const askDescription = `POSITION is a map, a teaching position, a replay, a game's page, or - for stdin.
With a replay, the bot is first sent the earlier turns, and has the game's seed
and rules unless a flag changes them.

--explain shows why: a bundled bot's leaders, targets and search, or the tables
and tree that any bot writes as notes.

The exit status is 0 if the bot answers, 1 if it forfeits, and 2 for any error.

Examples:
   planetwars ask mybot map72
   planetwars ask mybot@HEAD map72     (the bot as of a git revision)
   planetwars ask mybot game.json --turn 30 --player 2
   planetwars ask leaderattack map72 --explain --view`

func askCommand() *cli.Command {
	return &cli.Command{
		Name:        "ask",
		Usage:       "print what a bot plays in a position, and why",
		ArgsUsage:   "BOT POSITION",
		Description: askDescription,
		Flags: append(app.GameFlags(),
			&cli.StringFlag{Name: "turn", DefaultText: "the last that was played", Usage: "ask about turn `T` of a replay"},
			&cli.StringFlag{Name: "player", DefaultText: "1, or in a replay the seat with the bot's name", Usage: "put the bot in seat `N`, 1 or 2"},
			&cli.BoolFlag{Name: "json", DisableDefaultText: true, Usage: "print the answer as one JSON object"},
			&cli.BoolFlag{Name: "explain", DisableDefaultText: true, Usage: "ask for the bot's search too"},
			&cli.BoolFlag{Name: "view", DisableDefaultText: true, Usage: "walk that search in the browser"},
			outputFlag("write that page to `FILE`"),
		),
		Action: runAsk,
	}
}

func runAsk(c *cli.Context) error {
	if c.NArg() != 2 {
		return app.UsageError(c, "name a bot, in quotes if it is several words, and then a map or a replay")
	}
	page, err := checkPageOutput(c, output.Thought, c.Args().Get(1))
	if err != nil {
		return err
	}
	q, name, err := readQuestion(c, c.Args().Get(1))
	if err != nil {
		return err
	}
	f, err := field.InPlace(c.Context, field.Options{Options: app.Confinement(c)}, c.Args().First())
	if err != nil {
		return err
	}
	defer f.Close()
	fmt.Fprint(c.App.ErrWriter, f.Describe())
	diagnose.Attend(f, c.App.ErrWriter)
	bot := f.Entrants[0]
	q.Bot, q.Explain = bot.Player, c.Bool("explain") || page.isWanted()
	if q.Player, err = askedPlayer(c, q.Game, bot.Name); err != nil {
		return err
	}
	answer, err := ask.Ask(c.Context, q, name)
	if err != nil {
		return err
	}
	if err := errors.Join(printAnswer(c, answer, bot, q.Game), f.Close()); err != nil {
		return err
	}
	if err := page.show(viewer.OfAnswer(answer).Write); err != nil || answer.Fault == nil {
		return err
	}
	return askFaulted
}

// readQuestion returns a question that lacks its bot and player, and a name for its game.
func readQuestion(c *cli.Context, arg string) (q referee.Question, name string, err error) {
	source, err := readPosition(c, arg)
	if err != nil {
		return q, "", err
	}
	q.Game, q.Turn, err = source.gameAndTurn(c, lastTurn)
	return q, source.name, err
}

// askedPlayer returns --player, or else the one seat that the bot can be meant for.
func askedPlayer(c *cli.Context, game *replay.Replay, bot string) (engine.Player, error) {
	names := game.Result.Bots
	switch seat := slices.Index(names[:], bot); {
	case c.IsSet("player"):
		return playerFlag(c)
	case len(game.Turns) == 0:
		return engine.Player1, nil
	case seat >= 0 && names[0] != names[1]:
		return engine.Player(seat + 1), nil
	}
	return 0, missingPlayer(c, game)
}

func printAnswer(c *cli.Context, answer *ask.Answer, bot field.Entrant, game *replay.Replay) error {
	if c.Bool("json") {
		if answer.Fault != nil {
			fmt.Fprint(c.App.ErrWriter, say.FaultLine(bot.Name, *answer.Fault))
		}
		return say.WriteJSON(c.App.Writer, answer)
	}
	words := answer.String()
	if answer.Fault != nil {
		// Finding the cause takes no longer than the bot's first turn may.
		patience := max(time.Second, game.Rules.FirstTurnTime)
		forfeit := diagnose.Case{Bot: bot, Game: game, Fault: *answer.Fault, File: c.Args().Get(1), Patience: patience}
		words += "\n" + forfeit.Explain(c.Context)
	}
	_, err := io.WriteString(c.App.Writer, words)
	return err
}
