package tournament

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/tournament/replay"
)

// A store is a folder that this run alone may write.
type store struct {
	folder *Folder
	lock   *flock.Flock
	games  *journal // nil until save
}

// openStore locks a folder and reads it. A new one starts from fresh.
func openStore(dir string, fresh manifest) (*store, *ledger, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, nil, err
	}
	if err := checkOurs(dir); err != nil {
		return nil, nil, err
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if locked, err := lock.TryLock(); err != nil {
		return nil, nil, fmt.Errorf("locking %s: %w", dir, err)
	} else if !locked {
		return nil, nil, fmt.Errorf("%s is in use by another run", dir)
	}
	folder, err := Open(dir)
	if errors.Is(err, errNoManifest) {
		folder, err = &Folder{dir: dir, ledger: newLedger(fresh)}, nil
	}
	if err != nil {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return &store{folder: folder, lock: lock}, folder.ledger, nil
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

// save writes what the games will refer to, and readies the folder for them.
func (s *store) save(m manifest, newMaps iter.Seq[storedMap]) error {
	dir := s.folder.dir
	if err := m.write(dir); err != nil {
		return err
	}
	maps, err := openJournal(filepath.Join(dir, mapsFile), s.folder.mapsLength)
	if err != nil {
		return err
	}
	for m := range newMaps {
		if err = maps.append(m); err != nil {
			break
		}
	}
	if err := errors.Join(err, maps.close(), os.MkdirAll(filepath.Join(dir, replaysDir), 0o777)); err != nil {
		return err
	}
	s.games, err = openJournal(filepath.Join(dir, gamesFile), s.folder.gamesLength)
	return err
}

// A compressor is worth reusing: it is far larger than a replay.
type compressor struct {
	output bytes.Buffer
	gzip   *gzip.Writer
}

var compressors = sync.Pool{New: func() any {
	c := new(compressor)
	c.gzip, _ = gzip.NewWriterLevel(&c.output, gzip.BestSpeed) // the level is valid
	return c
}}

// writeReplay must come before the game's line, which vouches for the file. It
// may be called from many goroutines.
func (s *store) writeReplay(id string, r *replay.Replay) error {
	c := compressors.Get().(*compressor)
	defer compressors.Put(c)
	c.output.Reset()
	c.gzip.Reset(&c.output)
	if err := errors.Join(r.Write(c.gzip), c.gzip.Close()); err != nil {
		return err
	}
	return os.WriteFile(ReplayPath(s.folder.dir, id), c.output.Bytes(), 0o666)
}

func (s *store) close() error {
	var err error
	if s.games != nil {
		err = s.games.close()
	}
	return errors.Join(err, s.lock.Close())
}
