package viewer

import (
	"encoding/json"
	"io"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// gameData is the GameData of pages/game/game.js, which describes its fields. No slice may be
// nil, as the page expects an array.
type gameData struct {
	Map       string         `json:"map"`
	Bots      [2]string      `json:"bots"`
	Headline  string         `json:"headline"`
	Faults    []replay.Fault `json:"faults"`
	Withheld  [2]bool        `json:"withheld"`
	Analysis  any            `json:"analysis,omitzero"`
	Sites     [][3]float64   `json:"sites"`
	Distances [][]int        `json:"distances"`
	Frames    [][]int        `json:"frames"`
	End       *end           `json:"end,omitzero"`
	Fleets    []int          `json:"fleets"`
	Orders    orderColumns   `json:"orders"`
	Think     []int64        `json:"think"`
	Output    []output       `json:"output"`
}

// An end lets a page check the game that it has played from the orders.
type end struct {
	Frame int    `json:"frame"`
	Ships [2]int `json:"ships"`
}

type orderColumns struct {
	Counts       []int `json:"counts"`
	Sources      []int `json:"sources"`
	Destinations []int `json:"destinations"`
	Ships        []int `json:"ships"`
}

// WriteData writes only the data of a game's page, as JSON. If the error is [ErrTooLarge], it
// has written nothing.
func (g Game) WriteData(w io.Writer) error {
	if err := measure(g).check(); err != nil {
		return err
	}
	data := gameData{
		Map:       g.Map,
		Bots:      g.Bots,
		Headline:  g.Headline,
		Faults:    append([]replay.Fault{}, g.Faults...),
		Withheld:  g.Withheld,
		Analysis:  g.Analysis,
		Sites:     sites(g.Start.Board),
		Distances: distances(g.Start.Board),
		Frames:    g.frames(),
		Fleets:    startingFleets(g.Start),
		Orders:    ordersInColumns(g.Turns),
		Think:     thinkingTimes(g.Turns),
		Output:    outputs(g.Turns),
	}
	if g.states == nil {
		data.End = &end{g.Replay.Result.Turns, g.Replay.Result.Ships}
	}
	return json.NewEncoder(w).Encode(data)
}

func sites(b *engine.Board) [][3]float64 {
	rows := make([][3]float64, b.Len())
	for i := range rows {
		site := b.Site(i)
		rows[i] = [3]float64{site.X, site.Y, float64(site.Growth)}
	}
	return rows
}

func distances(b *engine.Board) [][]int {
	rows := make([][]int, b.Len())
	for i := range rows {
		rows[i] = make([]int, i)
		for j := range i {
			rows[i][j] = b.Distance(i, j)
		}
	}
	return rows
}

// frames returns the frames that do not follow from the orders.
func (g Game) frames() (frames [][]int) {
	if g.states == nil {
		return [][]int{frame(g.Start)}
	}
	for s := range g.states {
		frames = append(frames, frame(s))
	}
	return frames
}

func frame(s *engine.State) []int {
	planets := make([]int, 0, 2*len(s.Planets))
	for _, p := range s.Planets {
		planets = append(planets, int(p.Owner), p.Ships)
	}
	return planets
}

func startingFleets(start *engine.State) []int {
	fleets := make([]int, 0, 6*len(start.Fleets))
	for _, f := range start.Fleets {
		// It was launched before the game, however young it claims to be.
		launch := min(-1, f.Remaining-f.Trip)
		fleets = append(fleets, int(f.Owner), f.Ships, f.Source, f.Destination, launch, f.Remaining)
	}
	return fleets
}

func ordersInColumns(turns []replay.Turn) orderColumns {
	total := 0
	for i := range turns {
		total += len(turns[i].Orders[0]) + len(turns[i].Orders[1])
	}
	c := orderColumns{
		Counts:       make([]int, 0, 2*len(turns)),
		Sources:      make([]int, 0, total),
		Destinations: make([]int, 0, total),
		Ships:        make([]int, 0, total),
	}
	for i := range turns {
		for _, orders := range turns[i].Orders {
			c.Counts = append(c.Counts, len(orders))
			for _, o := range orders {
				c.Sources = append(c.Sources, o.Source)
				c.Destinations = append(c.Destinations, o.Destination)
				c.Ships = append(c.Ships, o.Ships)
			}
		}
	}
	return c
}

func thinkingTimes(turns []replay.Turn) []int64 {
	times := make([]int64, 0, 2*len(turns))
	for i := range turns {
		think := turns[i].Think
		times = append(times, think[0].Microseconds(), think[1].Microseconds())
	}
	return times
}
