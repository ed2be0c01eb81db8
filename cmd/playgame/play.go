package main

import (
	"errors"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A request is the game that the arguments ask for, in either form.
type request struct {
	mapName string
	bots    []string
	rules   replay.Rules // before the flags
	log     string
}

func play(c *cli.Context) error {
	switch args := c.Args().Slice(); len(args) {
	case 3:
		return playPlain(c, request{args[0], args[1:], replay.DefaultRules(), c.String("log")})
	case 6:
		return playAsJar(c, args)
	default:
		return app.UsageError(c, "got %s; give a map and two bots, quoting any bot that is several words", text.Count(len(args), "argument"))
	}
}

func playPlain(c *cli.Context, r request) error {
	result, err := r.play(c, func(*referee.Game) {})
	if err != nil {
		return err
	}
	if c.Bool("json") {
		return app.WriteJSON(c.App.Writer, result)
	}
	_, err = io.WriteString(c.App.Writer, app.DescribeResult(result))
	return err
}

// play sets the game up, lets the caller adjust it, plays it and writes its files.
func (r request) play(c *cli.Context, adjust func(*referee.Game)) (result replay.Result, err error) {
	game, inputs, err := r.setUp(c)
	if err != nil {
		return result, err
	}
	if r.log != "" {
		log, openErr := app.OpenOutput(r.log, inputs...)
		if openErr != nil {
			return result, openErr
		}
		defer func() { err = errors.Join(err, log.Close()) }()
		game.Log, inputs = log, append(inputs, r.log)
	}
	adjust(&game)
	if !c.IsSet("replay") && !c.Bool("view") {
		return referee.Play(c.Context, game)
	}
	return record(c, game, inputs)
}

// setUp also returns the paths of the game's inputs.
func (r request) setUp(c *cli.Context) (game referee.Game, inputs []string, err error) {
	flags := app.FlagReader{Context: c}
	if game.Rules, game.Seed = flags.Rules(r.rules), flags.Seed(); flags.Err != nil {
		return game, nil, flags.Err
	}
	if game.Map, err = app.LoadMap(r.mapName); err != nil {
		return game, nil, err
	}
	bots, err := app.ReadyBots(c, r.bots)
	if err != nil {
		return game, nil, err
	}
	game.Players = [2]referee.Player{bots[0].Player(false), bots[1].Player(false)}
	return game, []string{r.mapName, bots[0].Path(), bots[1].Path()}, nil
}
