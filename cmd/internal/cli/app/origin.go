package app

import (
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// A TurnLimit is one that the user may have asked for. It must be applied to each map that
// may come from the middle of a game, since the referee takes such a map's own limit.
type TurnLimit struct {
	Turns int // 0 if none was asked for
	notes io.Writer
	noted sync.Once
}

// NewTurnLimit returns a limit of so many turns, or none for 0, that writes its note to notes.
func NewTurnLimit(turns int, notes io.Writer) *TurnLimit {
	return &TurnLimit{Turns: turns, notes: notes}
}

// ReadTurns returns the flag --turns. A bad value is left for [FlagReader.Rules] to report.
func ReadTurns(c *cli.Context) *TurnLimit {
	flags := FlagReader{Context: c}
	return NewTurnLimit(flags.Count("turns", 0), c.App.ErrWriter)
}

// Apply returns the map with this limit in its [engine.Origin], if it has one. A limit
// that has already passed is counted from the map's turn instead, with one note.
func (l *TurnLimit) Apply(m engine.Map) engine.Map {
	origin := m.Start.Origin
	if origin.IsZero() || l.Turns == 0 {
		return m
	}
	limit := l.Turns
	if limit < origin.Turn {
		limit = min(origin.Turn-1+l.Turns, engine.MaxTurns)
		l.noted.Do(func() {
			fmt.Fprintf(l.notes, "note: %s starts on turn %d, past the limit of %d, so it is played for %s\n",
				text.Line(m.Name), origin.Turn, l.Turns, text.Count(l.Turns, "more turn"))
		})
	}
	m.Start = m.Start.Clone()
	m.Start.Origin.Limit = limit
	return m
}

// SelectMaps is [maps.Select], with --turns applied to each map as a [TurnLimit].
func SelectMaps(c *cli.Context, specs []string, seed uint64) (iter.Seq[engine.Map], error) {
	selected, err := maps.Select(specs, seed)
	if err != nil {
		return nil, err
	}
	turns := ReadTurns(c)
	return func(yield func(engine.Map) bool) {
		for m := range selected {
			if !yield(turns.Apply(m)) {
				return
			}
		}
	}, nil
}

// DescribeOrigin returns a sentence that places a game within the one that its map was
// taken from, or "" for an ordinary map.
func DescribeOrigin(start *engine.State) string {
	if start.Origin.IsZero() {
		return ""
	}
	return fmt.Sprintf("The map is %s, which left %s to play.", start.Origin, text.Count(start.Origin.TurnsLeft(), "turn"))
}
