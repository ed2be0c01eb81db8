package planner

import "slices"

// spareIdeas is how many ideas an unhasty plan tries again even though they lost
// when last tried.
const spareIdeas = 10

// gatherIdeas lists the ideas for every target. On a map too large for that, it
// leaves half the work for combining them, and starts elsewhere on each turn.
func (pl *Planner) gatherIdeas(turn int) {
	const stride = 97
	pl.ideas = pl.ideas[:0]
	pl.findSuppliers()
	planets := len(pl.planets)
	for i := 0; i < planets && !pl.mustStop(workPerPlan/2); i++ {
		pl.gatherIdeasFor((i + turn*stride) % planets)
	}
}

// gatherIdeasFor keeps those of a target's ideas that are possible and make
// different moves.
func (pl *Planner) gatherIdeasFor(target int) {
	pl.fingerprints = pl.fingerprints[:0]
	ideas := pl.scout.ideasFor(target)
	for i := range ideas {
		id := &ideas[i]
		if !pl.realize(id) {
			continue
		}
		fingerprint := pl.move.fingerprint()
		if slices.Contains(pl.fingerprints, fingerprint) {
			continue
		}
		pl.fingerprints = append(pl.fingerprints, fingerprint)

		var keep bool
		if pl.hasty {
			id.gain = pl.promise(id)
			keep = id.gain > 0
		} else {
			id.gain = pl.gain(id)
			keep = id.gain != impossible
		}
		if keep {
			pl.ideas = append(pl.ideas, *id)
		}
	}
}

// addBestMoves adds the move that gains most to the plan, while any gains.
func (pl *Planner) addBestMoves() {
	for pl.findBestMove() {
		pl.trial.commit(&pl.bestMove)
	}
}

// findBestMove sets pl.bestMove, and reports whether it gains. It assumes that an
// idea seldom gains from the moves before it, so it tries again only those whose
// last gain could still be the best.
func (pl *Planner) findBestMove() bool {
	bestGain := 0
	for tried := 0; tried < len(pl.ideas) && !pl.mustStop(0); tried++ {
		id := moveBestToFront(pl.ideas[tried:])
		spare := !pl.hasty && tried < spareIdeas && bestGain == 0 && id.gain != impossible
		if id.gain <= bestGain && !spare {
			break
		}
		pl.try(id)
		if id.gain > bestGain {
			bestGain = id.gain
			pl.bestMove, pl.move = pl.move, pl.bestMove
		}
	}
	return bestGain > 0
}

// try works an idea out into pl.move, and sets its gain.
func (pl *Planner) try(id *idea) {
	id.gain = impossible
	if pl.realize(id) {
		id.gain = pl.gain(id)
	}
}

// moveBestToFront is one step of a selection sort, as few steps are needed.
func moveBestToFront(ideas []idea) *idea {
	best, bestGain := 0, ideas[0].gain
	for i := range ideas {
		if gain := ideas[i].gain; gain > bestGain {
			best, bestGain = i, gain
		}
	}
	ideas[0], ideas[best] = ideas[best], ideas[0]
	return &ideas[0]
}
