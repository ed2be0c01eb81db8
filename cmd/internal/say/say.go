// Package say puts a game's result into words for people. It knows nothing of the command line.
package say

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Result is [Outcome], followed by any faults.
func Result(r replay.Result) string {
	parts := []string{Outcome(r)}
	for _, f := range r.Faults {
		parts = append(parts, Fault(r.Bots[f.Player-1], f))
	}
	return strings.Join(parts, "\n")
}

// Outcome says who won, why, when and with how many ships.
func Outcome(r replay.Result) string {
	var b strings.Builder
	b.WriteString(Headline(r) + "\n")
	for seat, name := range r.Bots {
		fmt.Fprintf(&b, "  player %d  %*s %-5s  %s", seat+1,
			len(text.Number(max(r.Ships[0], r.Ships[1]))), text.Number(r.Ships[seat]), shipsWord(r.Ships[seat]), text.Line(name))
		if n := r.Warnings[seat]; n > 0 {
			fmt.Fprintf(&b, " (%s: idle orders or stray lines)", text.Count(n, "warning"))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Clocks gives each bot's slowest turn, a line for each, if the game had a
// time margin or a bot that completed its turns used over half its time.
func Clocks(r *replay.Replay) string {
	var lines strings.Builder
	worthSaying := r.Rules.TimeMargin > 0
	for seat, name := range r.Result.Bots {
		t := r.Timing(seat)
		worthSaying = worthSaying || len(r.Result.Faults) == 0 && (IsNear(t.First, r.Rules.TimeFor(seat, 1)) || IsNear(t.Slowest, r.Rules.TimeFor(seat, 2)))
		fmt.Fprintf(&lines, "%s (player %d) ", text.Line(name), seat+1)
		if t.Forgiven > 0 {
			fmt.Fprintf(&lines, "was late on %s, forgiven by --time-margin; it ", text.Count(t.Forgiven, "turn"))
		}
		fmt.Fprintf(&lines, "took %s on its first turn", text.Time(t.First))
		if len(r.Turns) > 1 {
			fmt.Fprintf(&lines, ", and %s on the slowest after that", text.Time(t.Slowest))
		}
		lines.WriteByte('\n')
	}
	if !worthSaying {
		return ""
	}
	return lines.String()
}

// IsNear reports whether a turn took enough of its limit to be worth a warning.
func IsNear(billed, limit time.Duration) bool { return limit > 0 && billed > limit/2 }

// Headline says in one sentence who won, where, why and when.
func Headline(r replay.Result) string {
	return fmt.Sprintf("%s on %s %s.", verdict(r), text.Line(r.Map), ending(r))
}

func shipsWord(n int) string {
	if n == 1 {
		return "ship"
	}
	return "ships"
}

func verdict(r replay.Result) string {
	if r.Winner == engine.Neutral {
		return "Draw"
	}
	return fmt.Sprintf("%s (player %d) wins", text.Line(r.Bots[r.Winner-1]), r.Winner)
}

// ending says why and when a game ended, as in "by elimination after 57 turns".
func ending(r replay.Result) string {
	after := "after " + text.Count(r.Turns, "turn")
	switch draw := r.Winner == engine.Neutral; {
	case r.Reason == engine.Forfeit && draw:
		return fmt.Sprintf("as both bots forfeit on turn %d", r.Turns+1)
	case r.Reason == engine.Forfeit:
		return fmt.Sprintf("by forfeit on turn %d", r.Turns+1)
	case r.Reason == engine.Elimination && draw:
		return "by mutual elimination " + after
	case r.Reason == engine.Elimination:
		return "by elimination " + after
	case draw:
		return "with equal ships at the turn limit, " + after
	}
	return "with more ships at the turn limit, " + after
}

// Fault explains a forfeit, with the bot's last words.
func Fault(name string, f replay.Fault) string { return FaultLine(name, f) + LastWords(f) }

// FaultLine says when and why a bot forfeited.
func FaultLine(name string, f replay.Fault) string {
	line := fmt.Sprintf("%s (player %d) forfeits on turn %d, %s\n", text.Line(name), f.Player, f.Turn, FaultCause(f))
	if f.Times != nil {
		line += "  " + times(f.Times) + "\n"
	}
	if f.Doubtful {
		line += "  the machine may have held it up\n"
	}
	return line
}

// times says when a turn ran out, and how it had been spent.
func times(t *replay.Times) string {
	s := fmt.Sprintf("at %s, after %s", Moment(t.At), text.Time(t.Wall))
	if t.Processor != nil && t.Waiting != nil {
		s += fmt.Sprintf(", with %s on a processor and %s waiting for one", text.Time(*t.Processor), text.Time(*t.Waiting))
	}
	return s
}

// Moment gives a time to the second, in UTC.
func Moment(t time.Time) string { return t.UTC().Format(time.DateTime + " MST") }

// FaultCause gives a fault's kind and detail.
func FaultCause(f replay.Fault) string {
	return text.Line(strings.ReplaceAll(string(f.Kind), "_", " ") + ": " + f.Detail)
}

// LastWords quotes the end of a forfeiting bot's output.
func LastWords(f replay.Fault) string {
	var s string
	if f.Stderr != "" {
		s += "  the end of its stderr:\n" + text.Indent(f.Stderr, "    | ")
	}
	if f.Stdout != "" {
		s += "  its last stray lines on stdout:\n" + text.Indent(f.Stdout, "    | ")
	}
	return s
}

// WriteJSON writes a value on one line.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// Origin returns a sentence that places a game within the one that its map was
// taken from, or "" for an ordinary map.
func Origin(start *engine.State) string {
	if start.Origin.IsZero() {
		return ""
	}
	return fmt.Sprintf("The map is %s, which left %s to play.", start.Origin, text.Count(start.Origin.TurnsLeft(), "turn"))
}
