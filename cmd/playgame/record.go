package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// saveAndShow does with a game what the flags ask. The file is nil without --replay.
func saveAndShow(c *cli.Context, r *replay.Replay, file *output.Target) (err error) {
	path := c.String("replay")
	if file != nil {
		err = file.Stream(func(w io.Writer) error {
			buffered := bufio.NewWriterSize(w, 32<<10)
			return cmp.Or(viewer.WriteReplay(buffered, r, path), buffered.Flush())
		})
	}
	switch {
	case err != nil || !c.Bool("view"):
	case viewer.IsPage(path):
		err = viewer.Open(c.App.ErrWriter, c.App.ErrWriter, path)
	default:
		err = viewer.Show(c.App.ErrWriter, c.App.ErrWriter, viewer.Of(r))
	}
	if errors.Is(err, viewer.ErrTooLarge) && (file == nil || viewer.IsPage(path)) {
		err = errors.Join(err, saveInstead(c.App.ErrWriter, r))
	}
	return err
}

// saveInstead keeps a game whose page could not be made.
func saveInstead(messages io.Writer, r *replay.Replay) error {
	file, err := os.CreateTemp("", "planetwars-*.json.gz")
	if err != nil {
		return err
	}
	if err := errors.Join(viewer.WriteReplay(file, r, file.Name()), file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(messages, "%sThe replay is in %s\n", say.Outcome(r.Result), file.Name())
	return err
}

// sketch plays a game, and keeps only what explains its result: the thinking times, the
// notes, and the orders of the turns that a diagnosis may repeat.
func sketch(ctx context.Context, game referee.Game) (_ *replay.Replay, err error) {
	r := &replay.Replay{Start: game.Map.Start, Rules: game.Rules.From(game.Map.Start), Seed: game.Seed}
	onTurn := game.OnTurn
	game.OnTurn = func(turn *replay.Turn, after *engine.State) error {
		kept := replay.Turn{Think: turn.Think, Notes: turn.Notes}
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
