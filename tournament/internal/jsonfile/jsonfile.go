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
func Write(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	draft, err := os.Create(path + DraftSuffix)
	if err != nil {
		return err
	}
	_, err = draft.Write(append(data, '\n'))
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return robustio.Rename(draft.Name(), path) // on Windows, a reader holds it up for a moment
}
