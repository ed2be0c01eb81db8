package champion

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
)

// ideasFor lists what might be worth doing about one planet.
type ideasFor struct {
	*geography
	*position
	target int
	list   []idea
}

func (g *geography) appendIdeas(list []idea, p *position, target int) []idea {
	f := ideasFor{g, p, target, list}
	if p.finalOwner(target) == us {
		f.support()
	}
	if p.finalOwner(target) != us || p.lanes[target].settled > 0 {
		f.loneCaptures()
		f.pooledCaptures()
	}
	return f.list
}

func (f *ideasFor) add(source, turn int, sizes ...size) {
	for _, size := range sizes {
		f.list = append(f.list, idea{target: f.target, source: source, turn: turn, size: size})
	}
}

func (f *ideasFor) trip(source int) int { return f.position.board.Distance(source, f.target) }

// support moves ships to a planet that is exposed, or their best step forward.
func (f *ideasFor) support() {
	rank := 0
	for _, source := range f.neighbours[f.target] {
		trip := f.trip(source)
		if f.lanes[source].spare[0] == 0 || trip > f.last {
			continue
		}
		rank++
		if f.verdicts[f.target].deficit > 0 && rank <= helpers {
			f.add(source, trip, everything, half, toHold)
		} else if best := f.bestAdvance[source]; best > 0 && best == f.advance(source, f.target) {
			f.add(source, trip, everything, half)
		}
	}
}

// repays rules out a neutral that could not nearly earn its cost.
func (f *ideasFor) repays(turn int) bool {
	const leeway = 5 // turns; a planet is also a base
	l := &f.lanes[f.target]
	return l.taken <= f.last || l.growth*(f.last-turn+f.tail+f.patience+leeway) > l.ships[turn]
}

// loneCaptures launches now from one planet. A planet of ours that is about to
// fall counts as one to capture.
func (f *ideasFor) loneCaptures() {
	attackers := 0
	for _, source := range f.neighbours[f.target] {
		from, trip := &f.lanes[source], f.trip(source)
		if from.owner[0] != us || trip > f.last || attackers == loneAttackers || !f.repays(trip) {
			continue
		}
		if need := f.lanes[f.target].needed(trip, f.last); need > 0 && need <= from.ships[0] {
			f.add(source, trip, justEnough, toHold, everything)
			attackers++
		}
	}
}

// pooledCaptures lands ships from several planets on one turn: the first on
// which there are enough, a few on which another source could join by leaving
// now, and those on which the planet has just changed hands, to snipe it.
func (f *ideasFor) pooledCaptures() {
	var available, leavingNow series
	for _, source := range f.neighbours[f.target] {
		if from, trip := &f.lanes[source], f.trip(source); f.finalOwner(source) == us {
			available.addShifted(&from.spare, trip)
			leavingNow[trip] += from.spare[0]
		}
	}
	if f.finalOwner(f.target) != us {
		f.sureCapture(&available)
	}
	l, landings, waves := &f.lanes[f.target], 0, 0
	for turn := 1; turn <= f.last; turn++ {
		changing := l.owner[turn] != l.owner[turn-1] || turn > 1 && l.owner[turn-1] != l.owner[turn-2]
		interesting := landings == 0 || changing || leavingNow[turn] > 0 && landings < landingTurns
		if available[turn] == 0 || !interesting || !f.repays(turn) {
			continue
		}
		toTake, toKeep := l.needed(turn, turn), l.needed(turn, f.last)
		if toTake > 0 && toTake < toKeep && toTake <= available[turn] && waves < waveTurns {
			f.add(nearestFirst, turn, inWaves)
			f.add(farthestFirst, turn, inWaves)
			waves++
		}
		if toKeep > 0 && toKeep <= available[turn] {
			f.add(nearestFirst, turn, justEnough, toHold)
			if f.add(farthestFirst, turn, justEnough); l.owner[turn-1] != neutral {
				f.add(nearestFirst, turn, everything)
			}
			landings++
		}
	}
}

// sureCapture lands on the first turn on which we could outnumber both the
// target and all the help that could reach it.
func (f *ideasFor) sureCapture(available *series) {
	var help series
	for _, source := range f.neighbours[f.target] {
		if from, trip := &f.lanes[source], f.trip(source); f.finalOwner(source) == them {
			for t := f.theirDelay; t+trip <= f.last; t++ {
				if from.owner[t] == them {
					help[t+trip] += from.ships[t]
				}
			}
		}
	}
	l := &f.lanes[f.target]
	for turn := 1; turn < f.last; turn++ {
		need := l.needed(turn, turn)
		if need == 0 || available[turn] == 0 || !f.repays(turn) {
			continue
		}
		want, isNeutral := need+help[turn], l.owner[turn] == neutral
		if isNeutral && help[turn+1] == 0 {
			return // the other ideas are as sure
		} else if isNeutral { // a sniper lands a turn later
			want = need + max(0, help[turn+1]-l.growth)
		}
		if want <= available[turn] {
			f.list = append(f.list, idea{target: f.target, source: farthestFirst, turn: turn, size: stated, ships: want})
			if !isNeutral {
				f.add(nearestFirst, turn, everything)
			}
			return
		}
	}
}
