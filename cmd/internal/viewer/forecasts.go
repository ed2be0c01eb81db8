package viewer

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A forecastLog records each planet's forecast whenever it changes.
type forecastLog struct {
	rows   []list  // for each planet: the frame, then the events, of each forecast
	latest []table // for each planet: the events of its last row
	size   int     // of all rows, in bytes

	// Reused from frame to frame:
	future forecast.Forecast
	sorted engine.State
	row    table
}

func newForecastLog(planets int) *forecastLog {
	return &forecastLog{rows: make([]list, planets), latest: make([]table, planets)}
}

func (l *forecastLog) add(frame int, s *engine.State) {
	l.future.Reset(l.inLandingOrder(s))
	for planet, latest := range l.latest {
		l.row = appendEvents(append(l.row[:0], frame), &l.future, planet, frame)
		events := l.row[1:]
		if len(events) == 0 || slices.Equal(stillAhead(latest, frame), events) {
			continue
		}
		l.latest[planet] = append(latest[:0], events...)
		before := len(l.rows[planet])
		l.rows[planet].addRow(l.row)
		l.size += len(l.rows[planet]) - before
	}
}

// inLandingOrder sorts the fleets of a crowded state, in a copy. A forecast
// inserts them one by one, which in the worst order takes quadratic time.
func (l *forecastLog) inLandingOrder(s *engine.State) *engine.State {
	const fewFleetsEach = 100
	if len(s.Fleets) <= fewFleetsEach {
		return s
	}
	var incoming [engine.MaxPlanets]int
	for i := range s.Fleets {
		incoming[s.Fleets[i].Destination]++
	}
	if slices.Max(incoming[:len(s.Planets)]) <= fewFleetsEach {
		return s
	}
	l.sorted.CopyFrom(s)
	slices.SortFunc(l.sorted.Fleets, func(a, b engine.Fleet) int { return a.Remaining - b.Remaining })
	return &l.sorted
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

// stillAhead returns the events that come after a frame.
func stillAhead(events table, frame int) table {
	for len(events) > 0 && events[0] <= frame {
		events = events[3:]
	}
	return events
}
