package play

import (
	"cmp"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// An outlook is where the draft leads if nobody gives another order. It is the Outlook of
// pages/play/api.js, which describes its fields. No slice may be nil.
type outlook struct {
	Orders  []draftOrder `json:"orders"`
	Planets []prospect   `json:"planets"`
	Routes  []route      `json:"routes"`
}

type draftOrder struct {
	Source      int `json:"source"`
	Destination int `json:"destination"`
	Ships       int `json:"ships"`
	Needed      int `json:"needed"`
}

type prospect struct {
	Owner    engine.Player `json:"owner"`
	Left     int           `json:"left"`
	Spare    int           `json:"spare"`
	Landings []landing     `json:"landings"`
}

type landing struct {
	Turns int           `json:"turns"`
	Owner engine.Player `json:"owner"`
	Ships int           `json:"ships"`
}

type route struct {
	Needed int `json:"needed"`
	Ships  int `json:"ships"`
}

// outlook includes the routes from a source, if that is one of the human's planets.
func (g *game) outlook(source *int) outlook {
	view := outlook{Orders: []draftOrder{}, Routes: []route{}}
	for i, o := range g.draft {
		others := slices.Delete(slices.Clone(g.draft), i, i+1)
		needed := g.forecast(others).Needed(o.Source, o.Destination)
		view.Orders = append(view.Orders, draftOrder{o.Source, o.Destination, o.Ships, needed})
	}
	future := g.forecast(g.draft)
	for planet := range g.state.Planets {
		now := future.At(planet, 0)
		p := prospect{Owner: now.Owner, Left: now.Ships, Spare: future.Spare(planet), Landings: []landing{}}
		for turns, after := range future.Landings(planet) {
			p.Landings = append(p.Landings, landing{turns, after.Owner, after.Ships})
		}
		view.Planets = append(view.Planets, p)
	}
	for planet, p := range g.state.Planets {
		if source != nil && planet == *source && p.Owner == g.human {
			view.Routes = routesFrom(planet, future, view.Planets)
		}
	}
	return view
}

// routesFrom proposes for each target the ships needed, if the source has them, and otherwise
// those that it can spare, or else all.
func routesFrom(source int, future *forecast.Forecast, planets []prospect) []route {
	routes, from := make([]route, len(planets)), planets[source]
	for target := range routes {
		if target == source {
			continue
		}
		needed := future.Needed(source, target)
		routes[target] = route{Needed: needed, Ships: needed}
		if needed == 0 || needed > from.Left {
			routes[target].Ships = cmp.Or(from.Spare, from.Left)
		}
	}
	return routes
}

// forecast returns the future after some orders, less the fleets that the game will not see land.
func (g *game) forecast(orders []engine.Order) *forecast.Forecast {
	s := g.state.Clone()
	for _, o := range orders {
		trip := s.Board.Distance(o.Source, o.Destination)
		s.Planets[o.Source].Ships -= o.Ships
		s.Fleets = append(s.Fleets, engine.Fleet{Owner: g.human, Ships: o.Ships, Source: o.Source, Destination: o.Destination, Trip: trip, Remaining: trip})
	}
	s.Fleets = slices.DeleteFunc(s.Fleets, func(f engine.Fleet) bool { return s.Turn+f.Remaining > g.record.Rules.Turns })
	return forecast.New(s)
}
