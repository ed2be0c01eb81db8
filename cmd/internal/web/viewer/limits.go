package viewer

import (
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// ErrTooLarge is wrapped by the error for a game that is too large for a page.
var ErrTooLarge = errors.New("the game is too large for a page")

// These limits keep the making of a page within 1 GB of memory, and its data within the
// 512 MiB that a browser allows for a string.
const (
	maxPlanetTurns = 5_000_000
	maxFleets      = 5_000_000
	maxFleetTurns  = 200_000_000
)

// tooLarge returns the error for a game that is over a limit, such as "5 fleets".
func tooLarge(limit string) error {
	return fmt.Errorf("%w: it is over the limit of %s; `planetwars replay state|svg|verify` still work on its replay", ErrTooLarge, limit)
}

// A gameSize is what the limits count: planets times turns, fleets in the whole game, and fleets
// in flight summed over the turns, each of which the browser lists.
type gameSize struct {
	planetTurns, fleets, fleetTurns int64
}

// measure returns a game's size without playing it.
func measure(g Game) gameSize {
	turns := len(g.Turns)
	size := gameSize{planetTurns: int64(len(g.Start.Planets) * turns)}
	for _, f := range g.Start.Fleets {
		size.addFleet(min(f.Remaining, turns))
	}
	for i := range g.Turns {
		for _, orders := range g.Turns[i].Orders {
			for _, o := range orders {
				size.addFleet(min(g.Start.Board.Distance(o.Source, o.Destination), turns-i))
			}
		}
	}
	return size
}

func (s *gameSize) addFleet(turnsInFlight int) {
	s.fleets++
	s.fleetTurns += int64(turnsInFlight)
}

func (s gameSize) check() error {
	switch {
	case s.planetTurns > maxPlanetTurns:
		return tooLarge(text.Number(maxPlanetTurns) + " for planets times turns")
	case s.fleets > maxFleets:
		return tooLarge(text.Count(maxFleets, "fleet"))
	case s.fleetTurns > maxFleetTurns:
		return tooLarge(text.Number(maxFleetTurns) + " for fleets times their turns in flight")
	}
	return nil
}
