package analysis

import (
	"context"

	"github.com/planetwars/planetwars/engine"
)

// leastCost is that of the smallest mistake worth telling.
const leastCost = 2 * point

// A depth says how thoroughly a move is examined.
type depth struct {
	candidates int
	heats      int // Each move has so many playouts, to choose the best.
	finals     int // The best has so many more, so that its luck in the heats does not count.
	turns      int // A playout lasts so long.
}

// The depths, for ever larger maps.
var (
	fullDepth  = depth{candidates: 4, heats: 3, finals: 12, turns: 8}
	briefDepth = depth{candidates: 2, heats: 1, finals: 3, turns: 4}
	leastDepth = depth{candidates: 1, heats: 1, finals: 1, turns: 1}
)

// depthFor returns the deepest at which a budget allows for a few moves.
func depthFor(workPerTurn, budget int) depth {
	const fewMoves = 2
	for _, d := range []depth{fullDepth, briefDepth} {
		playouts := (1+d.candidates)*d.heats + 2*d.finals
		if fewMoves*playouts*d.turns*workPerTurn <= budget {
			return d
		}
	}
	return leastDepth
}

// An examination looks for a better move than the one that [engine.Me] played in a position.
type examination struct {
	judge    *judge
	state    *engine.State
	assessed assessment
	glance   glance
	depth    depth
}

func newExamination(j *judge, s *engine.State, budget int) *examination {
	before := j.work()
	assessed := j.assess(s, cast{})
	d := depthFor(j.work()-before, budget)
	return &examination{j, s, assessed, glance{j, s, assessed.theirs}, d}
}

// verdict finds a mistake only if another move does better in most playouts. Its cost is
// measured from that move, or from the position's own chance if that is less.
func (e *examination) verdict(ctx context.Context, orders []engine.Order) (m Mistake, isMistake bool) {
	played := candidate{orders: orders, glance: e.glance.chanceAfter(orders)}
	best, found := e.bestInHeats(ctx, played)
	if !found {
		return m, false
	}
	worse, worseChance := e.try(ctx, played, e.depth.heats, e.depth.finals)
	better, betterChance := e.try(ctx, best, e.depth.heats, e.depth.finals)
	cost := min(betterChance, e.assessed.chance) - worseChance
	if cost < leastCost || 2*better.winsOver(worse) <= e.depth.finals {
		return m, false
	}
	m = explain(e.state, e.judge.turnsLeft(e.state), worse, better)
	m.Cost = cost.rounded()
	return m, true
}

// bestInHeats returns the candidate of most merit, if any gains on the played move.
func (e *examination) bestInHeats(ctx context.Context, played candidate) (best candidate, found bool) {
	_, baseline := e.try(ctx, played, 0, e.depth.heats)
	var bestMerit Chance
	for _, c := range e.candidates(played) {
		_, chance := e.try(ctx, c, 0, e.depth.heats)
		if merit := c.merit(chance - baseline); merit > bestMerit {
			best, bestMerit = c, merit
		}
	}
	return best, bestMerit > 0
}

// candidates returns the most promising moves that are an edit or two from the played one, with
// the champion's moves as the models.
func (e *examination) candidates(played candidate) []candidate {
	models := [][]engine.Order{e.assessed.ours}
	if e.depth == leastDepth {
		return shortlist(e.glance, played, nil, append(models, nil), 1)
	}
	if e.depth == fullDepth {
		models = append(models, e.judge.adviser.Moves(e.state)...)
	}
	best := shortlist(e.glance, played, nil, append(edits(e.state, played.orders, models), nil), e.depth.candidates)
	if len(best) == 0 {
		return best
	}
	return shortlist(e.glance, played, best, edits(e.state, best[0].orders, models), e.depth.candidates)
}

// try plays a move out with so many casts from the first, and returns its chance. A third of
// that is the glance, which allows for the attacks that no playout happened to make.
func (e *examination) try(ctx context.Context, c candidate, firstCast, casts int) (*trial, Chance) {
	t := newTrial(e.state, c.orders)
	for n := range casts {
		e.judge.playOut(ctx, e.state, t, numberedCast(firstCast+n), e.depth.turns)
	}
	return t, (2*t.meanChance() + c.glance) / 3
}
