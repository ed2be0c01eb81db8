package revision

import (
	"os"
	"path/filepath"
)

// resolve returns a path's absolute form, without links in as much of it as exists.
func resolve(path string) string {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // Without one, git reports the failure.
		here, _ = filepath.EvalSymlinks(here)
		path = filepath.Join(here, path)
	}
	path = filepath.Clean(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path && filepath.IsAbs(path) {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

// nearestFolder returns path if that is a folder, or else the nearest above it that exists.
func nearestFolder(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() || filepath.Dir(path) == path {
		return path
	}
	return nearestFolder(filepath.Dir(path))
}

// below returns path as git names it in the working tree top, if it lies there.
func below(top, path string) (name string, inside bool) {
	relative, err := filepath.Rel(top, path)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}
