// Package store keeps games in a folder that survives any interruption. It does not
// know how they were chosen. docs/formats.md describes the files.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/chore"
	"github.com/planetwars/planetwars/tournament/internal/packed"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A Store is a folder to which this run alone may add maps and games.
type Store struct {
	*Folder
	lock  *flock.Flock
	maps  *journal // nil until Begin
	games *gameLog // likewise

	inherited []string       // the ids of games whose replays an interrupted run may not have synced
	sampled   map[int32]bool // by bot, once known: it needs no further sample
}

// Open locks a folder and reads it. A new one starts from fresh, which the caller
// must write.
func Open(dir string, fresh Manifest, p chore.Pacer) (*Store, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{lock: lock, sampled: map[int32]bool{}}
	if err := s.load(dir, fresh, p); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return s, nil
}

func lockFolder(dir string) (*flock.Flock, error) {
	lock := flock.New(filepath.Join(dir, lockFile))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	if !locked {
		return nil, fmt.Errorf("%s is in use by another run", dir)
	}
	return lock, nil
}

func (s *Store) load(dir string, fresh Manifest, p chore.Pacer) (err error) {
	s.Folder, err = survey(dir)
	if errors.Is(err, ErrNoManifest) {
		s.Folder = &Folder{Dir: dir, Ledger: NewLedger(fresh)}
		return nil
	} else if err != nil {
		return err
	}
	if s.inherited, err = s.dropUnsound(p); err != nil {
		return err
	}
	return s.read(p)
}

// checkOurs refuses a folder that holds someone else's files.
func checkOurs(dir string) error {
	if _, err := ReadManifest(dir); !errors.Is(err, ErrNoManifest) {
		return err
	}
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		switch name := e.Name(); {
		case name[0] == '.', name == lockFile, name == draftFile, name == manifestFile, name == "lost+found":
		default:
			return fmt.Errorf("%s is neither empty nor a tournament folder: it holds %s but no %s", dir, name, manifestFile)
		}
	}
	return err
}

// Begin readies the folder for maps and games. It must have its manifest.
func (s *Store) Begin(withReplays bool) (err error) {
	if err := os.MkdirAll(s.path(replaysDir), 0o777); err != nil {
		return err
	}
	if s.maps, err = openJournal(s.path(mapsFile), s.mapsLength); err != nil {
		return err
	}
	s.games, err = openGameLog(s.Folder, withReplays, s.inherited)
	return err
}

// AddMap stores a map, or its new name. It must come before the games on it.
func (s *Store) AddMap(m engine.Map) error {
	const syncEvery = 8 << 20 // so that no one sync keeps Ctrl-C waiting
	text := string(protocol.Format(m.Start))
	before := s.maps.length
	if err := s.maps.append(Map{ID: MakeID(text), Name: m.Name, Text: text}); err != nil {
		return err
	}
	if before/syncEvery == s.maps.length/syncEvery {
		return nil
	}
	return s.maps.file.Sync()
}

// AddReplay stores a replay, if the folder keeps them. It must come before
// [Store.AddGame], whose line vouches for the file. It may be called from many goroutines.
func (s *Store) AddReplay(gameID string, r *replay.Replay) error {
	if !s.games.withReplays {
		return nil
	}
	file, err := packed.Replay(r)
	if err != nil {
		return err
	}
	return os.WriteFile(ReplayPath(s.Dir, gameID), file, 0o666)
}

// AddGame stores a game's line. A killed process loses none that it has added.
func (s *Store) AddGame(g *Game) error { return s.games.append(g) }

// Close syncs the folder and unlocks it.
func (s *Store) Close() error {
	var errs []error
	if s.maps != nil {
		errs = append(errs, s.maps.close())
	}
	if s.games != nil {
		errs = append(errs, s.games.close())
	}
	if _, err := os.Stat(s.path(manifestFile)); errors.Is(err, fs.ErrNotExist) {
		defer os.Remove(s.lock.Path()) // a run that never began leaves nothing
	}
	return errors.Join(append(errs, s.lock.Close())...)
}
