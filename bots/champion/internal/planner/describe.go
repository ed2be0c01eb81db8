package planner

import (
	"github.com/planetwars/planetwars/bots/champion/internal/network"
	"github.com/planetwars/planetwars/engine"
)

// Describe returns the orders that Quick would give for us and then for the enemy, each by
// its own weights, and what the planner saw on the way, for the network.
func (pl *Planner) Describe(s *engine.State, ours, theirs *Weights) (orders [2][]engine.Order, sides [2]*network.Features) {
	pl.theirView.CopyFrom(s)
	pl.theirView.SwapSides()
	orders[0], sides[0] = pl.describeSide(s, ours)
	orders[1], sides[1] = pl.describeSide(&pl.theirView, theirs)
	return orders, sides
}

func (pl *Planner) describeSide(s *engine.State, w *Weights) ([]engine.Order, *network.Features) {
	pl.setUp(s, w)
	d := newDescriber(pl, s)
	d.describeKnown()
	pl.gatherIdeas(s.Turn)
	pl.addBestMoves()
	plan := pl.plan()
	d.describeBoard(plan)
	d.describePlanned()
	return plan.Orders, d.features
}

// A describer writes the features of one position, as features.go lists them.
type describer struct {
	*Planner
	gauge     gauge
	state     *engine.State
	turnsLeft int
	features  *network.Features
}

func newDescriber(pl *Planner, s *engine.State) describer {
	const longGame = 250 // Any longer one is no different.
	g := newGauge(s, pl.horizonFor(usualSpan))
	turnsLeft := pl.turnLimit - s.Turn
	if turnsLeft <= 0 { // The limit was not the true one.
		turnsLeft = engine.DefaultTurns
	}
	f := &network.Features{Planets: make([][network.PlanetFeatures]int16, len(s.Planets))}
	return describer{pl, g, s, min(turnsLeft, longGame*g.span/usualSpan), f}
}

// turnLike returns the turn in view that is most like one on a contest map.
func (d *describer) turnLike(usual int) int { return min(usual*d.gauge.span/usualSpan, d.last) }

// describeKnown is for a position that has no plan yet.
func (d *describer) describeKnown() {
	g := &d.gauge
	for i := range d.features.Planets {
		x, l := &d.features.Planets[i], &d.planets[i]
		x[constant] = network.Unit
		x[growthRate], x[growthToCome] = g.ships(l.growth*g.span/2), g.ships(l.growth*d.turnsLeft/8)
		if l.untaken() {
			x[neutralShips], x[neutralGrowth] = g.ships(l.finalGarrison()), x[growthRate]
		}
		if now := l.now(); now.owner == us {
			x[oursNow], x[ourGarrison] = network.Unit, g.ships(now.ships)
		}
		if l.finalOwner == us {
			x[oursInTheEnd], x[ourGrowth] = network.Unit, x[growthRate]
		}
		x[earnings], x[settledTurn] = g.ships(l.growth*l.owned.turns/2), g.turns(l.settled)
		x[spareNow] = g.ships(l.spare[0])
		x[knownExposure], x[knownThreat] = g.worth(l.verdict.exposure), g.worth(l.verdict.threat)
		d.describeTrips(i)
		d.describeHelp(i)
	}
	for i := range d.state.Fleets {
		if f := &d.state.Fleets[i]; f.Owner == engine.Me {
			x := &d.features.Planets[f.Destination]
			raise(&x[ourInbound], g.ships(f.Ships))
			raise(&x[ourInboundTurns], g.ships(4*f.Ships*min(f.Remaining, g.span)/g.span))
		}
	}
}

func (d *describer) describeTrips(planet int) {
	x, g, trips := &d.features.Planets[planet], &d.gauge, d.trips[planet]
	all := -never // The planet's own trip is among them.
	for _, trip := range trips {
		all += int(trip)
	}
	x[remoteness] = g.meanTurns(all, len(trips)) - network.Unit

	nearest, sum, weights := g.span, g.span, 1
	for _, source := range d.front.ours {
		if source != planet {
			trip, weight := int(trips[source]), 1+4*d.planets[source].growth
			nearest, sum, weights = min(nearest, trip), sum+trip*weight, weights+weight
		}
	}
	x[nearestTrip], x[nearestTripGrowth] = g.turns(nearest), g.ships(nearest*d.planets[planet].growth)
	x[meanTrip] = g.meanTurns(sum, weights)
}

