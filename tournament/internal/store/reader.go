package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"reflect"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Reader is the one way into a folder's journals. It sees them as they stood when it was made
// or last updated, while a run may add to them. It takes no lock and writes nothing.
type Reader struct {
	Dir    string
	Ledger *Ledger // It has no maps or games until the first update.

	manifest    rundir.Manifest // It is as last read, whereas a run changes the ledger's.
	voided      rundir.VoidLog
	maps, games bookmark
	isUpdated   bool
}

// NewReader reads no more than the folder's manifest.
func NewReader(dir string) (*Reader, error) {
	r := &Reader{Dir: dir}
	if err := r.survey(); err != nil {
		return nil, err
	}
	if err := r.startLedger(); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Reader) startLedger() error {
	r.Ledger = NewLedger(r.manifest)
	return r.Ledger.setVoided(r.voided, r.Dir)
}

// survey fixes what the folder holds, without reading its journals. It goes against the
// order in which a run writes, so that all that a game refers to is there.
func (r *Reader) survey() (err error) {
	if _, err := os.Stat(r.Dir); err != nil {
		return err
	}
	if err := r.games.measure(rundir.GamesFile.In(r.Dir)); err != nil {
		return err
	}
	if err := r.maps.measure(rundir.MapsFile.In(r.Dir)); err != nil {
		return err
	}
	if r.voided, err = rundir.ReadVoidLog(r.Dir); err != nil {
		return err
	}
	r.manifest, err = rundir.ReadManifest(r.Dir)
	return err
}

// ErrRewritten reports that what a [Reader] has read is no longer so.
var ErrRewritten = errors.New("the folder has been rewritten")

// A Visitor is told of what an update adds to the ledger. Either function may be nil.
type Visitor struct {
	Map func(*Map) error
	// Game is given a game under its map's present name and its bots' names, not their
	// labels. Its line fills the journal's bytes from start to end, of length in all.
	Game func(g *rundir.Game, start, end, length int64)
}

// Update takes what is new in the folder into the ledger, and reports whether anything was.
// After any error but [ErrRewritten], a later call goes on from where this one stopped.
func (r *Reader) Update(m monitor.Monitor, visit Visitor) (changed bool, err error) {
	later := *r
	if err := later.survey(); err != nil {
		return false, err
	}
	if !r.isUpdated {
		if err := later.startLedger(); err != nil {
			return false, err
		}
		later.isUpdated = true
	} else if !r.continuesIn(later.manifest) || len(later.voided.Games) != len(r.voided.Games) || !r.maps.holds() || !r.games.holds() {
		return false, ErrRewritten
	}
	changed = !r.isUpdated || !reflect.DeepEqual(later.manifest, r.manifest)
	*r = later
	r.Ledger.SetManifest(r.manifest)
	before := r.Ledger.Games()
	if err := r.read(m, visit); err != nil {
		return false, err
	}
	return changed || r.Ledger.Games() > before, nil
}

// continuesIn reports whether a manifest has the anchor of the last, and all its bots under
// their names.
func (r *Reader) continuesIn(m rundir.Manifest) bool {
	if len(m.Bots) < len(r.manifest.Bots) || m.Anchor != r.manifest.Anchor {
		return false
	}
	for i, b := range r.manifest.Bots {
		if m.Bots[i].ID != b.ID || m.Bots[i].Name != b.Name {
			return false
		}
	}
	return true
}

// read takes in the lines past the bookmarks.
func (r *Reader) read(m monitor.Monitor, visit Visitor) error {
	err := r.maps.advance(m.Begin("reading maps"), func(l line) error { return r.addMap(l, visit) })
	if err != nil {
		return err
	}
	return r.games.advance(m.Begin("reading games"), func(l line) error { return r.addGame(l, visit) })
}

