// Package planner finds a good plan for one side without searching the other's
// replies. It is the champion's judgement, and the policy of its playouts.
//
//   - Each planet has a timeline: its future under the fleets in flight and the
//     shipments that are planned (timeline.go). From it follow the ships that the
//     planet can spare and offer to others on each turn (reserves.go).
//   - A verdict values a planet as its timeline leaves it, and as it would fare if
//     both sides threw everything at it (verdict.go). A position sums the verdicts.
//   - A scout has ideas for captures, defences and transfers (ideas.go), each of
//     which is worked out into a move (move.go), screened (promise.go) and tried
//     (trial.go, gain.go).
//   - A plan grows by the move that gains most, while any gains (greedy.go).
package planner

import (
	"slices"

	"github.com/planetwars/planetwars/bots/champion/internal/vector"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
)

// A Plan is what the planner means to do. Only its first turn is played: the bot
// plans afresh each turn.
type Plan struct {
	Orders []engine.Order // These are this turn's, normalized.
	Owners []int8         // Each planet's at the horizon is 1 for us, -1 for the enemy, or 0.
	Worth  int            // This is what it adds to our lead in ships by the horizon, less its risks.
	Value  int            // This is the worth with the bonuses that steer the planner.
}

// A Planner builds plans for whoever is [engine.Me] in a state. It reuses its
// memory, so each goroutine needs its own.
type Planner struct {
	// Stop, once closed, makes the planner return what it has so far.
	Stop <-chan struct{}

	turnLimit int
	workLimit int  // It is for the plan in hand.
	hasty     bool // The ideas that seldom gain are skipped.
	laterOnly bool // No move is added that launches now.

	position
	front     front
	scout     scout
	trial     trial
	suppliers []int  // These planets are ours now or in the end.
	ideas     []idea // The plan in hand may yet use these.
	move      move   // This is the one last worked out.
	bestMove  move

	// The rest is scratch space.
	start         snapshot
	theirView     engine.State
	future        forecast.Forecast
	sketch        timeline
	sketchBalance vector.Series
	fingerprints  []uint64
}

// workPerPlan is never reached on a contest map. On a huge one it keeps a plan to
// about a fifth of a second.
const workPerPlan = 40_000_000

// New returns a planner for a game of at most so many turns.
func New(turnLimit int) *Planner {
	pl := &Planner{turnLimit: turnLimit}
	pl.scout.Planner = pl
	pl.trial.position = &pl.position
	return pl
}

// Work counts the turns of planets that the planner has accounted for, whether one
// by one or by a short cut. It is the same on every machine, and so measures
// thinking better than a clock.
func (pl *Planner) Work() int { return pl.work }

// Quick returns a good plan, from only the ideas that promise a gain.
func (pl *Planner) Quick(s *engine.State, w *Weights) Plan {
	pl.setUp(s, w)
	pl.gatherIdeas(s.Turn)
	pl.addBestMoves()
	return pl.plan()
}

// Appraise returns the plan that gives exactly these orders on this turn, and the
// best that it can find on later turns. The orders must be legal.
func (pl *Planner) Appraise(s *engine.State, w *Weights, orders []engine.Order) Plan {
	pl.setUp(s, w)
	var given move
	for _, o := range engine.Normalize(slices.Clone(orders)) {
		given.shipments = append(given.shipments, shipment{Order: o})
	}
	pl.trial.commit(&given)
	pl.laterOnly = true
	pl.gatherIdeas(s.Turn)
	pl.addBestMoves()
	return pl.plan()
}

// setUp starts a hasty plan with no moves.
func (pl *Planner) setUp(s *engine.State, w *Weights) {
	newBoard, oldLast := pl.board != s.Board, pl.last
	if newBoard {
		pl.setBoard(s.Board)
	}
	pl.hasty, pl.laterOnly = true, false
	pl.workLimit = pl.work + workPerPlan
	pl.future.Reset(s)
	pl.outlook.reset(w, pl.horizonFor(w.Horizon), s.Turn, pl.turnLimit, pl.future.Value(engine.Me))
	if newBoard || pl.last != oldLast {
		pl.resize()
	}
	pl.reset(s)
	pl.front.survey(&pl.position)
}

// resize fits the planner's memory to the board and the turns in view.
func (pl *Planner) resize() {
	pl.position.resize()
	pl.trial.resize()
	pl.scout.resize()
	pl.sketchBalance = pl.sketchBalance.Resized(pl.last + 1)
}

// mustStop reports whether no more than so much work is left for the plan in hand.
func (pl *Planner) mustStop(reserve int) bool {
	return pl.workLimit-pl.work <= reserve || pl.Stop != nil && isClosed(pl.Stop)
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// plan sums up the plan in hand.
func (pl *Planner) plan() Plan {
	p := Plan{Owners: make([]int8, len(pl.planets)), Worth: pl.value(pl.total)}
	p.Value = p.Worth + pl.bonus
	for i := range p.Owners {
		p.Owners[i] = int8(pl.planets[i].finalOwner)
	}
	for _, s := range pl.shipments {
		if s.leavesNow() {
			p.Orders = append(p.Orders, s.Order)
		}
	}
	p.Orders = engine.Normalize(p.Orders)
	return p
}
