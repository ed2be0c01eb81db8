package planner

import "github.com/planetwars/planetwars/bots/champion/internal/vector"

// An idea is a recipe for a move. It is worked out afresh for each plan that it
// might join, with whatever ships that plan has left.
type idea struct {
	target int
	source int // It is a planet, or nearestFirst or farthestFirst to pool several.
	turn   int // The ships land on this turn.
	size   size
	ships  int // It counts only for the size stated.
	gain   int // It is from the last try.
}

// The orders in which to pool sources. The nearest can leave last, which reveals
// least; the farthest leave the front its ships.
const (
	nearestFirst  = -1
	farthestFirst = -2
)

// A size says how many ships to send.
type size int

const (
	justEnough size = iota // This owns the target, given the fleets in flight.
	inWaves                // So does this, but it meets each enemy fleet as it comes.
	toHold                 // This holds it against all that the enemy could send.
	everything
	half
	stated
)

// How many options of each kind a target gets.
const (
	loneAttackers = 3
	landingTurns  = 4
	waveTurns     = 3
	helpers       = 4
	mostSources   = 30 // This covers a contest map, and bounds the work on larger ones.
)

// A scout lists what might be worth doing about one planet.
type scout struct {
	*Planner
	target int
	planet *planet // It is the target.
	ideas  []idea

	earliest, latest int // No landing outside these turns is possible and worth its cost.
	farthest         int // This is the trip from the last source.

	available  vector.Series // These are our spare ships that could land on the target by each turn.
	leavingNow vector.Series // These are those of them that would have to leave now.
	enemyHelp  vector.Series // These are the enemy's ships that could land by each turn.
}

// resize fits the scout to its planner's outlook.
func (sc *scout) resize() {
	sc.available = sc.available.Resized(sc.last + 1)
	sc.leavingNow = sc.leavingNow.Resized(sc.last + 1)
	sc.enemyHelp = sc.enemyHelp.Resized(sc.last + 1)
}

// ideasFor returns ideas that are good until the next call.
func (sc *scout) ideasFor(target int) []idea {
	sc.target, sc.planet, sc.ideas = target, &sc.planets[target], sc.ideas[:0]
	if sc.planet.untaken() && !sc.repays(1) && sc.planet.shipsOn(1) == sc.planet.shipsOn(sc.last) {
		return nil
	}
	sc.findSources(sc.planet)
	if sc.planet.finalOwner == us {
		sc.support()
		if sc.planet.settled == 0 {
			return sc.ideas
		}
	}
	sc.countAvailable()
	if sc.hasty && sc.outOfReach() {
		return sc.ideas
	}
	sc.boundLandings()
	sc.loneCaptures()
	if sc.planet.finalOwner != us {
		sc.sureCapture()
	}
	sc.pooledCaptures()
	return sc.ideas
}

func (sc *scout) add(source, turn int, sizes ...size) {
	for _, size := range sizes {
		sc.ideas = append(sc.ideas, idea{})
		id := &sc.ideas[len(sc.ideas)-1]
		id.target, id.source, id.turn, id.size = sc.target, source, turn, size
	}
}

func (sc *scout) trip(source int) int { return int(sc.planet.trips[source]) }

func (sc *scout) countAvailable() {
	sc.available.SetSum(sc.zeros, &sc.spares, sc.planet.sources, sc.planet.trips)
	clear(sc.leavingNow)
	for _, source := range sc.planet.sources {
		sc.leavingNow[sc.trip(source)] += sc.planets[source].spare[0]
	}
	sc.work += sc.last * len(sc.planet.sources) / 4
}

// outOfReach reports whether the target is the enemy's, and would stay so even
// if all our spare ships left for it at once. It uses up sc.enemyHelp.
func (sc *scout) outOfReach() bool {
	if sc.planet.now().owner != them || sc.planet.settled > 0 || sc.planet.verdict.winnable {
		return false
	}
	sc.countEnemyHelp()
	// The enemy holds it throughout, so its garrison only grows and bears its force.
	net := sc.enemyHelp
	net.SetStepped(net, sc.planet.force)
	net.SetSum(net, &sc.spares, sc.planet.sources, sc.planet.trips)
	return net.FirstNegative(1, them, sc.planet.firstShips, sc.planet.growth) > sc.last
}

// countEnemyHelp sums the enemy's offers, which are negative.
func (sc *scout) countEnemyHelp() {
	sc.enemyHelp.SetSum(sc.zeros, &sc.offers, sc.front.theirs, sc.planet.trips)
	sc.work += sc.last * len(sc.front.theirs) / 4
}

