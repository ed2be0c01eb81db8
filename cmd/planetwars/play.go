package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/browser"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/play"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

const playDescription = `POSITION is a map, a teaching position, a replay, a game's page, or - for stdin.
Without a BOT, a map offers the ladder from bully to the champion, and a replay
has the bundled bot that played it. The flags for time are the bot's.

Each finished game is saved as a replay, and no file is replaced.

Examples:
   planetwars play
   planetwars play map72 mybot --clock 5s
   planetwars play game.json --turn 30     (could I have saved it?)`

func playCommand() *cli.Command {
	return &cli.Command{
		Name:        "play",
		Usage:       "play a game by hand, in the browser",
		ArgsUsage:   "[POSITION [BOT]]",
		Description: playDescription,
		Flags: append(app.GameFlags(),
			&cli.StringFlag{Name: "turn", DefaultText: "1", Usage: "take over on turn `T` of a replay"},
			&cli.StringFlag{Name: "player", DefaultText: "1, or in a replay the seat against BOT, or else the loser's", Usage: "take seat `N`, 1 or 2"},
			&cli.StringFlag{Name: "clock", DefaultText: "turn by turn, with undo", Usage: "end each of your turns after `TIME`, such as 5s"},
			&cli.StringFlag{Name: "replay", DefaultText: "such as human-vs-bully-map92.json", Usage: "save the game in a new `FILE`, which ends in .json, .json.gz or .html"},
		),
		Action: runPlay,
	}
}

func runPlay(c *cli.Context) (err error) {
	if c.NArg() > 2 {
		return app.UsageError(c, "name a map or a replay, and then a bot, in quotes if it is several words")
	}
	clock, err := clockFragment(c)
	if err != nil {
		return err
	}
	o := play.Options{Archive: play.Archive{Path: c.String("replay")}, Say: func(words string) { fmt.Fprint(c.App.Writer, words) }}
	if err := o.Archive.Check(); err != nil {
		return err
	}
	if o.From, err = readOpening(c); err != nil {
		return err
	}
	if c.NArg() == 2 {
		f, err := field.InPlace(c.Context, field.Options{Options: app.Confinement(c), InProcess: true}, c.Args().Get(1))
		if err != nil {
			return err
		}
		defer f.Close()
		fmt.Fprint(c.App.ErrWriter, f.Describe())
		o.Opponents = []play.Opponent{{Entrant: f.Entrants[0]}}
	}
	if o.Player, err = humanSeat(c, o.From, o.Opponents); err != nil {
		return err
	}
	if o.Opponents == nil {
		if o.Opponents, err = usualOpponents(c, o.From.Result, o.Player); err != nil {
			return err
		}
	}
	return play.Serve(c.Context, o, func(address string) error {
		if _, err := fmt.Fprintf(c.App.Writer, "Play as player %d on %s, until Ctrl-C, at %s\n", o.Player, text.Line(o.From.Result.Map), address+clock); err != nil {
			return err
		}
		if err := browser.Visit(address + clock); err != nil {
			fmt.Fprintf(c.App.ErrWriter, "warning: %s. Open the address yourself.\n", text.Line(err.Error()))
		}
		return nil
	})
}

// clockFragment returns the end of an address that sets the page's clock.
func clockFragment(c *cli.Context) (string, error) {
	const shortest = 200 * time.Millisecond
	flags := app.FlagReader{Context: c}
	switch clock := flags.Span("clock"); {
	case clock == 0:
		return "", flags.Err
	case clock < shortest:
		return "", fmt.Errorf("--clock %q: must be at least %v", c.String("clock"), shortest)
	default:
		return fmt.Sprintf("#clock=%g", clock.Seconds()), nil
	}
}

// readOpening returns the game to go on from, with only the turns before the human's first.
func readOpening(c *cli.Context) (*replay.Replay, error) {
	source, err := readPosition(c, cmp.Or(c.Args().First(), play.LadderMap))
	if err != nil && c.NArg() == 1 {
		return nil, fmt.Errorf("%w\nTo play a bot, name a map before it: planetwars play %s BOT", err, play.LadderMap)
	} else if err != nil {
		return nil, err
	}
	game, turn, err := source.gameAndTurn(c, firstTurn)
	if err != nil {
		return nil, err
	}
	game.Rules, game.Turns = game.Rules.From(game.Start), game.Turns[:turn-1]
	return game, nil
}

// isRecorded reports whether a result is a replay's, and not just the name of a map.
func isRecorded(r replay.Result) bool { return r.Reason != "" }

// humanSeat returns --player or else, in a replay, the seat against the named bot or the winner.
func humanSeat(c *cli.Context, game *replay.Replay, named []play.Opponent) (engine.Player, error) {
	r := game.Result
	if c.IsSet("player") || !isRecorded(r) {
		return playerFlag(c)
	}
	for _, bot := range named {
		if seat := slices.Index(r.Bots[:], bot.Name); seat >= 0 && r.Bots[0] != r.Bots[1] {
			return engine.Player(seat + 1).Opponent(), nil
		}
	}
	if r.Winner == engine.Neutral {
		return 0, missingPlayer(c, game)
	}
	return r.Winner.Opponent(), nil
}

// usualOpponents returns the ladder or, in a replay, the bundled bot that has the other seat.
func usualOpponents(c *cli.Context, r replay.Result, human engine.Player) ([]play.Opponent, error) {
	if !isRecorded(r) {
		return play.Ladder(), nil
	}
	name := r.Bots[human.Opponent()-1]
	bot, isBundled := play.Bundled(name[strings.LastIndex(name, "+")+1:]) // It may have taken over, as in "rage+max2".
	if !isBundled {
		return nil, app.UsageError(c, "player %d was %q, which is not a bundled bot, so name your opponent after the replay", human.Opponent(), name)
	}
	return []play.Opponent{bot}, nil
}
