package program

import (
	"errors"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A storage is one process's use of the cache.
type storage struct {
	*cache.Cache
	contents *snapshot.Pool
}

// A lazyStorage is opened on first use, as a single game may need none.
type lazyStorage struct {
	mu     sync.Mutex
	opened *storage
}

func (l *lazyStorage) open() (*storage, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.opened != nil {
		return l.opened, nil
	}
	c, err := cache.Open()
	if err != nil {
		return nil, err
	}
	dir, err := c.Scratch("contents")
	if err != nil {
		c.Close()
		return nil, err
	}
	l.opened = &storage{c, snapshot.NewPool(dir)}
	return l.opened, nil
}

func (l *lazyStorage) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.opened != nil {
		l.opened.Close()
	}
}

var errClosed = errors.New("the bot's copies have been removed")

// A scratch is what one program has in the cache. It is safe for concurrent use.
type scratch struct {
	*lazyStorage

	mu       sync.Mutex
	cleanups []func()
	released bool
}

// own makes something that lasts until the scratch is released, and is then cleaned up.
func (s *scratch) own(create func(*storage) (cleanup func(), err error)) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.released {
		return errClosed
	}
	opened, err := s.open()
	if err != nil {
		return err
	}
	cleanup, err := create(opened)
	if err == nil {
		s.cleanups = append(s.cleanups, cleanup)
	}
	return err
}

// folder returns a new, empty one.
func (s *scratch) folder(purpose string) (dir string, err error) {
	err = s.own(func(c *storage) (_ func(), err error) {
		dir, err = c.Scratch(purpose)
		return func() { _ = cache.RemoveAll(dir) }, err // Failing that, it goes with the workspace.
	})
	return dir, err
}

// store returns a new one for the contents of snapshots.
func (s *scratch) store() (store *snapshot.Store, err error) {
	err = s.own(func(c *storage) (func(), error) {
		store = c.contents.NewStore()
		return store.Release, nil
	})
	return store, err
}

// copy lays a snapshot out in a new folder.
func (s *scratch) copy(files *snapshot.Snapshot, folders ...string) (*snapshot.Copy, error) {
	top, err := s.folder("copy")
	if err != nil {
		return nil, err
	}
	return files.Copy(top, folders...)
}

// check fails if the program's files may have been removed.
func (s *scratch) check() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.released:
		return errClosed
	case s.cleanups == nil:
		return nil
	}
	return s.opened.Check()
}

func (s *scratch) release() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, cleanup := range s.cleanups {
		cleanup()
	}
	s.cleanups, s.released = nil, true
}
