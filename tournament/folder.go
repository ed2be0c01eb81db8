package tournament

import (
	"context"
	"errors"
	"iter"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// A Folder is a stored tournament as it stood when opened. A run may still be
// adding to it.
type Folder struct {
	dir                     string
	ledger                  *ledger
	mapsLength, gamesLength int64 // of the journals' whole lines
}

// Open reads a folder written by this or any earlier release.
func Open(dir string) (*Folder, error) { return OpenContext(context.Background(), dir, nil) }

// OpenContext is like [Open], but stops once ctx is done, and tells onChore, if that
// is not nil, how far it has got.
func OpenContext(ctx context.Context, dir string, onChore func(Chore)) (*Folder, error) {
	f, err := survey(dir)
	if err != nil {
		return nil, err
	}
	if err := f.read(pacer{ctx, onChore}); err != nil {
		return nil, err
	}
	return f, nil
}

// survey fixes what a folder holds, without reading its journals. It goes against the
// order in which a run writes, so that all that a game refers to is there.
func survey(dir string) (_ *Folder, err error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	f := &Folder{dir: dir}
	if f.gamesLength, err = lengthOfLines(f.path(gamesFile)); err != nil {
		return nil, err
	}
	if f.mapsLength, err = lengthOfLines(f.path(mapsFile)); err != nil {
		return nil, err
	}
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	f.ledger = newLedger(m)
	return f, nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) read(p pacer) error {
	step := p.begin("reading maps")
	err := f.eachMap(func(m *storedMap) error {
		f.ledger.setMap(m.ID, m.Name)
		return step()
	})
	if err != nil {
		return err
	}
	step = p.begin("reading games")
	return f.eachGame(func(g *Game) error {
		f.ledger.add(g)
		return step()
	})
}

func (f *Folder) eachMap(use func(*storedMap) error) error {
	return readJournal(f.path(mapsFile), f.mapsLength, decodeMap, use)
}

func (f *Folder) eachGame(use func(*Game) error) error {
	return readJournal(f.path(gamesFile), f.gamesLength, f.ledger.decodeGame, use)
}

// Results returns the results of all the folder's games.
func (f *Folder) Results() *Results { return f.ledger.results() }

// Games reads the games that count in the results, in the order in which they
// ended, with their bots and maps under their present names. An error is the
// last thing that it yields.
func (f *Folder) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		seen := map[gameKey]bool{}
		err := f.eachGame(func(g *Game) error {
			key := f.ledger.keyOf(g)
			if seen[key] {
				return nil
			}
			seen[key] = true
			g.Map = f.ledger.maps[key.mapIndex].Name
			for seat, bot := range key.bots {
				g.Bots[seat] = f.ledger.manifest.Bots[bot].Name
			}
			return proceed(yield(g, nil))
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// Maps reads each of the folder's maps once, under its present name. An error
// is the last thing that it yields.
func (f *Folder) Maps() iter.Seq2[engine.Map, error] {
	return func(yield func(engine.Map, error) bool) {
		seen := map[int32]bool{}
		err := f.eachMap(func(m *storedMap) error {
			i, known := f.ledger.mapIndex[m.ID]
			if !known || seen[i] {
				return nil
			}
			seen[i] = true
			start, err := protocol.Parse([]byte(m.Text))
			if err != nil {
				return err
			}
			return proceed(yield(engine.Map{Name: f.ledger.maps[i].Name, Start: start}, nil))
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(engine.Map{}, err)
		}
	}
}

var errStopped = errors.New("the caller has seen enough")

func proceed(more bool) error {
	if more {
		return nil
	}
	return errStopped
}

// ReplayPath returns where a tournament folder keeps a game's replay, if it
// keeps replays.
func ReplayPath(dir, gameID string) string {
	return filepath.Join(dir, replaysDir, gameID+replaySuffix)
}
