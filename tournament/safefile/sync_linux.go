package safefile

import (
	"os"

	"golang.org/x/sys/unix"
)

// syncFileSystem costs one flush of the disk, where each file would cost its own.
func syncFileSystem(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return unix.Syncfs(int(file.Fd()))
}
