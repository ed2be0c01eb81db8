package store

import (
	"errors"
	"iter"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/chore"
)

// A Folder is a stored tournament as it stood when opened. A run may still be
// adding to it.
type Folder struct {
	Dir                     string
	Ledger                  *Ledger
	mapsLength, gamesLength int64 // of the journals' whole lines
}

// Read opens a folder without locking it.
func Read(dir string, p chore.Pacer) (*Folder, error) {
	f, err := survey(dir)
	if err != nil {
		return nil, err
	}
	if err := f.read(p); err != nil {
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
	f := &Folder{Dir: dir}
	if f.gamesLength, err = lengthOfLines(f.path(gamesFile)); err != nil {
		return nil, err
	}
	if f.mapsLength, err = lengthOfLines(f.path(mapsFile)); err != nil {
		return nil, err
	}
	m, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	f.Ledger = NewLedger(m)
	return f, nil
}

func (f *Folder) path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) read(p chore.Pacer) error {
	step := p.Begin("reading maps")
	err := f.eachMap(func(m *Map) error {
		f.Ledger.SetMap(m.ID, m.Name)
		return step()
	})
	if err != nil {
		return err
	}
	step = p.Begin("reading games")
	return f.eachGame(func(g *Game) error {
		f.Ledger.Add(g)
		return step()
	})
}

func (f *Folder) eachMap(use func(*Map) error) error {
	return readJournal(f.path(mapsFile), f.mapsLength, decodeMap, use)
}

func (f *Folder) eachGame(use func(*Game) error) error {
	return readJournal(f.path(gamesFile), f.gamesLength, f.Ledger.decodeGame, use)
}

// Games reads the games that count in the results, in the order in which they
// ended, with their bots and maps under their present names. An error is the
// last thing that it yields.
func (f *Folder) Games() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		seen := map[Key]bool{}
		err := f.eachGame(func(g *Game) error {
			key := f.Ledger.keyOf(g)
			if seen[key] {
				return nil
			}
			seen[key] = true
			g.Map = f.Ledger.Maps[key.Map].Name
			for seat, bot := range key.Bots {
				g.Bots[seat] = f.Ledger.Manifest.Bots[bot].Label()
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
		err := f.eachMap(func(m *Map) error {
			i, known := f.Ledger.mapIndex[m.ID]
			if !known || seen[i] {
				return nil
			}
			seen[i] = true
			start, err := protocol.Parse([]byte(m.Text))
			if err != nil {
				return err
			}
			return proceed(yield(engine.Map{Name: f.Ledger.Maps[i].Name, Start: start}, nil))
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
