package tournament

import (
	"context"
	"fmt"
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/store"
)

// A Folder is a stored tournament as it stood when opened. A run may still be
// adding to it.
type Folder struct {
	stored *store.Folder
}

// A Chore is how far some long work other than play has got.
type Chore struct {
	What string // such as "reading games"
	Done int    // so many of them
}

// Open reads a folder written by this or any earlier release.
func Open(dir string) (*Folder, error) { return OpenContext(context.Background(), dir, nil) }

// OpenContext is like [Open], but stops once ctx is done, and tells onChore, if that
// is not nil, how far it has got.
func OpenContext(ctx context.Context, dir string, onChore func(Chore)) (*Folder, error) {
	stored, err := store.Read(dir, chore.NewPacer(ctx, onChore))
	if err != nil {
		return nil, err
	}
	return &Folder{stored}, nil
}

// Results returns the results of all the folder's games.
func (f *Folder) Results() *Results { return newResults(f.stored.Ledger) }

// ResultsFrom is like [Folder.Results], but with the named bot at Elo 0.
func (f *Folder) ResultsFrom(anchor string) (*Results, error) {
	l := f.stored.Ledger
	bot := l.Manifest.Find(anchor)
	if bot < 0 || l.Tallies[bot].Games() == 0 {
		return nil, fmt.Errorf("no bot named %q has played in %s, so it cannot be the anchor", anchor, f.stored.Dir)
	}
	return resultsFrom(l, bot), nil
}

// Games reads the games that count in the results, in the order in which they
// ended, with their bots and maps under their present names. An error is the
// last thing that it yields.
func (f *Folder) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for g, err := range f.stored.Games() {
			if !yield((*Game)(g), err) {
				return
			}
		}
	}
}

// Maps reads each of the folder's maps once, under its present name. An error
// is the last thing that it yields.
func (f *Folder) Maps() iter.Seq2[engine.Map, error] { return f.stored.Maps() }

// ReplayPath returns where a tournament folder keeps a game's replay, if it
// keeps replays.
func ReplayPath(dir, gameID string) string { return store.ReplayPath(dir, gameID) }
