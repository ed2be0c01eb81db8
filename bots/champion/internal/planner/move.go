package planner

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A shipment is an order that we give now or mean to give later.
type shipment struct {
	engine.Order
	turn int // It leaves on this turn, where 0 is now.
}

func (s shipment) leavesNow() bool { return s.turn == 0 }

// A move is shipments to one planet that only make sense together.
type move struct {
	shipments []shipment
	ships     int
	bonus     int  // This is what the shipments are worth in themselves.
	transfer  bool // The target would be ours without them.

	verdicts []verdict // These are on all planets after the move, or empty if no trial found them all.
}

// fingerprint tells apart the moves to one planet, all but always.
func (m *move) fingerprint() (sum uint64) {
	const prime = 1_000_003
	for _, s := range m.shipments {
		sum = ((sum*prime+uint64(s.Source))*prime+uint64(s.turn))*prime + uint64(s.Ships)
	}
	return sum
}

// findSuppliers notes the planets that are ours now or in the end.
func (pl *Planner) findSuppliers() {
	pl.suppliers = pl.suppliers[:0]
	for i := range pl.planets {
		if p := &pl.planets[i]; p.now().owner == us || p.finalOwner == us {
			pl.suppliers = append(pl.suppliers, i)
		}
	}
}

// findSources notes the suppliers that could send ships to a target, nearest first.
func (pl *Planner) findSources(target *planet) {
	sources, trips := target.sources[:0], target.trips
	for _, supplier := range pl.suppliers {
		trip := trips[supplier]
		if int(trip) > pl.last {
			continue
		}
		sources = append(sources, supplier)
		for i := len(sources) - 1; i > 0 && trips[sources[i-1]] > trip; i-- {
			sources[i], sources[i-1] = sources[i-1], supplier
		}
		sources = sources[:min(len(sources), mostSources)]
	}
	target.sources = sources
}

// realize works an idea out into pl.move, and reports whether the position has
// the ships for it.
func (pl *Planner) realize(id *idea) bool {
	m, l := &pl.move, &pl.planets[id.target]
	m.shipments, m.ships, m.bonus, m.transfer = m.shipments[:0], 0, 0, false
	m.verdicts = m.verdicts[:0]
	if id.size == inWaves {
		return pl.realizeWaves(id)
	}
	need := l.needed(id.turn, pl.last)
	want := pl.wanted(id, need)
	if id.source < 0 {
		pl.pool(id, id.turn, want)
	} else {
		from := &pl.planets[id.source]
		ships := from.spare[0]
		if ships < need && from.now().owner == us {
			ships = from.now().ships - from.leavingNow() // They go even at the cost of the source.
		}
		pl.send(id.source, id.target, int(l.trips[id.source]), id.turn, min(ships, want))
	}
	if l.untaken() {
		m.bonus -= pl.LateCost * l.growth * max(0, id.turn-pl.late)
	}
	m.transfer = need == 0 && l.finalOwner == us
	if m.transfer {
		for _, s := range m.shipments { // A transfer is priced by its progress alone.
			m.bonus += s.Ships * (pl.front.advance(s.Source, id.target) + pl.FlightCost*pl.board.Distance(s.Source, id.target))
		}
	}
	return m.ships > 0 && m.ships >= need && pl.allowed()
}

func (pl *Planner) wanted(id *idea, need int) int {
	switch id.size {
	case toHold:
		return pl.shipsToHold(id, need)
	case everything:
		return math.MaxInt
	case half:
		return pl.planets[id.source].spare[0] / 2
	case stated:
		return id.ships
	default:
		return need
	}
}

// shipsToHold estimates what must land for the target to stand up to all that
// the enemy could send in the next few turns.
func (pl *Planner) shipsToHold(id *idea, need int) int {
	if need == 0 {
		return pl.shortfallAt(id.target)
	}
	reach, growth := pl.planets[id.target].reach, pl.planets[id.target].growth
	short, lacking := 0, need // The reach still counts the ships that are about to be sent.
	for _, ships := range reach[id.turn : min(pl.last, id.turn+pl.HoldTurns)+1] {
		short = max(short, lacking-ships)
		lacking -= growth
	}
	return need + short
}

// realizeWaves takes the target, then meets as many of the enemy's later
// landings as there are ships for.
func (pl *Planner) realizeWaves(id *idea) bool {
	l := &pl.planets[id.target].timeline
	for turn := id.turn; turn <= pl.last; turn++ {
		if turn > id.turn && !l.enemyLands(turn) {
			continue
		}
		before, want := pl.move, l.needed(id.turn, turn)
		pl.pool(id, turn, want)
		if pl.move.ships < want {
			pl.move = before
			break
		}
	}
	return pl.move.ships > 0 && pl.allowed()
}

// allowed reports whether pl.move may join the plan in hand.
func (pl *Planner) allowed() bool {
	return !pl.laterOnly || !slices.ContainsFunc(pl.move.shipments, shipment.leavesNow)
}

// pool adds shipments that land on one turn, until the move has the ships wanted
// or the sources run dry. Each leaves as late as it can.
func (pl *Planner) pool(id *idea, landing, want int) {
	m, sources, trips := &pl.move, pl.planets[id.target].sources, pl.planets[id.target].trips
	earlier := m.shipments
	i, step := 0, 1
	if id.source == farthestFirst {
		i, step = len(sources)-1, -1
	}
	for ; 0 <= i && i < len(sources) && m.ships < want; i += step {
		source := sources[i]
		trip := int(trips[source])
		if trip > landing {
			if id.source == nearestFirst {
				return
			}
			continue
		}
		ships := pl.planets[source].spare[landing-trip]
		for _, s := range earlier {
			if s.Source == source {
				ships -= s.Ships
			}
		}
		pl.send(source, id.target, trip, landing, min(ships, want-m.ships))
	}
}

func (pl *Planner) send(source, target, trip, landing, ships int) {
	if ships > 0 {
		m, wait := &pl.move, landing-trip
		m.shipments = append(m.shipments, shipment{engine.Order{Source: source, Destination: target, Ships: ships}, wait})
		m.ships += ships
		m.bonus -= ships*trip*pl.FlightCost + wait*pl.WaitCost + 1 // The 1 prefers fewer fleets.
	}
}
