package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// A Draft is a file that is written under a hidden name, and gets its own once it is whole.
type Draft struct {
	file *os.File
	path string
}

// DraftName returns an unused, hidden name in the folder of a path.
func DraftName(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".planetwars-%016x.partial", rand.Uint64()))
}

// NewDraft starts a file that is to replace any at path. The caller must discard it.
func NewDraft(path string, perm fs.FileMode) (*Draft, error) {
	d := &Draft{path: path}
	var err error
	if d.file, err = os.OpenFile(DraftName(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm); err != nil {
		return nil, d.named(err)
	}
	return d, nil
}

// named makes an error name the file that was asked for, and not its draft.
func (d *Draft) named(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "cannot write", Path: d.path, Err: cause.Err}
	}
	return err
}

func (d *Draft) Write(p []byte) (int, error) {
	n, err := d.file.Write(p)
	return n, d.named(err)
}

// Chmod sets the file's permissions, whatever the umask.
func (d *Draft) Chmod(perm fs.FileMode) error { return d.named(d.file.Chmod(perm)) }

// Sync waits until what has been written is on the disk.
func (d *Draft) Sync() error { return d.named(d.file.Sync()) }

// Commit closes the draft, and puts it in its place.
func (d *Draft) Commit() error {
	if err := d.file.Close(); err != nil {
		return d.named(err)
	}
	return robustio.Rename(d.file.Name(), d.path) // On Windows a reader holds it up for a moment.
}

// Discard leaves whatever has the file's name as it was. After [Draft.Commit] it does nothing.
func (d *Draft) Discard() {
	d.file.Close()
	os.Remove(d.file.Name())
}
