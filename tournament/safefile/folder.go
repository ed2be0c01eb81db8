package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFolder makes a folder that appears whole or not at all. Fill is given a draft beside it.
// There must be nothing at the path but an empty folder.
func WriteFolder(path string, fill func(draft string) error) error {
	path = RealPath(path)
	if entries, err := os.ReadDir(path); len(entries) > 0 {
		return fmt.Errorf("%s is not empty: it holds %s", path, entries[0].Name())
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	private, err := os.MkdirTemp(filepath.Dir(path), ".planetwars-draft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(private)
	draft := filepath.Join(private, "folder") // It has the usual permissions.
	if err := os.Mkdir(draft, 0o777); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	var files []string
	err = filepath.WalkDir(draft, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type() != fs.ModeSymlink {
			files = append(files, file)
		}
		return err
	})
	if err := errors.Join(err, Sync(files...)); err != nil {
		return err
	}
	_ = os.Remove(path) // The rename reports a folder that is still there.
	return os.Rename(draft, path)
}
