package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"reflect"

	"github.com/planetwars/planetwars/tournament/internal/chore"
)

// A Tail reads a folder a part at a time, as runs add to it. It takes no lock.
type Tail struct {
	Ledger *Ledger // nil until the first Read

	manifest    Manifest // as last read
	maps, games bookmark
}

// ErrRewritten reports that what a [Tail] has read is no longer so.
var ErrRewritten = errors.New("the folder has been rewritten")

// A TailVisitor is told of what a [Tail] adds to its ledger.
type TailVisitor struct {
	Map func(*Map) error
	// Game is given a game under its map's present name and its bots' names, not their
	// labels. Its line fills the journal's bytes from start to end, of length in all.
	Game func(g *Game, start, end, length int64)
}

// Read takes in what is new in a folder, and reports whether anything was. After any
// error but [ErrRewritten], a later call goes on from where this one stopped.
func (t *Tail) Read(dir string, p chore.Pacer, visit TailVisitor) (changed bool, err error) {
	f, err := survey(dir)
	if err != nil {
		return false, err
	}
	manifest := f.Ledger.Manifest
	if !t.continuesIn(manifest) || !t.maps.holds(f.path(mapsFile)) || !t.games.holds(f.path(gamesFile)) {
		return false, ErrRewritten
	}
	changed = !reflect.DeepEqual(manifest, t.manifest)
	t.manifest = manifest
	if t.Ledger == nil {
		t.Ledger = NewLedger(manifest)
	}
	t.Ledger.SetManifest(manifest)

	gamesBefore := t.Ledger.Games()
	if err := t.readMaps(f, p, visit); err != nil {
		return false, err
	}
	if err := t.readGames(f, p, visit); err != nil {
		return false, err
	}
	return changed || t.Ledger.Games() > gamesBefore, nil
}

// GamesLength returns how many bytes of the journal of games have been read.
func (t *Tail) GamesLength() int64 { return t.games.last.end() }

// continuesIn reports whether a manifest has the anchor of the last, and all its bots under
// their names.
func (t *Tail) continuesIn(m Manifest) bool {
	if len(m.Bots) < len(t.manifest.Bots) || t.Ledger != nil && m.Anchor != t.manifest.Anchor {
		return false
	}
	for i, b := range t.manifest.Bots {
		if m.Bots[i].ID != b.ID || m.Bots[i].Name != b.Name {
			return false
		}
	}
	return true
}

func (t *Tail) readMaps(f *Folder, p chore.Pacer, visit TailVisitor) error {
	step := p.Begin("reading maps")
	return t.maps.advance(f.path(mapsFile), f.mapsLength, step, func(l line) error {
		m, err := decodeMap(l.text)
		if err != nil {
			return damaged(f.path(mapsFile), l, err)
		}
		i, known := t.Ledger.FindMap(m.ID)
		if known && len(t.Ledger.GamesOn[i]) > 0 { // it is renamed, or was lost and is back
			return ErrRewritten
		}
		if !known {
			if err := visit.Map(m); err != nil {
				return damaged(f.path(mapsFile), l, err)
			}
		}
		t.Ledger.SetMap(m.ID, m.Name)
		return nil
	})
}

func (t *Tail) readGames(f *Folder, p chore.Pacer, visit TailVisitor) error {
	step := p.Begin("reading games")
	return t.games.advance(f.path(gamesFile), f.gamesLength, step, func(l line) error {
		g, err := t.Ledger.decodeGame(l.text)
		if err != nil {
			return damaged(f.path(gamesFile), l, err)
		}
		before := t.Ledger.Games()
		t.Ledger.Add(g)
		if t.Ledger.Games() == before { // a repeated line
			return nil
		}
		key := t.Ledger.keyOf(g)
		g.Map = t.Ledger.Maps[key.Map].Name
		for seat, bot := range key.Bots {
			g.Bots[seat] = t.Ledger.Manifest.Bots[bot].Name
		}
		visit.Game(g, l.offset, l.end(), f.gamesLength)
		return nil
	})
}

// A bookmark is how far a journal has been read.
type bookmark struct {
	last line
	file fs.FileInfo
}

// advance visits the lines past the bookmark, and moves it past each that is accepted.
func (b *bookmark) advance(path string, length int64, step func() error, visit func(line) error) error {
	if b.last.text == nil {
		b.file = identify(path)
	}
	return eachLineAfter(path, b.last, length, func(l line) error {
		if err := visit(l); err != nil {
			return err
		}
		b.last = l
		return step()
	})
}

// identify returns nil for a file that is not there, of which no line is read. It opens
// the file because on Windows [os.Stat] leaves the identity to be looked up later, by name.
func identify(path string) fs.FileInfo {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	info, _ := file.Stat()
	return info
}

// holds reports whether a journal is the same file, with the last line read still in its
// place. Mending replaces the file, and recovering from a power cut shortens it.
func (b *bookmark) holds(path string) bool {
	if b.last.text == nil {
		return true
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil || !os.SameFile(info, b.file) {
		return false
	}
	text := make([]byte, len(b.last.text))
	_, err = file.ReadAt(text, b.last.offset)
	return err == nil && bytes.Equal(text, b.last.text)
}
