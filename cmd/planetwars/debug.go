package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/debugger"
	"github.com/planetwars/planetwars/cmd/internal/entry/field"
)

// debugFailed is the exit status for a bot or a debugger that ends badly.
const debugFailed app.Status = 1

const debugDescription = `GAME is a replay, a game's page, a map or a teaching position. The bot is sent
its turns from a file, with the game's seed and no clock, and has the terminal.
A starter's folder runs under its debugger: pdb, node inspect, dlv, jdb, or gdb
or lldb. It stops at any breakpoint in its code, and on the turn that you choose.

Examples:
   planetwars debug mybot game.json --turn 30
   planetwars debug mybot game.json --turn 30 -o input.txt   (for an IDE)`

func debugCommand() *cli.Command {
	return &cli.Command{
		Name:        "debug",
		Usage:       "run a bot on a recorded game, in a debugger",
		ArgsUsage:   "BOT GAME",
		Description: debugDescription,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "turn", DefaultText: "none, or the one turn of a map", Usage: "stop on turn `T` of a replay"},
			&cli.StringFlag{Name: "player", DefaultText: "1, or in a replay the seat with the bot's name", Usage: "put the bot in seat `N`, 1 or 2"},
			outputFlag("only write the bot's input to `FILE`, and print the variables for an IDE to start it with"),
			app.NoSandboxFlag(),
		},
		Action: runDebug,
	}
}

func runDebug(c *cli.Context) error {
	if c.NArg() != 2 {
		return app.UsageError(c, "name a bot, in quotes if it is several words, and then a replay or a map")
	}
	q, _, err := readQuestion(c, c.Args().Get(1))
	if err != nil {
		return err
	}
	f, err := field.InPlace(c.Context, field.Options{Options: app.Confinement(c)}, c.Args().First())
	if err != nil {
		return err
	}
	defer f.Close()
	session := debugger.Session{Bot: f.Entrants[0], Game: q.Game}
	if session.Player, err = askedPlayer(c, q.Game, session.Bot.Name); err != nil {
		return err
	}
	if c.IsSet("turn") || len(q.Game.Turns) == 0 {
		session.Turn = q.Turn
	}
	if c.IsSet("out") {
		return prepareForIDE(c, session)
	}

	// Ctrl-C is for the debugger. Ignoring it would have the debugger ignore it too.
	signal.Reset(os.Interrupt)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	err = session.Run(c.Context, c.App.ErrWriter)
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		fmt.Fprintln(c.App.ErrWriter, "It ended with", exit)
		return debugFailed
	}
	return err
}

func prepareForIDE(c *cli.Context, session debugger.Session) error {
	file, err := output.Check(c.String("out"), output.Input, c.Args().Get(1))
	if err != nil {
		return err
	}
	bot, err := session.Command(c.String("out"))
	if err != nil {
		return err
	}
	if err := file.Write(session.WriteInput); err != nil {
		return err
	}
	_, err = fmt.Fprintln(c.App.Writer, strings.Join(bot.Env, "\n"))
	return err
}
