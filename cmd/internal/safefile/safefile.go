// Package safefile replaces files in one step, and locks those that several processes share.
package safefile

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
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

// Write replaces a file in one step, and syncs it.
func Write(path string, data []byte, perm fs.FileMode) error {
	draft, err := NewDraft(path, perm)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := draft.Write(data); err != nil {
		return err
	}
	if err := draft.Sync(); err != nil {
		return err
	}
	if err := draft.Commit(); err != nil {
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
