// Package jsonfile writes the JSON files of a tournament's folder.
package jsonfile

import (
	"encoding/json"
	"errors"
	"os"

	"github.com/rogpeppe/go-internal/robustio"
)

// DraftSuffix ends the name of a file that is being written. An interruption can
// leave one behind.
const DraftSuffix = ".new"

// Write replaces the file at path in one step, so that it is never half there.
func Write(path string, value any) error { return write(path, value, 0o666) }

// WritePrivate is like [Write], for a file that only its owner may read.
func WritePrivate(path string, value any) error { return write(path, value, 0o600) }

func write(path string, value any, mode os.FileMode) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	draft, err := os.OpenFile(path+DraftSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return err
	}
	_, err = draft.Write(append(data, '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return robustio.Rename(draft.Name(), path) // on Windows, a reader holds it up for a moment
}
