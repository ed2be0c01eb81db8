// Package cache manages the folder that keeps builds, and copies of bots while
// they play. Any number of processes may share it.
package cache

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"
)

// The contents of the cache. Each folder in builds and runs has a lock file,
// which is held while the folder is in use.
const (
	buildsDir  = "builds"
	runsDir    = "runs"
	lockFile   = "lock"
	originFile = "origin"
)

// A Cache is one process's use of the folder. It is safe for concurrent use.
type Cache struct {
	dir     string
	scratch string // It is this process's folder in runs.
	private string // Close removes this: scratch, or all of a cache that is not the user's.

	mu    sync.Mutex
	locks []*flock.Flock
}

// Dir returns the cache's folder, which may not exist yet.
func Dir() string {
	if base, err := os.UserCacheDir(); err == nil {
		return filepath.Join(base, "planetwars")
	}
	return ""
}

// Open returns the user's cache. If that cannot be written, it returns one that
// lasts only until it is closed.
func Open() (*Cache, error) {
	if dir := Dir(); dir != "" {
		if c, err := open(dir); err == nil {
			return c, nil
		}
	}
	dir, err := os.MkdirTemp("", "planetwars-cache-")
	if err != nil {
		return nil, fmt.Errorf("finding a folder for builds and copies: %w", err)
	}
	c, err := open(dir)
	if err == nil {
		c.private = dir
	}
	return c, err
}

func open(dir string) (*Cache, error) {
	for _, name := range []string{buildsDir, runsDir} {
		if err := os.MkdirAll(filepath.Join(dir, name), 0o700); err != nil {
			return nil, err
		}
	}
	// The tag keeps backups away, and the cache out of a bot that it lies in.
	const tag = "Signature: 8a477f597d28d172789f06886806bc55\n"
	if err := os.WriteFile(filepath.Join(dir, "CACHEDIR.TAG"), []byte(tag), 0o666); err != nil {
		return nil, err
	}
	c := &Cache{dir: dir}
	scratch, err := os.MkdirTemp(filepath.Join(dir, runsDir), "")
	if err != nil {
		return nil, err
	}
	if c.scratch, err = filepath.EvalSymlinks(scratch); err != nil {
		return nil, err
	}
	if !c.Hold(c.scratch) {
		return nil, errors.Join(fmt.Errorf("cannot lock %s", c.scratch), os.Remove(c.scratch))
	}
	c.private = c.scratch
	c.removeAbandonedRuns()
	return c, nil
}

// Hold keeps a folder of the cache until Release or Close. It is false if the folder
// is gone, or going.
func (c *Cache) Hold(dir string) bool {
	path := filepath.Join(dir, lockFile)
	lock := flock.New(path)
	if held, err := lock.TryRLock(); err != nil || !held {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.locks = append(c.locks, lock)
	now := time.Now()
	return os.Chtimes(path, now, now) == nil // This marks it as lately used.
}

// Release undoes one Hold of a folder.
func (c *Cache) Release(dir string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	path := filepath.Join(dir, lockFile)
	if i := slices.IndexFunc(c.locks, func(lock *flock.Flock) bool { return lock.Path() == path }); i >= 0 {
		_ = c.locks[i].Close() // It ends with the process anyway.
		c.locks = slices.Delete(c.locks, i, i+1)
	}
}

// Scratch returns a new folder that lasts until Close.
func (c *Cache) Scratch(purpose string) (string, error) { return os.MkdirTemp(c.scratch, purpose+"-") }

// Check fails if the cache has been deleted under us.
func (c *Cache) Check() error {
	if _, err := os.Stat(filepath.Join(c.scratch, lockFile)); err != nil {
		return fmt.Errorf("the bots' copies in %s were deleted during the run", c.dir)
	}
	return nil
}

// Close removes the scratch folders and lets go of the builds. What cannot be removed, as while
// a virus scanner has it open, is left to a later run.
func (c *Cache) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, lock := range c.locks {
		_ = lock.Close() // It ends with the process anyway.
	}
	c.locks = nil
	_ = RemoveAll(c.private)
}

// RemoveAll is [os.RemoveAll], even if a bot has made its folders read-only.
func RemoveAll(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // The removal reports what stays.
		}
		return nil
	})
	return os.RemoveAll(dir)
}

// Key returns a name that stands for the parts.
func Key(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:12])
}

// Builds returns the folders of the builds that were kept under a key.
func (c *Cache) Builds(key string) (dirs []string) {
	for _, dir := range c.list(buildsDir) {
		if matched, _ := filepath.Match(key+"-*", filepath.Base(dir)); matched { // A key has only digits and letters.
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// KeepBuild moves a finished build from a scratch folder into the cache, holds it
// and returns its folder. Builds with one origin are versions of one bot.
func (c *Cache) KeepBuild(draft, key, origin string) (string, error) {
	if err := os.WriteFile(filepath.Join(draft, originFile), []byte(origin), 0o666); err != nil {
		return "", err
	}
	dir := filepath.Join(c.dir, buildsDir, key+"-"+Key(draft))
	if err := os.Rename(draft, dir); err != nil {
		return "", err
	}
	if !c.Hold(dir) {
		return "", fmt.Errorf("cannot lock %s", dir)
	}
	c.pruneBuilds(maxBuildBytes)
	return dir, nil
}

func (c *Cache) list(name string) (entries []string) {
	dir := filepath.Join(c.dir, name)
	found, _ := os.ReadDir(dir) // What cannot be listed is not there to use or prune.
	for _, entry := range found {
		entries = append(entries, filepath.Join(dir, entry.Name()))
	}
	return entries
}
