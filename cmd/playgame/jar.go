package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/cli/app"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/playback"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// playAsJar plays MAP TURN_MS TURNS LOG BOT1 BOT2 with PlayGame.jar's output.
func playAsJar(c *cli.Context, args []string) error {
	r := request{mapName: args[0], bots: args[4:], log: args[3], givesTurns: true}
	var err error
	if r.rules.TurnTime, err = app.ParseTime(args[1]); err != nil {
		return app.UsageError(c, "with six arguments the second is TURN_MS, and %q is not a number of milliseconds", args[1])
	}
	if r.rules.Turns, err = app.ParseCount(args[2]); err != nil {
		return app.UsageError(c, "TURNS %q %v", args[2], err)
	}
	if c.IsSet("json") || c.IsSet("log") {
		return errors.New("--json and --log do not go with six arguments, whose output is PlayGame.jar's")
	}

	out := &jarOutput{frames: bufio.NewWriterSize(c.App.Writer, 32<<10), progress: output.NewBatcher(c.App.ErrWriter)}
	defer out.progress.Flush()
	s, err := r.setUp(c)
	if err != nil {
		return err
	}
	defer s.field.Close()
	played, err := s.play(c, out.attach)
	if err != nil {
		return err
	}
	// A script may count a bot's starts, so none is started again for a hint.
	explain := func(f replay.Fault) string { return s.explain(c, played, f, 0) }
	return errors.Join(out.finish(played.Result, explain), s.field.Close())
}

type jarOutput struct {
	frames   *bufio.Writer   // It is stdout.
	progress *output.Batcher // It is stderr, which scripts follow as the game goes on.
	relays   [2]relay        // They write to progress.
	turn     int
	buf      []byte
}

func (o *jarOutput) attach(g *referee.Game) {
	g.OnTurn = o.onTurn
	for seat := range o.relays {
		o.relays[seat] = relay{to: o.progress, player: engine.Player(seat + 1)}
		g.Stderr[seat] = &o.relays[seat]
	}
	// A failure of either writer is met again by its next write.
	_, _ = o.frames.Write(playback.AppendHeader(nil, g.Map.Start))
	if g.Log != nil {
		_, _ = io.WriteString(g.Log, "initializing\n")
	}
}

func (o *jarOutput) onTurn(_ *replay.Turn, after *engine.State) error {
	o.turn++
	if after.Turn < o.turn {
		return nil // A forfeited turn has no frame, and finish announces it.
	}
	if _, err := fmt.Fprintf(o.progress, "Turn %d\n", o.turn); err != nil {
		return err
	}
	o.buf = playback.AppendFrame(o.buf[:0], after)
	_, err := o.frames.Write(o.buf)
	return err
}

// finish ends the playback before the verdict, so that the verdict is a line
// of its own, and the last, even if the two streams are merged.
func (o *jarOutput) finish(r replay.Result, explain func(replay.Fault) string) error {
	if err := errors.Join(o.progress.Flush(), o.frames.WriteByte('\n'), o.frames.Flush()); err != nil {
		return err
	}
	if len(r.Faults) > 0 {
		if err := o.announceForfeits(r.Faults, explain); err != nil {
			return err
		}
	}
	verdict := fmt.Sprintf("Player %d Wins!", r.Winner)
	if r.Winner == engine.Neutral {
		verdict = "Draw!"
	}
	_, err := fmt.Fprintln(o.progress, verdict)
	return cmp.Or(err, o.progress.Flush())
}

// announceForfeits ends with the turn's number, which scripts read from the line
// before the verdict.
func (o *jarOutput) announceForfeits(faults []replay.Fault, explain func(replay.Fault) string) error {
	if err := errors.Join(o.relays[0].flush(), o.relays[1].flush()); err != nil {
		return err
	}
	var b strings.Builder
	for _, f := range faults {
		switch f.Kind {
		case replay.Timeout:
			fmt.Fprintf(&b, "WARNING: player %d timed out.\n", f.Player)
		case replay.Crash, replay.MemoryLimit:
			fmt.Fprintf(&b, "WARNING: player %d crashed.\n", f.Player)
		case replay.IllegalOrder, replay.BadOutput: // The jar has no warning for these.
		}
	}
	for _, f := range faults {
		b.WriteString(text.Indent(defuse(explain(f)), "  "))
	}
	fmt.Fprintf(&b, "Turn %d\n", o.turn)
	_, err := io.WriteString(o.progress, b.String())
	return err
}

// defuse alters, in a bot's own words, the phrases that scripts search for, so
// that no bot can announce a result.
func defuse(s string) string {
	return strings.NewReplacer("Wins!", "Wins_!", "Draw!", "Draw_!", " timed out", " timed_out", " crashed", "_crashed").Replace(s)
}
