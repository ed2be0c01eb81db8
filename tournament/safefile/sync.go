package safefile

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
)

// Sync writes files and folders to disk, in the order given. All but the last must be
// on one file system. One that has been deleted is passed over.
func Sync(paths ...string) error {
	const many = 64
	if len(paths) > many && syncFileSystem(paths[0]) == nil {
		paths = paths[len(paths)-1:]
	}
	for _, path := range paths {
		if err := syncOne(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func syncOne(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	mode := os.O_RDONLY
	if runtime.GOOS == "windows" && !info.IsDir() {
		mode = os.O_WRONLY
	}
	file, err := os.OpenFile(path, mode, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Sync(); !info.IsDir() { // Many systems cannot sync a folder.
		return err
	}
	return nil
}
