package store

import (
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// syncInterval spaces out the syncs. A killed process loses nothing; a power cut
// loses the games since the last sync.
const syncInterval = time.Second

// A gameLog is a folder's journal of games. It syncs them and their replays in the
// background, so that no game waits for the disk.
type gameLog struct {
	dir         string
	withReplays bool
	stop        chan struct{}
	syncer      sync.WaitGroup
	synced      int64 // It is the length of the journal that is safe.

	mu      sync.Mutex // It guards what follows.
	journal *journal
	replays []string // They are the ids of those not yet synced.
	syncErr error
}

// An unsyncedMark is in a folder while a run is, and after one that was cut off. The
// system may write a game's line to disk before its replay, so the next run checks
// the games past the mark.
type unsyncedMark struct {
	From    int64 `json:"from_byte"`
	Replays bool  `json:"replays"` // Those games have them.
}

func openGameLog(dir string, length int64, withReplays bool, unsyncedReplays []string) (*gameLog, error) {
	j, err := openJournal(rundir.GamesFile.In(dir), length)
	if err != nil {
		return nil, err
	}
	l := &gameLog{dir: dir, withReplays: withReplays, stop: make(chan struct{}), journal: j, replays: unsyncedReplays, synced: -1}
	if err := l.sync(); err != nil { // Writing the first mark also syncs the folder, with a new journal's name.
		return nil, errors.Join(err, j.close())
	}
	l.syncer.Go(l.syncNowAndThen)
	return l, nil
}

// append also returns the error of an earlier sync.
func (l *gameLog) append(g *rundir.Game) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.syncErr != nil {
		return l.syncErr
	}
	if l.withReplays {
		l.replays = append(l.replays, g.ID)
	}
	return l.journal.append(g)
}

func (l *gameLog) syncNowAndThen() {
	for {
		select {
		case <-l.stop:
			return
		case <-time.After(syncInterval):
		}
		if err := l.sync(); err != nil {
			l.mu.Lock()
			l.syncErr = err
			l.mu.Unlock()
			return
		}
	}
}

// sync makes the games so far safe, and then moves the mark past them.
func (l *gameLog) sync() error {
	length, err := l.syncGames()
	if err != nil || length == l.synced {
		return err
	}
	l.synced = length
	return safefile.WriteJSON(rundir.UnsyncedFile.In(l.dir), unsyncedMark{From: length, Replays: l.withReplays}, 0o666)
}

func (l *gameLog) syncGames() (length int64, err error) {
	l.mu.Lock()
	ids, length := l.replays, l.journal.length
	l.replays = nil
	l.mu.Unlock()
	if length == l.synced {
		return length, nil
	}
	var paths []string
	for _, id := range ids {
		paths = append(paths, rundir.ReplayPath(l.dir, id))
	}
	return length, safefile.Sync(append(paths, rundir.ReplaysDir.In(l.dir), rundir.MapsFile.In(l.dir), rundir.GamesFile.In(l.dir))...)
}

func (l *gameLog) close() error {
	close(l.stop)
	l.syncer.Wait()
	err := l.syncErr
	if err == nil {
		_, err = l.syncGames()
	}
	if err == nil {
		err = removeIfThere(rundir.UnsyncedFile.In(l.dir))
	}
	return errors.Join(err, l.journal.close())
}

func removeIfThere(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// dropUnsound ends the folder's games before the first that a power cut has damaged,
// so that they are played again. It returns the ids of the sound replays past the mark.
func (r *Reader) dropUnsound(watch monitor.Monitor) (unsyncedReplays []string, err error) {
	var mark unsyncedMark
	if data, _ := os.ReadFile(rundir.UnsyncedFile.In(r.Dir)); json.Unmarshal(data, &mark) != nil {
		return nil, nil
	}
	step := watch.Begin("checking the last games")
	err = r.games.each(func(l line) error {
		if l.offset < mark.From {
			return watch.Err()
		}
		g, err := r.Ledger.decodeGame(l.text)
		if err == nil && mark.Replays {
			_, err = replay.ReadFile(rundir.ReplayPath(r.Dir, g.ID))
		}
		if err != nil {
			r.games.length = l.offset
			return errStopped
		}
		if mark.Replays {
			unsyncedReplays = append(unsyncedReplays, g.ID)
		}
		return step()
	})
	if errors.Is(err, errStopped) {
		err = nil
	}
	return unsyncedReplays, err
}
