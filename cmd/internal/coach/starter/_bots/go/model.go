package main

import (
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A model looks ahead from a state, by the referee's own rules. Its forecast
// answers more: see the folder library/engine/forecast.
type model struct {
	state    *engine.State
	forecast *forecast.Forecast
}

// newModel returns the model of a copy of state.
func newModel(state *engine.State) *model {
	return &model{state: state.Clone(), forecast: forecast.New(state)}
}

// Launch changes the model by sending a fleet, so that forecasts count it. It
// panics if the order is illegal.
func (m *model) Launch(o engine.Order) {
	source := &m.state.Planets[o.Source]
	if err := m.state.CheckOrders(source.Owner, []engine.Order{o}); err != nil {
		panic(err)
	}
	if o.Idle() {
		return
	}
	source.Ships -= o.Ships
	trip := m.state.Board.Distance(o.Source, o.Destination)
	m.state.Fleets = append(m.state.Fleets, engine.Fleet{
		Owner: source.Owner, Ships: o.Ships, Source: o.Source, Destination: o.Destination, Trip: trip, Remaining: trip,
	})
	m.forecast.Launch(o)
}

// Step returns the model a turn later, given the orders of both players.
func (m *model) Step(orders []engine.Order) *model {
	next := newModel(m.state)
	for _, o := range orders {
		next.Launch(o)
	}
	_ = next.state.Step(nil, nil) // only an order can be illegal
	next.forecast.Reset(next.state)
	return next
}

// Future returns a planet as it will be in some turns, if no more fleets are sent.
func (m *model) Future(planet, turns int) engine.Planet {
	return m.forecast.At(planet, turns)
}

// ShipsNeeded returns the fewest ships that the owner of source must send now to
// have target once every fleet has landed: 0 if it will be theirs anyway.
func (m *model) ShipsNeeded(source, target int) int {
	return m.forecast.Needed(source, target)
}
