package tournament

import (
	"context"

	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// ErrDamaged marks an error in a folder that [Mend] can put right.
var ErrDamaged = store.ErrDamaged

// A Repair says what [Mend] found and did.
type Repair = store.Repair

// Mend makes a folder with damaged lines readable again. It keeps every sound line,
// checks each game against its replay, restores from the replays what it can, and
// deletes nothing. It calls onStep, if that is not nil, now and then.
func Mend(ctx context.Context, dir string, onStep func(task string, done int)) (*Repair, error) {
	return store.Mend(dir, monitor.New(ctx, onStep))
}