// support moves ships to a planet that is exposed, or their best step forward.
func (sc *scout) support() {
	exposed := sc.shortfallAt(sc.target) > 0
	rank := 0
	for _, source := range sc.planet.sources {
		if sc.planets[source].spare[0] == 0 {
			continue
		}
		rank++
		switch {
		case exposed && rank <= helpers:
			sc.add(source, sc.trip(source), everything, half, toHold)
		case sc.front.bestStep[source] == sc.target:
			sc.add(source, sc.trip(source), everything, half)
		}
	}
}

// paidTurns returns the turns of growth that could repay a capture on a turn.
func (sc *scout) paidTurns(turn int) int {
	const leewayTurns = 5 // A planet is also a base.
	return sc.last - turn + sc.tail + sc.patience + leewayTurns
}

// repays rules out a neutral that could not nearly earn its cost.
func (sc *scout) repays(turn int) bool {
	l := sc.planet
	return !l.untaken() || l.growth*sc.paidTurns(turn) > l.shipsOn(turn)
}

// boundLandings sets the earliest and latest turns to consider.
func (sc *scout) boundLandings() {
	sc.earliest, sc.latest = never, sc.last
	if sources := sc.planet.sources; len(sources) > 0 {
		sc.earliest, sc.farthest = sc.trip(sources[0]), sc.trip(sources[len(sources)-1])
	}
	if l := sc.planet; l.untaken() && l.growth > 0 {
		sc.latest = min(sc.last, sc.paidTurns(0)-l.finalGarrison()/l.growth-1)
	}
}

// loneCaptures launches now from one planet. A planet of ours that is about to
// fall counts as one to capture.
func (sc *scout) loneCaptures() {
	attackers := 0
	for _, source := range sc.planet.sources {
		from, trip := sc.planets[source].now(), sc.trip(source)
		if from.owner != us || attackers == loneAttackers || !sc.repays(trip) {
			continue
		}
		if need := sc.planet.needed(trip, sc.last); need > 0 && need <= from.ships {
			sc.add(source, trip, justEnough, toHold, everything)
			attackers++
		}
	}
}

// pooledCaptures lands ships from several planets on one turn: the first on
// which there are enough, a few on which another source could join by leaving
// now, and those on which the planet has just changed hands, to snipe it.
func (sc *scout) pooledCaptures() {
	landings, waves := 0, 0
	for turn := sc.earliest; turn <= sc.latest; turn++ {
		mayJoin := landings < landingTurns && turn <= sc.farthest
		if landings > 0 && !mayJoin && turn > sc.planet.settled+1 {
			return
		}
		available, joined := sc.available[turn], mayJoin && sc.leavingNow[turn] > 0
		if available == 0 || landings > 0 && !joined && !sc.changesHands(turn) || !sc.repays(turn) {
			continue
		}
		toTake, toKeep := sc.planet.needed(turn, turn), sc.planet.needed(turn, sc.last)
		if toTake > 0 && toTake < toKeep && toTake <= available && waves < waveTurns {
			sc.add(nearestFirst, turn, inWaves)
			sc.add(farthestFirst, turn, inWaves)
			waves++
		}
		if toKeep > 0 && toKeep <= available {
			sc.add(nearestFirst, turn, justEnough, toHold)
			sc.add(farthestFirst, turn, justEnough)
			if sc.planet.ownerOn(turn-1) != neutral {
				sc.add(nearestFirst, turn, everything)
			}
			landings++
		}
	}
}

// changesHands reports whether the target does so on a turn or the one before.
func (sc *scout) changesHands(turn int) bool {
	l := sc.planet
	return turn <= l.settled+1 && (l.ownerOn(turn) != l.ownerOn(turn-1) || turn > 1 && l.ownerOn(turn-1) != l.ownerOn(turn-2))
}

// sureCapture lands on the first turn on which we could outnumber both the
// target and all the help that could reach it.
func (sc *scout) sureCapture() {
	sc.countEnemyHelp()
	for turn := sc.earliest; turn <= min(sc.latest, sc.last-1); turn++ {
		if sc.available[turn] == 0 || !sc.repays(turn) {
			continue
		}
		need := sc.planet.needed(turn, turn)
		if need == 0 {
			continue
		}
		want := need - sc.enemyHelp[turn]
		isNeutral := sc.planet.ownerOn(turn) == neutral
		if isNeutral {
			snipers := -sc.enemyHelp[turn+1] // They land a turn later.
			if snipers == 0 {
				return // The other ideas are as sure.
			}
			want = need + max(0, snipers-sc.planet.growth)
		}
		if want <= sc.available[turn] {
			sc.ideas = append(sc.ideas, idea{target: sc.target, source: farthestFirst, turn: turn, size: stated, ships: want})
			if !isNeutral {
				sc.add(nearestFirst, turn, everything)
			}
			return
		}
	}
}
