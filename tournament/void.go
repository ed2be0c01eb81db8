package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/planetwars/planetwars/tournament/internal/audit"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Job returns the game of one of the folder's rows, to be played again. It has the map's present
// name, and lacks its bots.
func (f *Folder) Job(g *rundir.Game) (Job, error) {
	if err := f.CheckRules(); err != nil {
		return Job{}, err
	}
	arena, err := f.reader.Map(g.MapID)
	return Job{ID: g.ID, Map: arena, Rules: f.reader.Ledger.RulesOf(g), Seed: g.Seed}, err
}

// Audit makes the check that a run makes before it adds games. It fails if the program that has a
// seat in a row no longer plays as it did in the folder.
func (f *Folder) Audit(ctx context.Context, g *rundir.Game, seat int, b Bot) error {
	if b.Program == nil {
		return nil
	}
	stored := f.Manifest().Bots[f.reader.Ledger.BotIn(g, seat)]
	change, err := audit.Bot{Bot: stored, Program: b.Program}.Change(ctx, f.reader.Dir)
	if change != "" {
		return errors.New(change)
	}
	return err
}

// Voided returns the record of the games that have been voided, oldest first.
func (f *Folder) Voided() []rundir.Voiding { return f.reader.Ledger.Voided.Games }

// Voided is like [Folder.Voided], but its bots have the names that the results use.
func (r *Results) Voided() (voided []rundir.Voiding) {
	if r.ledger == nil {
		return nil
	}
	for _, v := range r.ledger.Voided.Games {
		r.ledger.Rename(&v.Old, rundir.Bot.Label)
		r.ledger.Rename(&v.New, rundir.Bot.Label)
		voided = append(voided, v)
	}
	return voided
}

// ErrInUse marks the error for a folder that a run holds.
var ErrInUse = store.ErrInUse

// A Voider keeps runs out of a folder until it is closed, so that a game can be voided there.
type Voider struct {
	*Folder // It is as it stood when it was locked.
	io.Closer
}

// NewVoider locks the folder of a tournament or a league.
func NewVoider(dir string) (*Voider, error) {
	m, err := rundir.ReadManifest(dir)
	switch err := cmp.Or(err, rundir.CheckNotSite(dir)); {
	case err != nil:
		return nil, err
	case m.Tuning != nil || m.MapPerGame && !m.IsLeague():
		return nil, fmt.Errorf("%s holds a comparison or a tuning, whose later games depend on the earlier, so none can be voided", dir)
	}
	lock, err := store.Lock(dir)
	if err != nil {
		return nil, err
	}
	f, err := NewFolder(dir)
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &Voider{f, lock}, nil
}

// Void replaces one of [Folder.Rows] with a replay of its [Folder.Job], and keeps both on record.
// Whenever it is cut off, exactly one of the two counts.
func (v *Voider) Void(g *rundir.Game, again *replay.Replay, reason string) error {
	return v.reader.Void(g, again, reason)
}
