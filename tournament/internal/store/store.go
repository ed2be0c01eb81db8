// Package store keeps games in a folder that survives any interruption. It does not
// know how they were chosen. docs/formats.md describes the files.
//
// Games and their replays are synced every second, so a power cut can cost the last second's. The
// next run finds those, and plays them again.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A Store is a folder to which this run alone may add maps and games.
type Store struct {
	*Reader
	lock *flock.Flock

	// These are nil until Begin.
	mapLog  *journal
	gameLog *gameLog

	inherited []string       // They are the ids of games whose replays an interrupted run may not have synced.
	sampled   map[int32]bool // It says, once that is known, whether a bot needs no further sample.
	hasAdded  bool           // This run has added a game.
}

// Open locks a folder and reads it. A new one starts from fresh, which the caller
// must write.
func Open(dir string, fresh rundir.Manifest, watch monitor.Monitor) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, err
	}
	lock, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: lock, sampled: map[int32]bool{}}
	if err := s.load(dir, fresh, watch); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return s, nil
}

// ErrInUse marks the error for a folder that is locked.
var ErrInUse = errors.New("is in use by another run")

// Lock makes the caller the only one who may change a folder's games. It finishes any voiding
// that was cut off.
func Lock(dir string) (*flock.Flock, error) {
	lock := flock.New(rundir.LockFile.In(dir))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s %w", dir, ErrInUse)
	}
	if err := finishVoiding(dir); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return lock, nil
}

func (s *Store) load(dir string, fresh rundir.Manifest, watch monitor.Monitor) (err error) {
	s.Reader, err = NewReader(dir)
	if errors.Is(err, rundir.ErrNoManifest) {
		s.Reader = &Reader{Dir: dir, Ledger: NewLedger(fresh)}
		return nil
	} else if err != nil {
		return err
	}
	if s.inherited, err = s.dropUnsound(watch); err != nil {
		return err
	}
	return s.read(watch, Visitor{})
}

// checkOurs refuses a published site, and a folder that holds someone else's files.
func checkOurs(dir string) error {
	if _, err := rundir.ReadManifest(dir); !errors.Is(err, rundir.ErrNoManifest) {
		return cmp.Or(err, rundir.CheckNotSite(dir))
	}
	name, err := rundir.Stranger(dir)
	if name != "" {
		return fmt.Errorf("%s is neither empty nor a tournament folder: it holds %s but no %s", dir, name, rundir.ManifestFile)
	}
	return err
}

// Begin readies the folder for maps and games. It must have its manifest.
func (s *Store) Begin(withReplays bool) (err error) {
	if err := os.MkdirAll(rundir.ReplaysDir.In(s.Dir), 0o777); err != nil {
		return err
	}
	if s.mapLog, err = openJournal(rundir.MapsFile.In(s.Dir), s.maps.length); err != nil {
		return err
	}
	s.gameLog, err = openGameLog(s.Dir, s.games.length, withReplays, s.inherited)
	return err
}

// AddMap stores a map, or its new name. It must come before the games on it.
func (s *Store) AddMap(m engine.Map) error {
	const syncEvery = 8 << 20 // No one sync must keep Ctrl-C waiting.
	text := string(protocol.Format(m.Start))
	before := s.mapLog.length
	if err := s.mapLog.append(Map{ID: MakeID(text), Name: m.Name, Text: text}); err != nil {
		return err
	}
	if before/syncEvery == s.mapLog.length/syncEvery {
		return nil
	}
	return s.mapLog.file.Sync()
}

// AddReplay stores a replay, if the folder keeps them. It must come before
// [Store.AddGame], whose line vouches for the file. It may be called from many goroutines.
func (s *Store) AddReplay(gameID string, r *replay.Replay) error {
	if !s.gameLog.withReplays {
		return nil
	}
	file, err := r.Compressed()
	if err != nil {
		return err
	}
	return os.WriteFile(rundir.ReplayPath(s.Dir, gameID), file, 0o666)
}

// AddGame stores a game's line. A killed process loses none that it has added.
func (s *Store) AddGame(g *rundir.Game) error {
	if !s.hasAdded {
		s.hasAdded = true
		if err := rundir.OutdateReport(s.Dir); err != nil {
			return err
		}
	}
	return s.gameLog.append(g)
}

// Close syncs the folder and unlocks it.
func (s *Store) Close() error {
	var errs []error
	if s.mapLog != nil {
		errs = append(errs, s.mapLog.close())
	}
	if s.gameLog != nil {
		errs = append(errs, s.gameLog.close())
	}
	if _, err := os.Stat(rundir.ManifestFile.In(s.Dir)); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(s.lock.Path()) // A run that never began leaves nothing.
	}
	return errors.Join(append(errs, s.lock.Close())...)
}
