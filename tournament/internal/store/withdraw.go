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
	lock, err := Lock(dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	r, err := NewReader(dir)
	if err != nil {
		return err
	}
	withdrawn := map[string]*rundir.Game{}
	for _, id := range ids {
		withdrawn[id] = nil
	}
	if err := r.replaceRows(withdrawn); err != nil {
		return err
	}
	var errs []error
	for _, id := range ids {
		errs = append(errs, removeIfThere(rundir.ReplayPath(dir, id)))
	}
	return errors.Join(errs...)
}

// replaceRows rewrites the games file of a locked folder with other rows, by id. A nil one
// takes the game out.
func (r *Reader) replaceRows(rows map[string]*rundir.Game) error {
	draft, err := safefile.NewDraft(r.games.path, 0o666)
	if err != nil {
		return err
	}
	defer draft.Discard()
	err = eachLine(r.games.path, math.MaxInt64, func(l line) error {
		if g, err := r.Ledger.decodeGame(l.text); err == nil {
			if row, isReplaced := rows[g.ID]; row != nil {
				return writeLine(draft, row)
			} else if isReplaced {
				return nil
			}
		}
		_, err := draft.Write(l.text)
		return err
	})
	if err := cmp.Or(err, draft.Sync()); err != nil {
		return err
	}
	if err := removeIfThere(rundir.UnsyncedFile.In(r.Dir)); err != nil { // Its offset no longer holds.
		return err
	}
	return cmp.Or(draft.Commit(), safefile.Sync(r.Dir))
}
