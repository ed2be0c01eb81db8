package app

import (
	"iter"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/cmd/internal/entry/maparg"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// ReadTurns returns the flag --turns. A bad value is left for [FlagReader.Rules] to report.
func ReadTurns(c *cli.Context) *maparg.TurnLimit {
	flags := FlagReader{Context: c}
	return maparg.NewTurnLimit(flags.Count("turns", 0), c.App.ErrWriter)
}

// SelectMaps is [maps.Select], with --turns applied to each map as a [maparg.TurnLimit].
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
