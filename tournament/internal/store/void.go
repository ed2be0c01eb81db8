package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// Void replaces one of the rows, and its replay, with a game that has been played in its place.
// The caller must hold the folder's [Lock].
//
// It takes effect in one step, which is the writing of the log. Until the games file has followed,
// readers take the new game from the log, and whoever next locks the folder finishes the job.
func (r *Reader) Void(old *rundir.Game, again *replay.Replay, reason string) error {
	v := rundir.Voiding{Time: time.Now().UTC().Truncate(time.Second), Reason: reason, Old: *old, New: *old}
	SetResult(&v.New, again)
	log, err := rundir.ReadVoidLog(r.Dir)
	if err := errors.Join(err, r.Ledger.Check(&v.New)); err != nil {
		return err
	}
	if err := errors.Join(keepReplays(r.Dir, &v, again), rundir.OutdateReport(r.Dir)); err != nil {
		return err
	}
	log.Games, log.Pending = append(log.Games, v), true
	if err := log.Write(r.Dir); err != nil {
		return err
	}
	if err := finishVoiding(r.Dir); err != nil {
		return fmt.Errorf("the new game counts, but the folder's files are yet to follow: %w", err)
	}
	return nil
}

// keepReplays stores both games' replays where nothing replaces them, if the old game has one.
func keepReplays(dir string, v *rundir.Voiding, again *replay.Replay) error {
	oldFile, err := os.ReadFile(rundir.ReplayPath(dir, v.Old.ID))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	newFile, err := again.Compressed()
	if err := errors.Join(err, os.MkdirAll(rundir.VoidedDir.In(dir), 0o777)); err != nil {
		return err
	}
	v.OldReplay = rundir.VoidedReplayName(v.Old.ID, MakeID(string(oldFile)))
	v.NewReplay = rundir.VoidedReplayName(v.New.ID, MakeID(string(newFile)))
	return errors.Join(
		safefile.Write(rundir.VoidedReplayPath(dir, v.OldReplay), oldFile, 0o666),
		safefile.Write(rundir.VoidedReplayPath(dir, v.NewReplay), newFile, 0o666),
	)
}

// finishVoiding brings the games and replays of a locked folder into line with its log. It can be
// cut off at any point, and repeated.
func finishVoiding(dir string) error {
	log, err := rundir.ReadVoidLog(dir)
	v := log.Unfinished()
	if err != nil || v == nil {
		return err
	}
	r, err := NewReader(dir) // That checks the log.
	if err != nil {
		return err
	}
	if v.NewReplay != "" {
		file, err := os.ReadFile(rundir.VoidedReplayPath(dir, v.NewReplay))
		if err != nil {
			return err
		}
		if err := safefile.Write(rundir.ReplayPath(dir, v.New.ID), file, 0o666); err != nil {
			return err
		}
	}
	if err := r.replaceRows(map[string]*rundir.Game{v.New.ID: &v.New}); err != nil {
		return err
	}
	log.Pending = false
	return log.Write(dir)
}

// setVoided gives a ledger its folder's log, which must be of its own games.
func (l *Ledger) setVoided(log rundir.VoidLog, dir string) error {
	for _, v := range log.Games {
		err := errors.Join(l.Check(&v.Old), l.Check(&v.New))
		if err == nil && v.Old.ID != v.New.ID {
			err = errors.New("a game is replaced by one with another id")
		}
		if err != nil {
			return fmt.Errorf("%s is damaged: %w", rundir.VoidedFile.In(dir), err)
		}
	}
	l.Voided = log
	return nil
}
