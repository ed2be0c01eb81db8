// Package forecast says what will happen to a state if nobody gives another
// order.
//
// Fleets cannot turn back, so each planet's future is exact and independent of
// the others. A forecast jumps from one landing to the next instead of playing
// every turn, and prices an order by redoing only the planets that it touches.
package forecast

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A Forecast is the future of one state. Turns are counted from that state:
// turn 0 is now. The zero value is ready for [Forecast.Reset].
//
// A Forecast does not allocate once its buffers have grown to fit, and is not
// safe for concurrent use.
type Forecast struct {
	board     *engine.Board
	horizon   int
	timelines []timeline
	lead      int  // It is the sum of the timelines' leads.
	hasLeads  bool // They are worked out only once a value is wanted.

	scratch timeline // ValueAfter works in it.
}

// New returns the forecast of s.
func New(s *engine.State) *Forecast {
	f := new(Forecast)
	f.Reset(s)
	return f
}

// Reset makes f the forecast of s. Later changes to s do not affect it.
func (f *Forecast) Reset(s *engine.State) {
	if f.board != s.Board {
		f.setBoard(s.Board)
	}
	timelines := f.timelines[:len(s.Planets)]
	for i, p := range s.Planets {
		t := &timelines[i]
		t.now, t.landings, t.soon = p, t.landings[:0], 0
	}
	f.schedule(s.Fleets)
	f.hasLeads = false
}

// schedule adds fleets to empty timelines. It first marks the turns on which any land, which tells
// each its place without a search.
func (f *Forecast) schedule(fleets []engine.Fleet) {
	timelines, latest := f.timelines, 0
	for i := range fleets {
		fleet := &fleets[i]
		timelines[fleet.Destination].soon |= 1 << (fleet.Remaining & (soonTurns - 1))
		latest = max(latest, fleet.Remaining)
	}
	if latest >= soonTurns {
		for _, fleet := range fleets {
			timelines[fleet.Destination].add(fleet.Remaining, fleet.Owner, fleet.Ships)
		}
		return
	}
	for i := range timelines {
		t := &timelines[i]
		turns := bits.OnesCount64(t.soon)
		t.landings = slices.Grow(t.landings, turns)[:turns]
		clear(t.landings)
	}
	for i := range fleets {
		fleet := &fleets[i]
		t := &timelines[fleet.Destination]
		l := &t.landings[bits.OnesCount64(t.soon&(1<<(fleet.Remaining&(soonTurns-1))-1))]
		l.turn = fleet.Remaining
		l.ships1 += fleet.Ships * int(fleet.Owner&1)
		l.ships2 += fleet.Ships * int(fleet.Owner>>1)
	}
}

// CopyFrom makes f an independent copy of src, reusing the memory of f.
func (f *Forecast) CopyFrom(src *Forecast) {
	if f.board != src.board {
		f.setBoard(src.board)
	}
	for i := range f.timelines {
		f.timelines[i].copyFrom(&src.timelines[i])
	}
	f.lead, f.hasLeads = src.lead, src.hasLeads
}

func (f *Forecast) setBoard(b *engine.Board) {
	f.board, f.horizon = b, b.LongestTrip()
	f.timelines = slices.Grow(f.timelines[:0], b.Len())[:b.Len()]
	for i := range f.timelines {
		f.timelines[i].growth = b.Growth(i)
	}
}

// At returns a planet as it will be after the given number of turns.
func (f *Forecast) At(planet, turn int) engine.Planet {
	return f.timelines[planet].at(turn)
}

// Settled returns a planet as it will be when the last fleet bound for it has
// landed, and the turn of that landing, which is 0 if no fleet is on its way.
func (f *Forecast) Settled(planet int) (p engine.Planet, turn int) {
	t := &f.timelines[planet]
	if n := len(t.landings); n > 0 {
		turn = t.landings[n-1].turn
	}
	return t.at(turn), turn
}

// Landings yields each turn on which fleets land on a planet, and the planet
// after that battle.
func (f *Forecast) Landings(planet int) iter.Seq2[int, engine.Planet] {
	return func(yield func(int, engine.Planet) bool) {
		t := &f.timelines[planet]
		p, turn := t.now, 0
		for _, l := range t.landings {
			if p, turn = t.grown(p, l.turn-turn).Battle(l.ships1, l.ships2), l.turn; !yield(turn, p) {
				return
			}
		}
	}
}

// Incoming returns the ships that a player has in flight to a planet.
func (f *Forecast) Incoming(player engine.Player, planet int) int {
	total := 0
	for _, l := range f.timelines[planet].landings {
		total += l.shipsOf(player)
	}
	return total
}

// Spare returns the ships that can leave a planet now without losing it to
// the fleets in flight. If it falls whatever stays, that is all of them. A
// neutral planet spares none.
func (f *Forecast) Spare(planet int) int {
	now := f.timelines[planet].now
	if now.Owner == engine.Neutral {
		return 0
	}
	spare := now.Ships
	for _, p := range f.Landings(planet) {
		if p.Owner != now.Owner {
			return now.Ships
		}
		spare = min(spare, p.Ships)
	}
	return spare
}

// Launch adds a legal order, given now by the owner of its source, so that
// later answers take its fleet into account.
func (f *Forecast) Launch(o engine.Order) {
	if o.Idle() {
		return
	}
	source, destination := &f.timelines[o.Source], &f.timelines[o.Destination]
	source.now.Ships -= o.Ships
	destination.add(f.board.Distance(o.Source, o.Destination), source.now.Owner, o.Ships)
	if !f.hasLeads {
		return
	}
	for _, t := range [...]*timeline{source, destination} {
		lead := t.leadAt(f.horizon)
		f.lead += lead - t.lead
		t.lead = lead
	}
}
