package lookahead

import (
	"context"
	"encoding/binary"
	"sync"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
)

// A memo remembers the plans of playouts, which often meet the same position again.
// Its zero value is ready, and it is safe for concurrent use.
//
// A plan that is recalled still counts as work. Which thread gets to a position
// first then changes only the time taken, and never a move.
type memo struct {
	mu                 sync.Mutex
	thisTurn, lastTurn map[planKey]cachedPlan
	recalledWork       int
}

// A planKey is all that a plan depends on.
type planKey struct {
	board    *engine.Board
	position string
	weights  planner.Weights
}

type cachedPlan struct {
	plan planner.Plan
	work int
}

// startTurn forgets the plans from before the last turn.
func (m *memo) startTurn() {
	m.lastTurn = m.thisTurn
	m.thisTurn = nil
}

// quick returns what pl.Quick would. The caller must not change the plan.
func (m *memo) quick(ctx context.Context, pl *planner.Planner, s *engine.State, w *planner.Weights) planner.Plan {
	q := planKey{s.Board, encodePosition(s), *w}
	if plan, found := m.recall(q); found {
		return plan
	}
	start := pl.Work()
	plan := pl.Quick(s, w)
	if finished := ctx.Err() == nil; finished {
		m.keep(q, cachedPlan{plan, pl.Work() - start})
	}
	return plan
}

func (m *memo) recall(q planKey) (planner.Plan, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	a, found := m.thisTurn[q]
	if !found {
		a, found = m.lastTurn[q]
	}
	m.recalledWork += a.work
	return a.plan, found
}

func (m *memo) keep(q planKey, a cachedPlan) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.thisTurn == nil {
		m.thisTurn = make(map[planKey]cachedPlan, len(m.lastTurn))
	}
	m.thisTurn[q] = a
}

// encodePosition leaves out where fleets came from, which no plan depends on.
func encodePosition(s *engine.State) string {
	code := make([]byte, 0, 1024)
	add := func(numbers ...int) {
		for _, n := range numbers {
			code = binary.AppendUvarint(code, uint64(n))
		}
	}
	add(s.Turn)
	for _, p := range s.Planets {
		add(int(p.Owner), p.Ships)
	}
	for _, f := range s.Fleets {
		add(int(f.Owner), f.Ships, f.Destination, f.Remaining)
	}
	return string(code)
}
