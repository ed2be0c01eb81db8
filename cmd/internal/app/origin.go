package app

import (
	"fmt"
	"iter"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// A TurnsFlag applies --turns to maps that come from the middle of a game. The referee
// ends those where that game would have ended, whatever its rules say.
type TurnsFlag struct {
	c     *cli.Context
	turns int // 0 if the flag is not set
	noted sync.Once
}

// ReadTurns returns the flag --turns. A bad value is left for [FlagReader.Rules] to report.
func ReadTurns(c *cli.Context) *TurnsFlag {
	flags := FlagReader{Context: c}
	return &TurnsFlag{c: c, turns: flags.Count("turns", 0)}
}

// Apply returns the map with the flag as the limit of its [engine.Origin], if it has one.
// A limit that has already passed is counted from the map's turn instead, with a note.
func (f *TurnsFlag) Apply(m engine.Map) engine.Map {
	origin := m.Start.Origin
	if origin.IsZero() || f.turns == 0 {
		return m
	}
	limit := f.turns
	if limit < origin.Turn {
		limit = min(origin.Turn-1+f.turns, engine.MaxTurns)
		f.noted.Do(func() {
			fmt.Fprintf(f.c.App.ErrWriter, "note: %s starts on turn %d, past --turns %d, so it is played for %s\n",
				text.Line(m.Name), origin.Turn, f.turns, text.Count(f.turns, "more turn"))
		})
	}
	m.Start = m.Start.Clone()
	m.Start.Origin.Limit = limit
	return m
}

// SelectMaps is [maps.Select], with the [TurnsFlag] applied to each map.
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
