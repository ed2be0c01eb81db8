package viewer

import (
	"bufio"
	"io"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// WriteData writes only the data of a game's page: the GameData of pages/game/game.js, which
// describes its fields. If the error is [ErrTooLarge], it has written nothing.
func (g Game) WriteData(w io.Writer) error {
	if err := measure(g).check(); err != nil {
		return err
	}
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
	out.arrays("frames", g.frames())
	if g.states == nil {
		out.field("end", end{g.Replay.Result.Turns, g.Replay.Result.Ships})
	}
	out.array("fleets", func() { out.items(startingFleets(g.Start)) })
	out.key("orders")
	writeOrders(out, g.Turns)
	out.array("think", func() { out.items(thinkingTimes(g.Turns)) })
	out.array("output", func() { writeOutput(out, g.Turns) })
	out.end()
	out.writeString("\n")
	return out.flush()
}

// An end lets a page check the game that it has played from the orders.
type end struct {
	Frame int    `json:"frame"`
	Ships [2]int `json:"ships"`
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

// frames returns those that do not follow from the orders.
func (g Game) frames() (frames []list) {
	if g.states == nil {
		return []list{frame(g.Start)}
	}
	for s := range g.states {
		frames = append(frames, frame(s))
	}
	return frames
}

func frame(s *engine.State) (planets list) {
	for _, p := range s.Planets {
		planets.add(int(p.Owner), p.Ships)
	}
	return planets
}

func startingFleets(start *engine.State) (fleets list) {
	for _, f := range start.Fleets {
		// It was launched before the game, however young it claims to be.
		fleets.add(int(f.Owner), f.Ships, f.Source, f.Destination, min(-1, f.Remaining-f.Trip), f.Remaining)
	}
	return fleets
}

func writeOrders(game *objectWriter, turns []replay.Turn) {
	var counts, sources, destinations, ships list
	for i := range turns {
		for _, orders := range turns[i].Orders {
			counts.add(len(orders))
			for _, o := range orders {
				sources.add(o.Source)
				destinations.add(o.Destination)
				ships.add(o.Ships)
			}
		}
	}
	out := &objectWriter{w: game.w}
	out.array("counts", func() { out.items(counts) })
	out.array("sources", func() { out.items(sources) })
	out.array("destinations", func() { out.items(destinations) })
	out.array("ships", func() { out.items(ships) })
	out.end()
}

func thinkingTimes(turns []replay.Turn) (times list) {
	for i := range turns {
		think := turns[i].Think
		times.add(int(think[0].Microseconds()), int(think[1].Microseconds()))
	}
	return times
}
