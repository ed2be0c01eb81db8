package tournament

import (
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
func Open(dir string) (*Folder, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir, ledger: newLedger(m)}
	f.mapsLength, err = readJournal(filepath.Join(dir, mapsFile), func(m *storedMap) error {
		if m.ID != makeID(m.Text) {
			return errors.New("the map does not match its id")
		}
		f.ledger.setMap(m.ID, m.Name)
		return nil
	})
	if err != nil {
		return nil, err
	}
	f.gamesLength, err = readJournal(filepath.Join(dir, gamesFile), func(g *Game) error {
		key, err := f.ledger.keyOf(g)
		if err == nil {
			err = f.ledger.add(key, &g.Result)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Results returns the results of all the folder's games.
func (f *Folder) Results() *Results { return f.ledger.results() }

// Games reads the games that count in the results, in the order in which they
// ended, with their bots and maps under their present names. An error is the
// last thing that it yields.
func (f *Folder) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		seen := map[gameKey]bool{}
		_, err := readJournal(filepath.Join(f.dir, gamesFile), func(g *Game) error {
			key, err := f.ledger.keyOf(g)
			if _, counted := f.ledger.games[key]; err != nil || !counted || seen[key] {
				return nil // the line was added after Open
			}
			seen[key], g.Map = true, f.ledger.maps[key.mapIndex].Name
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
		_, err := readJournal(filepath.Join(f.dir, mapsFile), func(m *storedMap) error {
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
	return filepath.Join(dir, replaysDir, gameID+".json.gz")
}
