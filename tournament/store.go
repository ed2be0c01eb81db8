package tournament

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/tournament/internal/packed"
	"github.com/planetwars/planetwars/tournament/replay"
)

// A store is a folder that this run alone may write.
type store struct {
	folder *Folder
	lock   *flock.Flock
	games  *gameLog // nil until openGames

	inherited []string // the ids of games whose replays an interrupted run may not have synced
}

// openStore locks a folder and reads it. A new one starts from fresh.
func openStore(dir string, fresh manifest, p pacer) (*store, *ledger, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, nil, err
	}
	lock, err := lockFolder(dir)
	if err != nil {
		return nil, nil, err
	}
	s := &store{lock: lock}
	if err := s.read(dir, fresh, p); err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return s, s.folder.ledger, nil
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

func (s *store) read(dir string, fresh manifest, p pacer) (err error) {
	s.folder, err = survey(dir)
	if errors.Is(err, errNoManifest) {
		s.folder = &Folder{dir: dir, ledger: newLedger(fresh)}
		return nil
	} else if err != nil {
		return err
	}
	if s.inherited, err = s.folder.dropUnsound(p); err != nil {
		return err
	}
	return s.folder.read(p)
}

// checkOurs refuses a folder that holds someone else's files.
func checkOurs(dir string) error {
	if _, err := readManifest(dir); !errors.Is(err, errNoManifest) {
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

func (s *store) openMaps() (*journal, error) {
	return openJournal(s.folder.path(mapsFile), s.folder.mapsLength)
}

// openGames readies the folder for games. All that they refer to must be saved.
func (s *store) openGames(withReplays bool) (err error) {
	if err := os.MkdirAll(s.folder.path(replaysDir), 0o777); err != nil {
		return err
	}
	s.games, err = openGameLog(s.folder, withReplays, s.inherited)
	return err
}

// writeReplay must come before the game's line, which vouches for the file. It
// may be called from many goroutines.
func (s *store) writeReplay(id string, r *replay.Replay) error {
	file, err := packed.Replay(r)
	if err != nil {
		return err
	}
	return os.WriteFile(ReplayPath(s.folder.dir, id), file, 0o666)
}

func (s *store) close() error {
	var err error
	if s.games != nil {
		err = s.games.close()
	}
	if _, statErr := os.Stat(s.folder.path(manifestFile)); errors.Is(statErr, fs.ErrNotExist) {
		defer os.Remove(s.lock.Path()) // a run that never began leaves nothing
	}
	return errors.Join(err, s.lock.Close())
}
