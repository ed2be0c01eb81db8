package engine

import (
	"cmp"
	"slices"
)

// Step plays one turn with the orders of players 1 and 2. If any order is
// illegal it returns an [*OrderError] and leaves the state unchanged.
func (s *State) Step(orders1, orders2 []Order) error {
	if err := s.CheckOrders(Player1, orders1); err != nil {
		return err
	}
	if err := s.CheckOrders(Player2, orders2); err != nil {
		return err
	}
	s.depart(orders1, orders2)
	landed := s.advance()
	s.grow()
	s.arrive(landed)
	s.Turn++
	return nil
}

// depart launches one fleet for each route, in an order that does not depend
// on who gave which order first.
func (s *State) depart(orders1, orders2 []Order) {
	first := len(s.Fleets)
	for _, orders := range [...][]Order{orders1, orders2} {
		for _, o := range orders {
			if o.Idle() {
				continue
			}
			source := &s.Planets[o.Source]
			source.Ships -= o.Ships
			trip := s.Board.Distance(o.Source, o.Destination)
			s.Fleets = append(s.Fleets, Fleet{source.Owner, o.Ships, o.Source, o.Destination, trip, trip})
		}
	}
	launched := s.Fleets[first:]
	slices.SortFunc(launched, compareRoutes)
	s.Fleets = s.Fleets[:first]
	for _, f := range launched {
		if last := len(s.Fleets) - 1; last >= first && compareRoutes(s.Fleets[last], f) == 0 {
			s.Fleets[last].Ships += f.Ships
		} else {
			s.Fleets = append(s.Fleets, f)
		}
	}
}

func compareRoutes(a, b Fleet) int {
	return cmp.Or(a.Source-b.Source, a.Destination-b.Destination)
}

// advance moves every fleet one turn closer, and removes and returns those
// that land. They are held in the spare capacity of s.Fleets.
func (s *State) advance() (landed []Fleet) {
	fleets, flying := s.Fleets, 0
	for i := range fleets {
		if fleets[i].Remaining--; fleets[i].Remaining > 0 {
			fleets[flying], fleets[i] = fleets[i], fleets[flying]
			flying++
		}
	}
	s.Fleets = fleets[:flying]
	return fleets[flying:]
}

func (s *State) grow() {
	for i := range s.Planets {
		if p := &s.Planets[i]; p.Owner != Neutral {
			p.Ships += s.Board.Growth(i)
		}
	}
}

// arrive fights one battle at each planet where fleets land.
func (s *State) arrive(landed []Fleet) {
	slices.SortFunc(landed, func(a, b Fleet) int { return a.Destination - b.Destination })
	for len(landed) > 0 {
		planet := landed[0].Destination
		var ships [3]int
		for len(landed) > 0 && landed[0].Destination == planet {
			ships[landed[0].Owner] += landed[0].Ships
			landed = landed[1:]
		}
		s.Planets[planet] = s.Planets[planet].Battle(ships[Player1], ships[Player2])
	}
}

// Battle returns the planet after ships of players 1 and 2 land on it at once.
// The largest force takes it, less the second largest; if those two are equal,
// the old owner keeps it with no ships.
func (p Planet) Battle(ships1, ships2 int) Planet {
	neutral := 0
	switch p.Owner {
	case Player1:
		ships1 += p.Ships
	case Player2:
		ships2 += p.Ships
	default:
		neutral = p.Ships
	}
	if margin := ships1 - max(ships2, neutral); margin > 0 {
		return Planet{Player1, margin}
	}
	if margin := ships2 - max(ships1, neutral); margin > 0 {
		return Planet{Player2, margin}
	}
	return Planet{p.Owner, max(0, neutral-max(ships1, ships2))}
}
