package lookahead

import (
	"context"

	"github.com/planetwars/planetwars/engine"
)

// Observe leaves the search as [Search.Choose] would, without choosing. All that it carries
// from turn to turn is how well each style has foretold the enemy.
func (se *Search) Observe(ctx context.Context, s *engine.State) {
	pl := se.planners[0]
	pl.Stop = ctx.Done()
	se.opponent.observe(s)
	start := pl.Work()
	pl.Quick(s, &se.weights)
	if se.breadth.affordableTurns(pl.Work()-start) > 0 {
		se.opponent.predict(pl, s)
	}
}
