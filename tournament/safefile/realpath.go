package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// RealPath returns an absolute path without links, as far as the path exists. A link to a
// file that is yet to be made counts as that file.
func RealPath(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if dir, name := filepath.Split(path); err != nil && name != "" {
		dir = RealPath(dir + "." + string(filepath.Separator))
		target, linkErr := os.Readlink(path)
		switch {
		case linkErr != nil || !errors.Is(err, fs.ErrNotExist):
			return filepath.Join(dir, name)
		case filepath.IsAbs(target):
			return RealPath(target)
		}
		return RealPath(dir + string(filepath.Separator) + target)
	} else if err != nil {
		resolved = path
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	here, _ := os.Getwd() // Without it, paths stay relative.
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, resolved)
}
