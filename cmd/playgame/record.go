package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/app"
	"github.com/planetwars/planetwars/cmd/internal/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// record plays a game, then saves and shows it as the flags ask.
func record(c *cli.Context, game referee.Game, inputs []string) (_ *replay.Replay, err error) {
	var file *app.Output
	path := c.String("replay")
	if c.IsSet("replay") {
		if file, err = app.OpenOutput(path, inputs...); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	r, err := referee.Record(c.Context, game)
	if err != nil {
		return nil, err
	}
	if file != nil {
		err = errors.Join(app.WriteReplay(file, r, path), file.Close())
	}
	switch {
	case err != nil || !c.Bool("view"):
	case app.IsPage(path):
		err = viewer.Open(c.App.ErrWriter, c.App.ErrWriter, path)
	default:
		err = viewer.Show(c.App.ErrWriter, c.App.ErrWriter, app.ViewOf(r))
	}
	if errors.Is(err, viewer.ErrTooLarge) && (file == nil || app.IsPage(path)) {
		err = errors.Join(err, saveInstead(c.App.ErrWriter, r))
	}
	return r, err
}

// saveInstead keeps a game whose page could not be made.
func saveInstead(messages io.Writer, r *replay.Replay) error {
	file, err := os.CreateTemp("", "planetwars-*.json.gz")
	if err != nil {
		return err
	}
	if err := errors.Join(app.WriteReplay(file, r, file.Name()), file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(messages, "%sThe replay is in %s\n", app.DescribeOutcome(r.Result), file.Name())
	return err
}

// sketch plays a game, and keeps only what explains its result: the thinking times,
// and the orders of the turns that a diagnosis may repeat.
func sketch(ctx context.Context, game referee.Game) (_ *replay.Replay, err error) {
	r := &replay.Replay{Start: game.Map.Start, Rules: game.Rules.From(game.Map.Start), Seed: game.Seed}
	onTurn := game.OnTurn
	game.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		kept := replay.Turn{Think: turn.Think}
		if len(r.Turns) < diagnose.TurnsRepeated {
			kept.Orders = [2][]engine.Order{slices.Clone(turn.Orders[0]), slices.Clone(turn.Orders[1])}
		}
		r.Turns = append(r.Turns, kept)
		if onTurn == nil {
			return nil
		}
		return onTurn(turn, after)
	}
	r.Result, err = referee.Play(ctx, game)
	return r, err
}