func (d *describer) describeHelp(planet int) {
	x, g, l, ships := &d.features.Planets[planet], &d.gauge, &d.planets[planet], d.scout.available
	ships.SetSum(d.zeros, &d.spares, d.front.ours, d.trips[planet])
	for i, turn := range helpTurns {
		x[help+i] = g.ships(ships[d.turnLike(turn)] / (1 + i))
	}
	if l.finalOwner == us {
		return
	}
	garrison, growth := l.finalGarrison(), 0
	if !l.untaken() {
		garrison, growth = l.shipsOn(d.last)-l.growth*d.last, l.growth
	}
	if turn := ships.FirstNegative(max(1, l.settled), them, garrison, growth); turn <= d.last {
		x[captureLead], x[captureGrowth] = g.turns(g.span-turn), g.ships((g.span-turn)*l.growth)
	}
}

func (d *describer) describeBoard(plan Plan) {
	var growthNow, growthPlanned, growthLead, flying int
	for i := range d.planets {
		l := &d.planets[i]
		growthNow += max(0, l.now().owner) * l.growth
		growthPlanned += max(0, l.finalOwner) * l.growth
		growthLead += l.finalOwner * l.growth
	}
	for i := range d.state.Fleets {
		if f := &d.state.Fleets[i]; f.Owner == engine.Me {
			flying += f.Ships
		}
	}
	g, ships := &d.gauge, d.state.Ships(engine.Me)
	shipLead := ships - d.state.Ships(engine.Enemy)
	lead := shipLead + plan.Worth/One
	usualTurnsLeft := d.turnsLeft * usualSpan / g.span
	d.features.Board = [...]int16{
		// Each planet repeats the first three.
		g.allShips(ships / 4), g.allShips(growthPlanned * g.span / 8), g.allShips(lead),
		g.allShips(growthNow * g.span / 8), g.allShips(growthLead * d.turnsLeft / 4),
		g.allShips(flying / 2), g.allShips(shipLead),
		g.allShips(d.total.worstExposure / One), g.allShips(d.total.threat / (2 * One)),
		// One ship can decide a stand-off.
		squashed(shipLead, 4), squashed(lead, 4), squashed(lead, 10+usualTurnsLeft/2),
		int16(usualTurnsLeft * network.Unit / 128), squashed(usualTurnsLeft, 15),
		int16(8 * network.Unit / (g.planets + 2)), network.Unit,
	}
}

// describePlanned follows describeBoard.
func (d *describer) describePlanned() {
	g, planets := &d.gauge, d.features.Planets
	for i := range planets {
		x, l, v := &planets[i], &d.planets[i], &d.planets[i].verdict
		if l.finalOwner == us {
			x[plannedGrowth] = x[growthRate]
		}
		if v.winnable {
			x[winnableGrowth] = x[growthRate]
		}
		x[plannedTurn], x[plannedSpare] = g.turns(l.settled), g.ships(l.spare[d.turnLike(6)])
		x[plannedWorth], x[plannedExposure], x[plannedThreat] = g.worth(v.worth), g.worth(v.exposure), g.worth(v.threat)
		copy(x[boardShips:netForce], d.features.Board[:])
		for j, usual := range forceTurns {
			turn := d.turnLike(usual)
			x[netForce+j] = g.ships(l.ownerOn(turn)*l.shipsOn(turn) + l.reach[turn])
		}
	}
	for _, s := range d.shipments {
		raise(&planets[s.Destination][plannedLandings], g.ships(s.Ships))
		if s.leavesNow() {
			raise(&planets[s.Source][leavingNow], g.ships(s.Ships))
		}
	}
}
