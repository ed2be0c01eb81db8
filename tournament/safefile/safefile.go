// Package safefile replaces files in one step, makes them survive a power cut, and locks those
// that several processes share. Every file that the harness replaces goes through a [Draft].
package safefile

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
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

// Write replaces a file in one step, and waits until it and its name are on the disk.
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
	return Sync(filepath.Dir(path))
}

// WriteJSON is like [Write] for a value, which it indents for people to read.
func WriteJSON(path string, value any, perm fs.FileMode) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return Write(path, append(data, '\n'), perm)
}
