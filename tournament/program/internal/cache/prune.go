package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// The bounds of the cache, which only builds in use can pass.
const (
	maxBuildBytes   = 1 << 30
	buildsPerOrigin = 2 // Undoing an edit then costs no build.
)

// age returns the time since a file was changed. One that is gone has no age.
func age(path string) time.Duration {
	if info, err := os.Stat(path); err == nil {
		return time.Since(info.ModTime())
	}
	return 0
}

// removeUnlessHeld is for a folder that has a lock file.
func removeUnlessHeld(dir string) {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDWR))
	if locked, err := lock.TryLock(); err != nil || !locked {
		return
	}
	// Once it has moved, no other process can begin to use it. Windows moves
	// only what is not open.
	doomed := filepath.Join(filepath.Dir(filepath.Dir(dir)), runsDir, doomedPrefix+filepath.Base(dir))
	err := os.Rename(dir, doomed)
	_ = lock.Close()
	if err == nil || os.Rename(dir, doomed) == nil {
		_ = RemoveAll(doomed) // The next run tries again.
	}
}

const doomedPrefix = "doomed-"

// removeAbandonedRuns clears up after killed processes.
func (c *Cache) removeAbandonedRuns() {
	const startUp = time.Second // A new folder's lock is held within this time.
	for _, dir := range c.list(runsDir) {
		if strings.HasPrefix(filepath.Base(dir), doomedPrefix) {
			_ = RemoveAll(dir) // The next run tries again.
		} else if age(filepath.Join(dir, lockFile)) > startUp {
			removeUnlessHeld(dir)
		}
	}
}

// pruneBuilds removes the builds that were used longest ago.
func (c *Cache) pruneBuilds(maxBytes int64) {
	var total int64
	versions := map[string]int{}
	for _, dir := range newestFirst(c.list(buildsDir)) {
		origin, _ := os.ReadFile(filepath.Join(dir, originFile)) // A damaged build goes like any other.
		versions[string(origin)]++
		size := sizeOf(dir)
		if versions[string(origin)] > buildsPerOrigin || total+size > maxBytes {
			removeUnlessHeld(dir)
		} else {
			total += size
		}
	}
}

// newestFirst sorts entries by when they were last held.
func newestFirst(entries []string) []string {
	changed := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := os.Stat(filepath.Join(entry, lockFile)); err == nil {
			changed[entry] = info.ModTime()
		}
	}
	slices.SortFunc(entries, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return entries
}

func sizeOf(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil // What cannot be seen is not counted.
		}
		if info, err := entry.Info(); err == nil {
			total += info.Size()
		}
		return nil
	})
	return total
}
