package tournament

import (
	"context"
	"errors"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

// begin checks the tournament against its folder, and writes to the folder only
// once all is well.
func (t *Tournament) begin(ctx context.Context) (_ *run, err error) {
	if err := t.check(); err != nil {
		return nil, err
	}
	r := &run{Tournament: t, ledger: newLedger(newManifest(t))}
	if t.Dir != "" {
		if r.store, r.ledger, err = openStore(t.Dir, newManifest(t), r.pacer(ctx)); err != nil {
			return nil, err
		}
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, r.close())
		}
	}()
	if err := r.checkSettings(); err != nil {
		return nil, err
	}
	if err := r.enterBots(ctx); err != nil {
		return nil, err
	}
	unsaved, err := r.enterMaps(ctx)
	if err != nil {
		return nil, err
	}
	r.countGames()
	if r.Vet != nil && r.progress.Done < r.progress.Total {
		if err := r.Vet(ctx); err != nil {
			return nil, err
		}
	}
	if r.store == nil {
		return r, nil
	}
	return r, r.save(ctx, unsaved)
}

// save writes what the games will refer to, and readies the folder for them.
func (r *run) save(ctx context.Context, unsavedMaps []bool) error {
	if err := r.ledger.manifest.write(r.Dir); err != nil {
		return err
	}
	if err := r.keepPrograms(ctx); err != nil {
		return err
	}
	if err := r.saveMaps(ctx, unsavedMaps); err != nil {
		return err
	}
	return r.store.openGames(!r.NoReplays)
}

func (r *run) pacer(ctx context.Context) pacer {
	if r.OnChore == nil {
		return pacer{ctx: ctx}
	}
	return pacer{ctx, func(c Chore) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.OnChore(c)
	}}
}

// saveMaps adds to the folder the maps that are unsaved, by position in r.Maps.
func (r *run) saveMaps(ctx context.Context, unsaved []bool) error {
	maps, err := r.store.openMaps()
	if err != nil {
		return err
	}
	if !slices.Contains(unsaved, true) {
		return maps.close()
	}
	step := r.pacer(ctx).begin("saving maps")
	err = r.eachMap(func(position int, m engine.Map) error {
		const syncEvery = 10_000 // so that no one sync keeps Ctrl-C waiting
		if err := step(); err != nil || !unsaved[position] {
			return err
		}
		stored := r.ledger.maps[r.mapOrder[position]]
		stored.Text = string(protocol.Format(m.Start))
		if err := maps.append(stored); err != nil || (position+1)%syncEvery != 0 {
			return err
		}
		return maps.file.Sync()
	})
	return errors.Join(err, maps.close())
}
