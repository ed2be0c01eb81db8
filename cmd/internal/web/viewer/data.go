package viewer

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The GameData of pages/game/game.js, which describes its fields, is a gameHead, the distances,
// the frames and a gameTail. No slice may be nil, as the page expects an array.
type gameHead struct {
	Map        string         `json:"map"`
	Bots       [2]string      `json:"bots"`
	Headline   string         `json:"headline"`
	Faults     []replay.Fault `json:"faults"`
	Withheld   [2]bool        `json:"withheld"`
	HideResult bool           `json:"hideResult,omitzero"`
	Explainers [2]string      `json:"explainers,omitzero"`
	Search     string         `json:"search,omitzero"`
	Analysis   any            `json:"analysis,omitzero"`
	Sites      [][3]float64   `json:"sites"`
}

type gameTail struct {
	End    *end         `json:"end,omitzero"`
	Fleets []int        `json:"fleets"`
	Orders orderColumns `json:"orders"`
	Think  []int64      `json:"think"`
	Output []output     `json:"output"`
	Notes  []notebook   `json:"notes,omitzero"`
}

// An end lets a page check the game that it has played from the orders.
type end struct {
	Frame int    `json:"frame"`
	Ships [2]int `json:"ships"`
	Limit int    `json:"limit"`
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
	head, headErr := json.Marshal(gameHead{
		Map:        g.Map,
		Bots:       g.Bots,
		Headline:   g.Headline,
		Faults:     append([]replay.Fault{}, g.Faults...),
		Withheld:   g.Withheld,
		HideResult: g.HideResult,
		Explainers: g.explainers(),
		Search:     g.SearchAddress,
		Analysis:   g.Analysis,
		Sites:      sites(g.Start.Board),
	})
	tail, tailErr := json.Marshal(gameTail{
		End:    g.end(),
		Fleets: startingFleets(g.Start),
		Orders: ordersInColumns(g.Turns),
		Think:  thinkingTimes(g.Turns),
		Output: outputs(g.Turns),
		Notes:  notebooks(g.Turns, len(g.Start.Planets)),
	})
	if err := cmp.Or(headErr, tailErr); err != nil {
		return err
	}
	out := bufio.NewWriter(w) // It keeps the first error.
	fmt.Fprintf(out, `%s,"distances":`, head[:len(head)-1])
	writeRows(out, distances(g.Start.Board))
	fmt.Fprint(out, `,"frames":`)
	writeRows(out, g.frames)
	fmt.Fprintf(out, ",%s\n", tail[1:])
	return out.Flush()
}

// MarshalJSON returns what [Game.WriteData] writes, for a page that holds more than the game.
func (g Game) MarshalJSON() ([]byte, error) {
	var data bytes.Buffer
	err := g.WriteData(&data)
	return data.Bytes(), err
}

// writeRows writes one or more rows as a JSON array, without holding their millions of numbers.
func writeRows(w *bufio.Writer, rows iter.Seq[[]int]) {
	text := []byte("[")
	for row := range rows {
		text = append(text, '[')
		for i, n := range row {
			if i > 0 {
				text = append(text, ',')
			}
			text = strconv.AppendInt(text, int64(n), 10)
		}
		_, _ = w.Write(append(text, ']'))
		text = append(text[:0], ',')
	}
	_ = w.WriteByte(']')
}

func (g Game) end() *end {
	if g.states != nil {
		return nil
	}
	return &end{g.Replay.Result.Turns, g.Replay.Result.Ships, g.Replay.Rules.Turns}
}

func sites(b *engine.Board) [][3]float64 {
	rows := make([][3]float64, b.Len())
	for i := range rows {
		site := b.Site(i)
		rows[i] = [3]float64{site.X, site.Y, float64(site.Growth)}
	}
	return rows
}

// distances yields each planet's distances to those before it. It reuses the row.
func distances(b *engine.Board) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		row := make([]int, b.Len())
		for i := range row {
			for j := range i {
				row[j] = b.Distance(i, j)
			}
			if !yield(row[:i]) {
				return
			}
		}
	}
}

// frames yields the frames that do not follow from the orders. It reuses the frame.
func (g Game) frames(yield func([]int) bool) {
	states := g.states
	if states == nil {
		states = slices.Values([]*engine.State{g.Start})
	}
	var frame []int
	for s := range states {
		frame = frame[:0]
		for _, p := range s.Planets {
			frame = append(frame, int(p.Owner), p.Ships)
		}
		if !yield(frame) {
			return
		}
	}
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
