package analysis

import (
	"fmt"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A comparison sets the move that [engine.Me] played beside a better one.
type comparison struct {
	state          *engine.State
	turnsLeft      int
	played, better move
	shifts         []engine.Order // They are never none.
}

// A move is a trial, with the future as its orders leave it.
type move struct {
	*trial
	future *forecast.Forecast
}

func newMove(s *engine.State, t *trial) move {
	m := move{t, forecast.New(s)}
	for _, o := range t.orders {
		m.future.Launch(o)
	}
	return m
}

// explain returns the mistake in a move, but for its player and cost. The reason is two sentences.
// The first is read off the difference between the moves, and the second off what followed each.
func explain(s *engine.State, turnsLeft int, played, better *trial) Mistake {
	s = s.Clone()
	s.Fleets = slices.DeleteFunc(s.Fleets, func(f engine.Fleet) bool { return f.Remaining > turnsLeft }) // These never land.
	c := comparison{s, turnsLeft, newMove(s, played), newMove(s, better), shifts(played.orders, better.orders)}
	e := c.plainestEvidence()
	order := e.shift
	if order.Ships = shipsOn(order, better.orders); e.shift.Ships < 0 {
		order.Ships = shipsOn(order, played.orders)
	}
	return Mistake{
		Turn: s.Turn + 1, Kind: e.kind, Why: c.describeFault(e.shift) + " " + e.words,
		Played: played.orders, Better: better.orders, Crux: &Crux{triple(order), e.planet, s.Planets},
	}
}

// describeFault says what the played move did with a shift's ships, and what the better one does.
func (c comparison) describeFault(shift engine.Order) string {
	wrong, right := shift, shift
	for _, other := range slices.Backward(ordersFrom(shift.Source, c.shifts)) {
		switch {
		case shift.Ships > 0 && other.Ships < 0:
			wrong = other
		case shift.Ships < 0 && other.Ships > 0:
			right = other
		}
	}
	if wrong.Ships > 0 && shipsOn(right, c.played.orders) == 0 {
		return fmt.Sprintf("Left %s idle on planet %d, instead of sending %s to %s.",
			text.Count(right.Ships, "ship"), right.Source, them(right.Ships), c.describePlanet(right.Destination))
	}
	sent := shipsOn(wrong, c.played.orders)
	instead := "keeping " + them(sent) + " at home"
	switch {
	case wrong.Ships > 0:
		instead = text.Number(sent + right.Ships)
	case right.Ships > 0:
		instead = text.Number(shipsOn(right, c.better.orders)) + " to " + c.describePlanet(right.Destination)
	case -wrong.Ships < sent:
		instead = "keeping " + text.Number(-wrong.Ships) + " of them at home"
	}
	return fmt.Sprintf("Sent %s from planet %d to %s, instead of %s.", text.Count(sent, "ship"), wrong.Source, c.describePlanet(wrong.Destination), instead)
}

func them(ships int) string {
	if ships == 1 {
		return "it"
	}
	return "them"
}

// describePlanet returns words such as "neutral planet 7".
func (c comparison) describePlanet(planet int) string {
	whose := [...]string{engine.Neutral: "neutral", engine.Me: "its own", engine.Enemy: "the enemy's"}
	return fmt.Sprintf("%s planet %d", whose[c.state.Planets[planet].Owner], planet)
}
