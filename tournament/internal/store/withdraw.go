package store

import (
	"cmp"
	"errors"
	"math"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// Withdraw takes games out of a folder that no run holds, so that the next plays them again.
// It passes over an id that the folder lacks.
func Withdraw(dir string, ids []string) error {
	lock, err := lockFolder(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	r, err := NewReader(dir)
	if err != nil {
		return err
	}
	isWithdrawn := map[string]bool{}
	for _, id := range ids {
		isWithdrawn[id] = true
	}
	if err := r.dropRows(isWithdrawn); err != nil {
		return err
	}
	var errs []error
	for _, id := range ids {
		errs = append(errs, removeIfThere(rundir.ReplayPath(dir, id)))
	}
	return errors.Join(errs...)
}

func (r *Reader) dropRows(ids map[string]bool) error {
	draft, err := safefile.NewDraft(r.games.path, 0o666)
	if err != nil {
		return err
	}
	defer draft.Discard()
	err = eachLine(r.games.path, math.MaxInt64, func(l line) error {
		if g, err := r.Ledger.decodeGame(l.text); err == nil && ids[g.ID] {
			return nil
		}
		_, err := draft.Write(l.text)
		return err
	})
	if err := cmp.Or(err, draft.Sync()); err != nil {
		return err
	}
	return draft.Commit()
}
