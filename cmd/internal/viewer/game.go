package viewer

import (
	"encoding/json"
	"io"
	"iter"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Game is what a page shows of one game.
type Game struct {
	Map      string
	Bots     [2]string
	Headline string
	States   iter.Seq[*engine.State] // the start, then one after each completed turn
	Turns    []replay.Turn
	Faults   []replay.Fault
	Replay   *replay.Replay // if not nil, the page carries it for other commands to read
}

// FromReplay returns the game in a replay.
func FromReplay(r *replay.Replay, headline string) Game {
	return Game{r.Result.Map, r.Result.Bots, headline, r.States(), r.Turns, r.Result.Faults, r}
}

// WriteGame writes a game's page.
func WriteGame(w io.Writer, g Game) error {
	return writePage(w, "game", func(w io.Writer) error {
		if err := writePacked(w, dataTag("data"), dataEnd, g.writeData); err != nil || g.Replay == nil {
			return err
		}
		return writePacked(w, dataTag("replay"), dataEnd, g.Replay.Write)
	})
}

// gameData is the GameData of web/game/game.js, which describes its fields.
type gameData struct {
	Map       string         `json:"map"`
	Bots      [2]string      `json:"bots"`
	Headline  string         `json:"headline"`
	Faults    []replay.Fault `json:"faults"`
	Sites     [][3]float64   `json:"sites"`
	Distances []table        `json:"distances"`
	Frames    []table        `json:"frames"`
	Totals    table          `json:"totals"`
	Fleets    table          `json:"fleets"`
	Forecasts [][]table      `json:"forecasts"`
	Think     table          `json:"think"`
	Output    []output       `json:"output"`
}

// A table is rows of numbers, laid end to end.
type table = []int

type output struct {
	Frame  int       `json:"frame"`
	Stderr [2]string `json:"stderr"`
	Stdout [2]string `json:"stdout"`
}

func (g Game) writeData(w io.Writer) error {
	d := gameData{
		Map: g.Map, Bots: g.Bots, Headline: g.Headline,
		Faults: append([]replay.Fault{}, g.Faults...), Fleets: table{}, Think: table{}, Output: []output{},
	}
	var future forecast.Forecast
	var events table
	for s := range g.States {
		frame := len(d.Frames)
		if frame == 0 {
			d.addStart(s)
		}
		d.addFrame(s)
		future.Reset(s)
		for planet, known := range d.Forecasts {
			events = appendEvents(events[:0], &future, planet, frame)
			if len(events) > 0 && (len(known) == 0 || !slices.Equal(stillAhead(known[len(known)-1], frame), events)) {
				d.Forecasts[planet] = append(known, append(table{frame}, events...))
			}
		}
		if frame < len(g.Turns) {
			d.addTurn(s.Board, frame, &g.Turns[frame])
		}
	}
	return json.NewEncoder(w).Encode(d)
}

func (d *gameData) addStart(s *engine.State) {
	for i := range s.Planets {
		site, row := s.Board.Site(i), make(table, i)
		for j := range row {
			row[j] = s.Board.Distance(i, j)
		}
		d.Sites = append(d.Sites, [3]float64{site.X, site.Y, float64(site.Growth)})
		d.Distances, d.Forecasts = append(d.Distances, row), append(d.Forecasts, []table{})
	}
	for _, f := range s.Fleets {
		// It was launched before the game, however young it claims to be.
		d.Fleets = append(d.Fleets, int(f.Owner), f.Ships, f.Source, f.Destination, min(-1, f.Remaining-f.Trip), f.Remaining)
	}
}

func (d *gameData) addFrame(s *engine.State) {
	planets := make(table, 0, 2*len(s.Planets))
	for _, p := range s.Planets {
		planets = append(planets, int(p.Owner), p.Ships)
	}
	d.Frames = append(d.Frames, planets)
	d.Totals = append(d.Totals, s.Ships(engine.Player1), s.Ships(engine.Player2), s.Production(engine.Player1), s.Production(engine.Player2))
}

func (d *gameData) addTurn(b *engine.Board, frame int, t *replay.Turn) {
	for seat, orders := range t.Orders {
		for _, o := range orders {
			d.Fleets = append(d.Fleets, seat+1, o.Ships, o.Source, o.Destination, frame, frame+b.Distance(o.Source, o.Destination))
		}
		d.Think = append(d.Think, int(t.Think[seat].Microseconds()))
	}
	if t.Stderr != [2]string{} || t.Stdout != [2]string{} {
		d.Output = append(d.Output, output{frame, t.Stderr, t.Stdout})
	}
}

// appendEvents appends the frame, owner and ships of each coming change of a
// planet's owner, and of its last landing.
func appendEvents(events table, f *forecast.Forecast, planet, frame int) table {
	_, last := f.Settled(planet)
	owner := f.At(planet, 0).Owner
	for turn, p := range f.Landings(planet) {
		if p.Owner != owner || turn == last {
			events, owner = append(events, frame+turn, int(p.Owner), p.Ships), p.Owner
		}
	}
	return events
}

// stillAhead returns the events of a stored forecast that come after a frame.
func stillAhead(stored table, frame int) table {
	events := stored[1:]
	for len(events) > 0 && events[0] <= frame {
		events = events[3:]
	}
	return events
}
