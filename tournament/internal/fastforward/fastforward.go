// Package fastforward plays recorded orders at a cost that does not depend on
// how long fleets fly.
//
// [engine.State.Step] moves every fleet on every turn, which takes minutes in a
// long game with many fleets. Here a fleet is put aside at its launch, and handed
// back to the engine on the turn of its landing.
package fastforward

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A Game is a game in progress.
type Game struct {
	state          *engine.State    // It lacks its fleets.
	landings       map[int][]flight // They are keyed by the value of state.Turn once they have landed.
	spare          [][]flight       // These are emptied lists of landings.
	fleetsLaunched int              // It includes the fleets of the map.
	fleetsInFlight int
	shipsInFlight  [3]int // They are indexed by owner.
}

type flight struct {
	fleet  engine.Fleet
	serial int // This is its place in the order of launch.
}

// New returns a game that begins at start, which it does not change.
func New(start *engine.State) *Game {
	g := &Game{state: start.Clone(), landings: map[int][]flight{}}
	g.putFleetsAside()
	return g
}

// Step plays a turn as [engine.State.Step] does. An error ends the game's use.
func (g *Game) Step(orders1, orders2 []engine.Order) error {
	g.bringBackFleets(g.state.Turn + 1)
	if err := g.state.Step(orders1, orders2); err != nil {
		return err
	}
	g.putFleetsAside()
	return nil
}

func (g *Game) putFleetsAside() {
	for _, f := range g.state.Fleets {
		landing := g.state.Turn + f.Remaining
		due := g.landings[landing]
		if last := len(g.spare) - 1; due == nil && last >= 0 {
			due, g.spare = g.spare[last], g.spare[:last]
		}
		g.landings[landing] = append(due, flight{f, g.fleetsLaunched})
		g.fleetsLaunched++
		g.fleetsInFlight++
		g.shipsInFlight[f.Owner] += f.Ships
	}
	g.state.Fleets = g.state.Fleets[:0]
}

func (g *Game) bringBackFleets(landing int) {
	flights := g.landings[landing]
	if flights == nil {
		return
	}
	for _, due := range flights {
		f := due.fleet
		f.Remaining = 1
		g.state.Fleets = append(g.state.Fleets, f)
		g.fleetsInFlight--
		g.shipsInFlight[f.Owner] -= f.Ships
	}
	delete(g.landings, landing)
	g.spare = append(g.spare, flights[:0])
}

// Turn returns the number of turns played.
func (g *Game) Turn() int { return g.state.Turn }

// InFlight returns the number of fleets in flight.
func (g *Game) InFlight() int { return g.fleetsInFlight }

// Ships returns all of a player's ships, on planets and in flight.
func (g *Game) Ships(player engine.Player) int {
	return g.state.Ships(player) + g.shipsInFlight[player]
}

// Outcome reports whether the game is over, as [engine.State.Outcome] does.
func (g *Game) Outcome(turnLimit int) (outcome engine.Outcome, over bool) {
	// An outcome depends only on the total of each player's ships in flight.
	s := *g.state
	s.Fleets = []engine.Fleet{
		{Owner: engine.Player1, Ships: g.shipsInFlight[engine.Player1]},
		{Owner: engine.Player2, Ships: g.shipsInFlight[engine.Player2]},
	}
	return s.Outcome(turnLimit)
}

// State returns a copy of the present position, with its fleets.
func (g *Game) State() *engine.State {
	flights := make([]flight, 0, g.fleetsInFlight)
	for landing, due := range g.landings {
		for _, f := range due {
			f.fleet.Remaining = landing - g.state.Turn
			flights = append(flights, f)
		}
	}
	slices.SortFunc(flights, func(a, b flight) int { return a.serial - b.serial })

	s := g.state.Clone()
	s.Fleets = make([]engine.Fleet, len(flights))
	for i, f := range flights {
		s.Fleets[i] = f.fleet
	}
	return s
}
