package snapshot

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A Pool is a folder of contents, named by hash, so that bots with a file in common
// have one copy of it. It is safe for concurrent use.
type Pool struct {
	dir string

	mu    sync.Mutex     // It also guards the stores, and the folder's entries.
	users map[string]int // So many stores hold each hash.
}

// NewPool returns a pool in a folder that exists.
func NewPool(dir string) *Pool { return &Pool{dir: dir, users: map[string]int{}} }

// A Store is one bot's share of a [Pool].
type Store struct {
	pool *Pool
	held map[string]bool // It is keyed by hash.
}

// NewStore returns an empty store.
func (p *Pool) NewStore() *Store { return &Store{pool: p, held: map[string]bool{}} }

// add hashes the very bytes that it stores, so that no edit can come between.
func (s *Store) add(content io.Reader) (hash, path string, err error) {
	draft, err := os.CreateTemp(s.pool.dir, "draft-")
	if err != nil {
		return "", "", err
	}
	defer os.Remove(draft.Name())
	hash, err = hashOf(io.TeeReader(content, draft))
	if err := errors.Join(err, draft.Close()); err != nil {
		return "", "", err
	}

	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	path = filepath.Join(s.pool.dir, hash)
	if err := os.Rename(draft.Name(), path); err != nil && !paths.Exists(path) {
		return "", "", err
	}
	if !s.held[hash] {
		s.held[hash] = true
		s.pool.users[hash]++
	}
	return hash, path, nil
}

// Release empties the store, and removes the contents that no other one holds.
func (s *Store) Release() {
	s.pool.mu.Lock()
	defer s.pool.mu.Unlock()
	for hash := range s.held {
		s.pool.users[hash]--
		if s.pool.users[hash] == 0 {
			delete(s.pool.users, hash)
			_ = os.Remove(filepath.Join(s.pool.dir, hash)) // Otherwise it goes with the pool.
		}
	}
	clear(s.held)
}
