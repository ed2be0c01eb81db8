package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/tournament/replay"
)

// gameAndTurn returns the source's game, with the rules and seed that the flags give it, and the
// turn of --turn, or else the usual one. For a map, that is turn 1 of a game with no turns.
func (source positionSource) gameAndTurn(c *cli.Context, usualTurn func(*replay.Replay) int) (game *replay.Replay, turn int, err error) {
	flags := app.FlagReader{Context: c}
	switch game = source.game; {
	case game == nil && c.IsSet("turn"):
		return nil, 0, fmt.Errorf("--turn needs a replay, and %s is a map", source.name)
	case game == nil:
		start := app.ReadTurns(c).Apply(source.arena).Start
		game = &replay.Replay{Start: start, Rules: flags.Rules(replay.DefaultRules()).From(start), Seed: flags.Seed()}
		game.Result.Map = source.arena.Name
		return game, 1, flags.Err
	case len(game.Turns) == 0:
		return nil, 0, fmt.Errorf("%s: the game was over before its first turn", source.name)
	}
	if turn, err = turnFlag(c, usualTurn(game), len(game.Turns)); err != nil {
		return nil, 0, err
	}
	game.Rules = flags.Amend(game.Rules)
	if c.IsSet("seed") {
		game.Seed = flags.Seed()
	}
	if flags.Err == nil && game.Rules.Turns < turn {
		return nil, 0, fmt.Errorf("--turns %d ends the game before turn %d; to choose a turn, use --turn", game.Rules.Turns, turn)
	}
	return game, turn, flags.Err
}

func firstTurn(*replay.Replay) int { return 1 }

func lastTurn(game *replay.Replay) int { return len(game.Turns) }
