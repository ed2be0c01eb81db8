package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Copy is a new folder for games that were played in another. Its ids and its games' seeds
// follow from the names that it is given, so they tell nothing of the original's.
type Copy struct{ store *store.Store }

// NewCopy starts one in an empty folder. It gives the manifest's bots their ids, so that
// manifest's Anchor is a name. The caller must close it.
func NewCopy(ctx context.Context, dir string, m rundir.Manifest, maps []engine.Map) (*Copy, error) {
	m.Bots = slices.Clone(m.Bots)
	for i, b := range m.Bots {
		m.Bots[i].ID = store.MakeID(b.Name)
	}
	if m.Anchor != "" {
		m.Anchor = store.MakeID(m.Anchor)
	}
	s, err := store.Open(dir, m, monitor.New(ctx, nil))
	if err != nil {
		return nil, err
	}
	if err = m.Write(dir); err == nil {
		err = s.Begin(true)
	}
	for i := 0; err == nil && i < len(maps); i++ {
		s.Ledger.SetMap(store.MapID(maps[i].Start), maps[i].Name)
		err = errors.Join(s.AddMap(maps[i]), ctx.Err())
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return &Copy{s}, nil
}

// A Place is where a game belongs in a copy: its map and bots, by index, and its round.
type Place = store.Key

// Row returns the row of a game that has a result but no replay.
func (c *Copy) Row(p Place, result replay.Result) *rundir.Game {
	g := c.store.Ledger.Identify(p)
	g.Result = result
	c.store.Ledger.Rename(&g, func(b rundir.Bot) string { return b.Name })
	return &g
}

// AddReplay gives a replay its new names and seed, stores it, and returns its row. It may be
// called from many goroutines.
func (c *Copy) AddReplay(p Place, r *replay.Replay) (*rundir.Game, error) {
	g := c.Row(p, r.Result)
	r.Result, r.Seed = g.Result, g.Seed
	store.SetResult(g, r)
	return g, c.store.AddReplay(g.ID, r)
}

// AddRow stores a game's row, after any replay.
func (c *Copy) AddRow(g *rundir.Game) error { return c.store.AddGame(g) }

// Close waits until the copy is on the disk.
func (c *Copy) Close() error { return c.store.Close() }
