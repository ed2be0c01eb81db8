package champion

import (
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
)

// A shipment is an order that we give now or mean to give later.
type shipment struct {
	engine.Order
	turn int // of departure; 0 is now
}

// A move is shipments to one planet that only make sense together.
type move struct {
	shipments []shipment
	ships     int
	bonus     int // what the shipments are worth in themselves
}

// fingerprint tells apart the moves to one planet, all but always.
func (m *move) fingerprint() (sum uint64) {
	const prime = 1_000_003
	for _, s := range m.shipments {
		sum = ((sum*prime+uint64(s.Source))*prime+uint64(s.turn))*prime + uint64(s.Ships)
	}
	return sum
}

// realize works an idea out into m, and reports whether p has the ships for it.
func (g *geography) realize(m *move, p *position, id *idea) bool {
	*m = move{shipments: m.shipments[:0]}
	if id.size == inWaves {
		return g.realizeWaves(m, p, id)
	}
	need := p.lanes[id.target].needed(id.turn, p.last)
	want := wanted(p, id, need)
	if id.source < 0 {
		g.pool(m, p, id, id.turn, want)
	} else {
		from := &p.lanes[id.source]
		ships := from.spare[0]
		if ships < need && from.owner[0] == us {
			ships = from.ships[0] - from.leaving[0] // even at the cost of the source
		}
		g.send(m, id.source, id.target, id.turn, min(ships, want))
	}
	if l := &p.lanes[id.target]; l.taken > p.last {
		m.bonus -= lateCost * l.growth * max(0, id.turn-lateTurn)
	}
	if need == 0 && p.finalOwner(id.target) == us {
		for _, s := range m.shipments { // a transfer is priced by its progress alone
			m.bonus += s.Ships * (g.advance(s.Source, id.target) + flightCost*g.board.Distance(s.Source, id.target))
		}
	}
	return m.ships > 0 && m.ships >= need
}

func wanted(p *position, id *idea, need int) int {
	switch id.size {
	case toHold:
		return shipsToHold(p, id, need)
	case everything:
		return math.MaxInt
	case half:
		return p.lanes[id.source].spare[0] / 2
	case stated:
		return id.ships
	default:
		return need
	}
}

// shipsToHold estimates what must land for the target to stand up to all that
// the enemy could send in the next few turns.
func shipsToHold(p *position, id *idea, need int) int {
	const turns = 8
	if need == 0 {
		return p.verdicts[id.target].deficit
	}
	short := 0
	for t := id.turn; t <= min(p.last, id.turn+turns); t++ {
		// The reach still counts the ships that are about to be sent.
		short = max(short, need-p.reach[id.target][t]-p.lanes[id.target].growth*(t-id.turn))
	}
	return need + short
}

// realizeWaves takes the target, then meets as many of the enemy's later
// landings as there are ships for.
func (g *geography) realizeWaves(m *move, p *position, id *idea) bool {
	l := &p.lanes[id.target]
	for turn := id.turn; turn <= p.last; turn++ {
		if turn > id.turn && l.theirs[turn] == 0 {
			continue
		}
		before, want := *m, l.needed(id.turn, turn)
		if g.pool(m, p, id, turn, want); m.ships < want {
			*m = before
			break
		}
	}
	return m.ships > 0
}

// pool adds shipments that land on one turn, until m has the ships wanted or
// the sources run dry. Each leaves as late as it can.
func (g *geography) pool(m *move, p *position, id *idea, landing, want int) {
	draw := func(source int) {
		trip := g.board.Distance(source, id.target)
		if trip > landing || m.ships >= want {
			return
		}
		ships := p.lanes[source].spare[landing-trip]
		for _, s := range m.shipments {
			if s.Source == source {
				ships -= s.Ships
			}
		}
		g.send(m, source, id.target, landing, min(ships, want-m.ships))
	}
	if id.source == nearestFirst {
		for _, source := range g.neighbours[id.target] {
			draw(source)
		}
		return
	}
	for _, source := range slices.Backward(g.neighbours[id.target]) {
		draw(source)
	}
}

func (g *geography) send(m *move, source, target, landing, ships int) {
	if ships <= 0 {
		return
	}
	trip := g.board.Distance(source, target)
	m.shipments = append(m.shipments, shipment{engine.Order{Source: source, Destination: target, Ships: ships}, landing - trip})
	m.ships += ships
	m.bonus -= ships*trip*flightCost + (landing-trip)*waitCost + 1 // the 1 prefers fewer fleets
}
