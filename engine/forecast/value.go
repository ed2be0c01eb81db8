package forecast

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// Value is the lookahead evaluation: a player's ships minus the opponent's
// after as many turns as the longest trip on the board.
func (f *Forecast) Value(player engine.Player) int {
	return sign(player) * f.totalLead()
}

func (f *Forecast) totalLead() int {
	if !f.hasLeads {
		f.lead, f.hasLeads = 0, true
		for i := range f.timelines {
			t := &f.timelines[i]
			t.lead = t.leadAt(f.horizon)
			f.lead += t.lead
		}
	}
	return f.lead
}

// ValueAfter returns what [Forecast.Value] would be after launching the
// orders, which must be legal together. It leaves the forecast as it was.
func (f *Forecast) ValueAfter(player engine.Player, orders ...engine.Order) int {
	lead := f.totalLead()
	for i, o := range orders {
		for _, planet := range [...]int{o.Source, o.Destination} {
			counted := slices.ContainsFunc(orders[:i], func(earlier engine.Order) bool {
				return !earlier.Idle() && (earlier.Source == planet || earlier.Destination == planet)
			})
			if !counted && !o.Idle() {
				lead += f.leadChange(planet, orders[i:])
			}
		}
	}
	return sign(player) * lead
}

// leadChange returns what the orders would add to one planet's lead.
func (f *Forecast) leadChange(planet int, orders []engine.Order) int {
	t, changed := &f.timelines[planet], &f.scratch
	changed.copyFrom(t)
	for _, o := range orders {
		switch {
		case o.Idle():
		case o.Source == planet:
			changed.now.Ships -= o.Ships
		case o.Destination == planet:
			changed.add(f.board.Distance(o.Source, planet), f.timelines[o.Source].now.Owner, o.Ships)
		}
	}
	return changed.leadAt(f.horizon) - t.lead
}
