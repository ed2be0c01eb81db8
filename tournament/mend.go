package tournament

import (
	"context"

	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// ErrDamaged marks an error in a folder that [Mend] can put right.
var ErrDamaged = store.ErrDamaged

// A Repair says what [Mend] found and did.
type Repair struct {
	DamagedLines   int      // taken out of the maps and games
	KeptIn         string   // the file that they were added to
	RestoredGames  int      // from their replays
	RestoredMaps   int      // likewise
	DamagedReplays []string // left where they are; a result that is recorded still counts
	Games          int      // that the folder now has
}

// Mend makes a folder with damaged lines readable again. It keeps every sound line,
// checks each game against its replay, restores from the replays what it can, and
// deletes nothing. It calls onChore, if that is not nil, now and then.
func Mend(ctx context.Context, dir string, onChore func(Chore)) (*Repair, error) {
	repair, err := store.Mend(dir, chore.NewPacer(ctx, onChore))
	return (*Repair)(repair), err
}
