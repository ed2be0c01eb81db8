package planner

// An idea is a recipe for a move. It is worked out afresh for each plan that it
// might join, with whatever ships that plan has left.
type idea struct {
	target int
	source int // a planet, or nearestFirst or farthestFirst to pool several
	turn   int // of the landing
	size   size
	ships  int // for the size stated
	gain   int // when last tried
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
	justEnough size = iota // to own the target, given the fleets in flight
	inWaves                // the same, but each enemy fleet is met as it comes
	toHold                 // against all that the enemy could send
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
	mostSources   = 30 // covers a contest map, and bounds the work on larger ones
)

// A scout lists what might be worth doing about one planet.
type scout struct {
	*Planner
	target int
	l      *timeline // the target's
	ideas  []idea

	available  series // our spare ships that could land on the target by each turn
	leavingNow series // those of them that would have to leave now
	help       series // the enemy's ships that could
}

// ideasFor returns ideas that are good until the next call.
func (sc *scout) ideasFor(target int) []idea {
	sc.target, sc.l, sc.ideas = target, &sc.timelines[target], sc.ideas[:0]
	if sc.l.untaken() && !sc.repays(1) && sc.l.at[1].ships == sc.l.at[sc.last].ships {
		return nil
	}
	sc.findSources(target)
	if sc.l.finalOwner() == us {
		sc.support()
		if sc.l.settled == 0 {
			return sc.ideas
		}
	}
	sc.countAvailable()
	if sc.hasty && sc.outOfReach() {
		return sc.ideas
	}
	sc.loneCaptures()
	if sc.l.finalOwner() != us {
		sc.sureCapture()
	}
	sc.pooledCaptures()
	return sc.ideas
}

func (sc *scout) add(source, turn int, sizes ...size) {
	for _, size := range sizes {
		sc.ideas = append(sc.ideas, idea{target: sc.target, source: source, turn: turn, size: size})
	}
}

func (sc *scout) trip(source int) int { return sc.board.Distance(source, sc.target) }

func (sc *scout) countAvailable() {
	sc.available = zeroed(sc.available, sc.last+1)
	sc.leavingNow = zeroed(sc.leavingNow, sc.last+1)
	for _, source := range sc.sources[sc.target] {
		spare, trip := sc.timelines[source].spare, sc.trip(source)
		sc.available.addLater(spare, trip)
		sc.leavingNow[trip] += spare[0]
	}
	sc.work += sc.last * len(sc.sources[sc.target]) / 4
}

// outOfReach reports whether the target is the enemy's, and would stay so even
// if all our spare ships left for it at once.
func (sc *scout) outOfReach() bool {
	if sc.l.at[0].owner != them || sc.l.settled > 0 || sc.verdicts[sc.target].winnable {
		return false
	}
	sc.countHelp()
	for t := 1; t <= sc.last; t++ {
		if sc.available[t]+sc.help[t] > sc.l.at[t].ships {
			return false
		}
	}
	return true
}

// countHelp sums the enemy's offers, which are negative.
func (sc *scout) countHelp() {
	sc.help = zeroed(sc.help, sc.last+1)
	for _, source := range sc.front.theirs {
		if source != sc.target {
			sc.help.addLater(sc.timelines[source].offer, sc.trip(source))
		}
	}
	sc.work += sc.last * len(sc.front.theirs) / 4
}

// support moves ships to a planet that is exposed, or their best step forward.
func (sc *scout) support() {
	exposed := sc.shortfallAt(sc.target) > 0
	rank := 0
	for _, source := range sc.sources[sc.target] {
		if sc.timelines[source].spare[0] == 0 {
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

// repays rules out a neutral that could not nearly earn its cost.
func (sc *scout) repays(turn int) bool {
	const leeway = 5 // turns; a planet is also a base
	return !sc.l.untaken() || sc.l.growth*(sc.last-turn+sc.tail+sc.patience+leeway) > sc.l.at[turn].ships
}

// loneCaptures launches now from one planet. A planet of ours that is about to
// fall counts as one to capture.
func (sc *scout) loneCaptures() {
	attackers := 0
	for _, source := range sc.sources[sc.target] {
		from, trip := sc.timelines[source].at[0], sc.trip(source)
		if from.owner != us || attackers == loneAttackers || !sc.repays(trip) {
			continue
		}
		if need := sc.l.needed(trip, sc.last); need > 0 && need <= from.ships {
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
	for turn := 1; turn <= sc.last; turn++ {
		available := sc.available[turn]
		joined := sc.leavingNow[turn] > 0 && landings < landingTurns
		if available == 0 || landings > 0 && !joined && !sc.changesHands(turn) || !sc.repays(turn) {
			continue
		}
		toTake, toKeep := sc.l.needed(turn, turn), sc.l.needed(turn, sc.last)
		if toTake > 0 && toTake < toKeep && toTake <= available && waves < waveTurns {
			sc.add(nearestFirst, turn, inWaves)
			sc.add(farthestFirst, turn, inWaves)
			waves++
		}
		if toKeep > 0 && toKeep <= available {
			sc.add(nearestFirst, turn, justEnough, toHold)
			sc.add(farthestFirst, turn, justEnough)
			if sc.l.at[turn-1].owner != neutral {
				sc.add(nearestFirst, turn, everything)
			}
			landings++
		}
	}
}

// changesHands reports whether the target does so on a turn or the one before.
func (sc *scout) changesHands(turn int) bool {
	at := sc.l.at
	return at[turn].owner != at[turn-1].owner || turn > 1 && at[turn-1].owner != at[turn-2].owner
}

// sureCapture lands on the first turn on which we could outnumber both the
// target and all the help that could reach it.
func (sc *scout) sureCapture() {
	sc.countHelp()
	for turn := 1; turn < sc.last; turn++ {
		need := sc.l.needed(turn, turn)
		if need == 0 || sc.available[turn] == 0 || !sc.repays(turn) {
			continue
		}
		want := need - sc.help[turn]
		isNeutral := sc.l.at[turn].owner == neutral
		if isNeutral {
			snipers := -sc.help[turn+1] // they land a turn later
			if snipers == 0 {
				return // the other ideas are as sure
			}
			want = need + max(0, snipers-sc.l.growth)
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