func (r *Reader) addMap(l line, visit Visitor) error {
	m, err := decodeMap(l.text)
	if err != nil {
		return damaged(r.maps.path, l, err)
	}
	i, known := r.Ledger.FindMap(m.ID)
	if known && len(r.Ledger.GamesOn[i]) > 0 { // It is renamed, or was lost and is back.
		return ErrRewritten
	}
	if !known && visit.Map != nil {
		if err := visit.Map(m); err != nil {
			return damaged(r.maps.path, l, err)
		}
	}
	r.Ledger.SetMap(m.ID, m.Name)
	return nil
}

func (r *Reader) addGame(l line, visit Visitor) error {
	g, err := r.Ledger.decodeGame(l.text)
	if err != nil {
		return damaged(r.games.path, l, err)
	}
	before := r.Ledger.Games()
	r.Ledger.Add(g)
	if isRepeated := r.Ledger.Games() == before; !isRepeated && visit.Game != nil {
		r.Ledger.Rename(g, func(b rundir.Bot) string { return b.Name })
		visit.Game(g, l.offset, l.end(), r.games.length)
	}
	return nil
}

// GamesLength returns how many bytes of the journal of games have been read.
func (r *Reader) GamesLength() int64 { return r.games.last.end() }

// Rows reads the games that count in the results, as they are stored and in the order in which
// they ended. It needs no update, and goes on after an error that wraps [ErrDamaged].
func (r *Reader) Rows() iter.Seq2[*rundir.Game, error] {
	return func(yield func(*rundir.Game, error) bool) {
		seen := idSet{}
		err := r.games.each(func(l line) error {
			g, err := r.Ledger.decodeGame(l.text)
			switch {
			case err != nil:
				return proceed(yield(nil, damaged(r.games.path, l, err)))
			case seen.has(g.ID):
				return nil
			}
			seen.add(g.ID)
			return proceed(yield(g, nil))
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(nil, err)
		}
	}
}

// Maps reads each of the ledger's maps once, under its present name. An error is the last
// thing that it yields.
func (r *Reader) Maps() iter.Seq2[engine.Map, error] {
	return func(yield func(engine.Map, error) bool) {
		seen := map[int32]bool{}
		err := r.maps.each(func(l line) error {
			m, err := decodeMap(l.text)
			if err != nil {
				return damaged(r.maps.path, l, err)
			}
			i, known := r.Ledger.FindMap(m.ID)
			if !known || seen[i] {
				return nil
			}
			seen[i] = true
			start, err := protocol.Parse([]byte(m.Text))
			if err != nil {
				return err
			}
			return proceed(yield(engine.Map{Name: r.Ledger.Maps[i].Name, Start: start}, nil))
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(engine.Map{}, err)
		}
	}
}

// Map reads the map with an id, under its present name. It needs no update.
func (r *Reader) Map(id string) (engine.Map, error) {
	var found *Map
	err := r.maps.each(func(l line) error {
		if bytes.Contains(l.text, []byte(id)) {
			if m, err := decodeMap(l.text); err == nil && m.ID == id {
				found = m
			}
		}
		return nil
	})
	if err != nil {
		return engine.Map{}, err
	}
	if found == nil {
		return engine.Map{}, fmt.Errorf("%s has no sound line for the map %s: %w", r.maps.path, id, ErrDamaged)
	}
	start, err := protocol.Parse([]byte(found.Text))
	return engine.Map{Name: found.Name, Start: start}, err
}

// A Map is a line of the maps file. A later line with the same id renames it.
type Map struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Text string `json:"text"`
}

func decodeMap(line []byte) (*Map, error) {
	m := new(Map)
	if err := json.Unmarshal(line, m); err != nil {
		return nil, err
	}
	if m.ID != MakeID(m.Text) {
		return nil, errors.New("the map does not match its id")
	}
	return m, nil
}

var errStopped = errors.New("the caller has seen enough")

func proceed(more bool) error {
	if more {
		return nil
	}
	return errStopped
}

// An idSet holds the ids that [MakeID] makes, in 8 bytes each.
type idSet map[uint64]struct{}

func (s idSet) add(id string) {
	if number, err := parseHash(id); err == nil {
		s[number] = struct{}{}
	}
}

func (s idSet) has(id string) bool {
	number, err := parseHash(id)
	_, found := s[number]
	return found && err == nil
}
