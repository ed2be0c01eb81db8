package tournament

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Folder reads a stored tournament, league or tuning, from this or any earlier release. It
// takes no lock and writes nothing, so a run may be adding to it. It is for one goroutine at a time.
type Folder struct {
	// Anchor, if not empty, names the bot at Elo 0 in place of the folder's own.
	Anchor string

	// OnMap and OnGame, if not nil, are told of each map and game that an update reads. A map
	// comes before the games that have its id, unless the folder has lost it. A league's bots
	// are named NAME@N, even while they are the latest.
	OnMap  func(id string, start *engine.State)
	OnGame func(*rundir.Game)

	// OnStep, if not nil, is told now and then how far some long work has got.
	OnStep func(task string, done int)

	// KeepHistory has updates fit the ratings for [Folder.History].
	KeepHistory bool

	reader  *store.Reader
	history []milestone
}

// NewFolder reads only a folder's manifest, which is enough for [Folder.Rows] and
// [Folder.Verify]. For results, set its fields and call [Folder.Update].
func NewFolder(dir string) (*Folder, error) {
	reader, err := store.NewReader(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{reader: reader}, nil
}

// Open returns a folder whose games have been read.
func Open(dir string) (*Folder, error) {
	f, err := NewFolder(dir)
	if err != nil {
		return nil, err
	}
	if _, err := f.Update(context.Background()); err != nil {
		return nil, err
	}
	return f, nil
}

// Manifest returns the folder's settings and bots.
func (f *Folder) Manifest() rundir.Manifest { return f.reader.Ledger.Manifest }

// ErrRewritten reports that what a [Folder] has read is no longer so, as when a bot is
// renamed, a game is voided or the folder is mended. Start again with a new one.
var ErrRewritten = store.ErrRewritten

// ErrNoAnchor marks the error for an Anchor that has not played.
var ErrNoAnchor = errors.New("it cannot be the anchor")

// Update reads the games that are new, each only once, and reports whether the results may have
// changed. After any error but [ErrRewritten] it may be called again, and goes on from where it
// stopped.
func (f *Folder) Update(ctx context.Context) (changed bool, err error) {
	var visit store.Visitor
	if f.OnMap != nil {
		visit.Map = f.visitMap
	}
	if f.OnGame != nil || f.KeepHistory {
		visit.Game = f.visitGame
	}
	changed, err = f.reader.Update(monitor.New(ctx, f.OnStep), visit)
	if err == nil && f.Anchor != "" && !hasPlayed(f.reader.Ledger, f.anchor()) {
		err = fmt.Errorf("no bot named %q has played in %s, so %w", f.Anchor, f.reader.Dir, ErrNoAnchor)
	}
	return changed, err
}

func (f *Folder) visitMap(m *store.Map) error {
	start, err := protocol.Parse([]byte(m.Text))
	if err == nil {
		f.OnMap(m.ID, start)
	}
	return err
}

func (f *Folder) visitGame(g *rundir.Game, start, end, length int64) {
	if f.OnGame != nil {
		f.OnGame(g)
	}
	if f.KeepHistory {
		f.passMilestone(milestone{start: start, end: end}, length)
	}
}

// anchor returns the ledger's index of the bot at Elo 0, or noAnchor.
func (f *Folder) anchor() int {
	if f.Anchor != "" {
		return f.Manifest().Find(f.Anchor)
	}
	return storedAnchor(f.reader.Ledger)
}

// Results returns those of the games read so far. Later updates do not change them.
func (f *Folder) Results() *Results { return resultsFrom(f.reader.Ledger.Snapshot(), f.anchor()) }

// Games reads the games of the results again, in the order in which they ended, with their bots
// and maps under their present names.
func (f *Folder) Games() iter.Seq2[*rundir.Game, error] {
	return func(yield func(*rundir.Game, error) bool) {
		for g, err := range f.Rows() {
			if err == nil {
				f.reader.Ledger.Rename(g, rundir.Bot.Label)
			}
			if !yield(g, err) {
				return
			}
		}
	}
}

// Maps reads each map of the results once, under its present name. An error is the last thing
// that it yields.
func (f *Folder) Maps() iter.Seq2[engine.Map, error] { return f.reader.Maps() }
