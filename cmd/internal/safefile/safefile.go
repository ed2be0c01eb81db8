// Package safefile changes small files that several processes share, and that must
// survive a power cut.
package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// Lock waits until no other process holds the lock at a path.
func Lock(ctx context.Context, path string) (unlock func() error, err error) {
	const retryDelay = 20 * time.Millisecond
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, retryDelay); err != nil {
		return nil, fmt.Errorf("locking %s: %w", path, err)
	}
	return lock.Close, nil
}

// Write replaces a file in one step, and syncs it. Only one may write a file at a time.
func Write(path string, data []byte, perm fs.FileMode) error {
	dir, name := filepath.Split(path)
	draft, err := os.OpenFile(dir+"."+name+".new", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, perm)
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := robustio.Rename(draft.Name(), path); err != nil {
		return err
	}
	return SyncFolder(filepath.Dir(path))
}

// SyncFolder makes the names in a folder last, on the systems that can.
func SyncFolder(dir string) error {
	folder, err := os.Open(dir)
	if err != nil {
		return err
	}
	_ = folder.Sync() // many systems cannot sync a folder
	return folder.Close()
}
