package store

import (
	"encoding/json"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/disk"
	"github.com/planetwars/planetwars/tournament/internal/jsonfile"
	"github.com/planetwars/planetwars/tournament/replay"
)

// syncInterval spaces out the syncs. A killed process loses nothing; a power cut
// loses the games since the last sync.
const syncInterval = time.Second

// A gameLog is a folder's journal of games. It syncs them and their replays in the
// background, so that no game waits for the disk.
type gameLog struct {
	folder      *Folder
	withReplays bool
	stop        chan struct{}
	syncer      sync.WaitGroup
	synced      int64 // the length of the journal that is safe

	mu      sync.Mutex // guards what follows
	journal *journal
	replays []string // the ids of those not yet synced
	syncErr error
}

// An unsyncedMark is in a folder while a run is, and after one that was cut off. The
// system may write a game's line to disk before its replay, so the next run checks
// the games past the mark.
type unsyncedMark struct {
	From    int64 `json:"from_byte"`
	Replays bool  `json:"replays"` // those games have them
}

func openGameLog(f *Folder, withReplays bool, unsyncedReplays []string) (*gameLog, error) {
	j, err := openJournal(f.path(gamesFile), f.gamesLength)
	if err != nil {
		return nil, err
	}
	l := &gameLog{folder: f, withReplays: withReplays, stop: make(chan struct{}), journal: j, replays: unsyncedReplays, synced: -1}
	if err := errors.Join(l.sync(), disk.Sync([]string{f.Dir})); err != nil {
		return nil, errors.Join(err, j.close())
	}
	l.syncer.Go(l.syncNowAndThen)
	return l, nil
}

// append also returns the error of an earlier sync.
func (l *gameLog) append(g *Game) error {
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
	return jsonfile.Write(l.folder.path(unsyncedFile), unsyncedMark{From: length, Replays: l.withReplays})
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
		paths = append(paths, ReplayPath(l.folder.Dir, id))
	}
	return length, disk.Sync(append(paths, l.folder.path(replaysDir), l.folder.path(mapsFile), l.folder.path(gamesFile)))
}

func (l *gameLog) close() error {
	close(l.stop)
	l.syncer.Wait()
	err := l.syncErr
	if err == nil {
		_, err = l.syncGames()
	}
	if err == nil {
		err = removeIfThere(l.folder.path(unsyncedFile))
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
func (f *Folder) dropUnsound(p chore.Pacer) (unsyncedReplays []string, err error) {
	var mark unsyncedMark
	if data, _ := os.ReadFile(f.path(unsyncedFile)); json.Unmarshal(data, &mark) != nil {
		return nil, nil
	}
	step := p.Begin("checking the last games")
	err = eachLine(f.path(gamesFile), f.gamesLength, func(l line) error {
		if l.offset < mark.From {
			return p.Err()
		}
		g, err := f.Ledger.decodeGame(l.text)
		if err == nil && mark.Replays {
			_, err = readReplay(f.Dir, g.ID)
		}
		if err != nil {
			f.gamesLength = l.offset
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

func readReplay(dir, gameID string) (*replay.Replay, error) {
	return readReplayFile(ReplayPath(dir, gameID))
}

func readReplayFile(path string) (*replay.Replay, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return replay.Read(file)
}
