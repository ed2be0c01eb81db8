package lookahead

import (
	"context"
	"encoding/binary"
	"sync"

	"github.com/planetwars/planetwars/bots/champion/internal/network"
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
	thisTurn, lastTurn map[planKey]description
	recalledWork       int
}

// A planKey is all that a plan depends on.
type planKey struct {
	board    *engine.Board
	position string
	weights  planner.Weights
}

// A description is what a playout needs of a plan.
type description struct {
	orders   []engine.Order
	features *network.Features
	work     int
}

// startTurn forgets the plans from before the last turn.
func (m *memo) startTurn() {
	m.lastTurn = m.thisTurn
	m.thisTurn = nil
}

// describe returns what pl.Describe would. The caller must not change it.
func (m *memo) describe(ctx context.Context, pl *planner.Planner, s *engine.State, w *planner.Weights) description {
	q := planKey{s.Board, encodePosition(s), *w}
	if d, found := m.recall(q); found {
		return d
	}
	start := pl.Work()
	plan, features := pl.Describe(s, w)
	d := description{plan.Orders, features, pl.Work() - start}
	if finished := ctx.Err() == nil; finished {
		m.keep(q, d)
	}
	return d
}

func (m *memo) recall(q planKey) (description, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	a, found := m.thisTurn[q]
	if !found {
		a, found = m.lastTurn[q]
	}
	m.recalledWork += a.work
	return a, found
}

func (m *memo) keep(q planKey, a description) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.thisTurn == nil {
		m.thisTurn = make(map[planKey]description, len(m.lastTurn))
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
