package revision

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Export writes the commit in the empty folder dir, and returns the copy of a path that
// [Commit.Locate] gave. It fails if there is a gap in that, or in what its links lead to.
func (c *Commit) Export(ctx context.Context, path, dir string) (string, error) {
	top := filepath.Join(resolve(dir), filepath.Base(c.Top))
	if err := os.MkdirAll(top, 0o777); err != nil {
		return "", err
	}
	gaps, err := c.Write(ctx, top)
	if err != nil {
		return "", err
	}
	name, _ := below(c.Top, path)
	copied := filepath.Join(top, name)
	reached := map[string]bool{}
	if err := reach(resolve(copied), reached); err != nil {
		return "", err
	}
	for _, gap := range slices.Sorted(maps.Keys(gaps)) {
		if name, _ := below(top, gap); reached[gap] {
			return "", fmt.Errorf("in commit %s, %s %s", c.Short, name, gaps[gap])
		}
	}
	return copied, nil
}

// reach notes all that lies at or below a path, following links.
func reach(top string, reached map[string]bool) error {
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || reached[path] {
			return err
		}
		reached[path] = true
		if entry.Type() != fs.ModeSymlink {
			return nil
		}
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			return nil // It leads nowhere.
		}
		return reach(target, reached)
	})
}
