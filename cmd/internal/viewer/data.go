package viewer

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// gameData is the GameData of web/game/game.js, which describes its fields. It
// holds only those for which the game must be played.
type gameData struct {
	game      Game
	frames    []list
	totals    list
	forecasts *forecastLog
}

// newGameData plays a game, unless it is too large for a page.
func newGameData(g Game) (*gameData, error) {
	size := measure(g)
	if err := size.check(); err != nil {
		return nil, err
	}
	d := &gameData{game: g, forecasts: newForecastLog(len(g.Start.Planets))}
	var planets list
	for s := range g.States {
		d.forecasts.add(len(d.frames), s)
		if d.forecasts.size > maxForecastSize {
			return nil, tooLarge(fmt.Sprintf("%d MiB of forecasts", maxForecastSize>>20))
		}
		planets = planets[:0]
		for _, p := range s.Planets {
			planets.add(int(p.Owner), p.Ships)
		}
		d.frames = append(d.frames, bytes.Clone(planets))
		d.totals.add(s.Ships(engine.Player1), s.Ships(engine.Player2), s.Production(engine.Player1), s.Production(engine.Player2))
	}
	return d, nil
}

// write writes the data as JSON, a piece at a time.
func (d *gameData) write(w io.Writer) error {
	g := d.game
	out := &objectWriter{w: bufio.NewWriter(w)}
	out.field("map", g.Map)
	out.field("bots", g.Bots)
	out.field("headline", g.Headline)
	out.field("faults", append([]replay.Fault{}, g.Faults...))
	out.field("withheld", g.Withheld)
	if g.Analysis != nil {
		out.field("analysis", g.Analysis)
	}
	out.field("sites", sites(g.Start.Board))
	out.arrays("distances", distances(g.Start.Board))
	out.arrays("frames", d.frames)
	out.array("totals", func() { out.items(d.totals) })
	out.array("fleets", func() { writeFleets(out, g) })
	out.arrays("forecasts", d.forecasts.rows)
	out.array("think", func() { out.items(thinkingTimes(g.Turns)) })
	out.array("output", func() { writeOutput(out, g.Turns) })
	return out.close()
}

func sites(b *engine.Board) [][3]float64 {
	rows := make([][3]float64, b.Len())
	for i := range rows {
		site := b.Site(i)
		rows[i] = [3]float64{site.X, site.Y, float64(site.Growth)}
	}
	return rows
}

func distances(b *engine.Board) []list {
	rows := make([]list, b.Len())
	for i := range rows {
		for j := range i {
			rows[i].add(b.Distance(i, j))
		}
	}
	return rows
}

func writeFleets(out *objectWriter, g Game) {
	var fleets list
	for _, f := range g.Start.Fleets {
		// It was launched before the game, however young it claims to be.
		fleets.add(int(f.Owner), f.Ships, f.Source, f.Destination, min(-1, f.Remaining-f.Trip), f.Remaining)
	}
	out.items(fleets)
	for frame := range g.Turns {
		fleets = fleets[:0]
		for seat, orders := range g.Turns[frame].Orders {
			for _, o := range orders {
				fleets.add(seat+1, o.Ships, o.Source, o.Destination, frame, frame+g.Start.Board.Distance(o.Source, o.Destination))
			}
		}
		out.items(fleets)
	}
}

func thinkingTimes(turns []replay.Turn) list {
	var times list
	for _, t := range turns {
		times.add(int(t.Think[0].Microseconds()), int(t.Think[1].Microseconds()))
	}
	return times
}
