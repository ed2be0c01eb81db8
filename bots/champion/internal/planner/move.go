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
}

// fingerprint tells apart the moves to one planet, all but always.
func (m *move) fingerprint() (sum uint64) {
	const prime = 1_000_003
	for _, s := range m.shipments {
		sum = ((sum*prime+uint64(s.Source))*prime+uint64(s.turn))*prime + uint64(s.Ships)
	}
	return sum
}

// findSources notes the planets that could send ships to a target, nearest first.
func (pl *Planner) findSources(target int) {
	sources := pl.sources[target][:0]
	for _, planet := range pl.geography.near(target) {
		if len(sources) == mostSources || pl.board.Distance(planet, target) > pl.last {
			break
		}
		if l := &pl.timelines[planet]; l.now().owner == us || l.finalOwner == us {
			sources = append(sources, planet)
		}
	}
	pl.sources[target] = sources
}

// realize works an idea out into pl.move, and reports whether the position has
// the ships for it.
func (pl *Planner) realize(id *idea) bool {
	m, l := &pl.move, &pl.timelines[id.target]
	m.shipments, m.ships, m.bonus, m.transfer = m.shipments[:0], 0, 0, false
	if id.size == inWaves {
		return pl.realizeWaves(id)
	}
	need := l.needed(id.turn, pl.last)
	want := pl.wanted(id, need)
	if id.source < 0 {
		pl.pool(id, id.turn, want)
	} else {
		ships := pl.spare.At(id.source, 0)
		if from := &pl.timelines[id.source]; ships < need && from.now().owner == us {
			ships = from.now().ships - from.leavingNow() // They go even at the cost of the source.
		}
		pl.send(id.source, id.target, id.turn, min(ships, want))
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
		return pl.spare.At(id.source, 0) / 2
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
	reach, growth := pl.reach[id.target], pl.timelines[id.target].growth
	short := 0
	for t := id.turn; t <= min(pl.last, id.turn+pl.HoldTurns); t++ {
		// The reach still counts the ships that are about to be sent.
		short = max(short, need-reach[t]-growth*(t-id.turn))
	}
	return need + short
}

// realizeWaves takes the target, then meets as many of the enemy's later
// landings as there are ships for.
func (pl *Planner) realizeWaves(id *idea) bool {
	l := &pl.timelines[id.target]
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
	if id.source == nearestFirst {
		for _, source := range pl.sources[id.target] {
			pl.draw(source, id.target, landing, want)
		}
		return
	}
	for _, source := range slices.Backward(pl.sources[id.target]) {
		pl.draw(source, id.target, landing, want)
	}
}

// draw sends what one source can still spare towards the ships wanted.
func (pl *Planner) draw(source, target, landing, want int) {
	trip := pl.board.Distance(source, target)
	if trip > landing || pl.move.ships >= want {
		return
	}
	ships := pl.spare.At(source, landing-trip)
	for _, s := range pl.move.shipments {
		if s.Source == source {
			ships -= s.Ships
		}
	}
	pl.send(source, target, landing, min(ships, want-pl.move.ships))
}

func (pl *Planner) send(source, target, landing, ships int) {
	if ships <= 0 {
		return
	}
	m, trip := &pl.move, pl.board.Distance(source, target)
	wait := landing - trip
	m.shipments = append(m.shipments, shipment{engine.Order{Source: source, Destination: target, Ships: ships}, wait})
	m.ships += ships
	m.bonus -= ships*trip*pl.FlightCost + wait*pl.WaitCost + 1 // The 1 prefers fewer fleets.
}
