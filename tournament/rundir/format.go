package rundir

import (
	"encoding/json"
	"errors"
	"fmt"
)

// A Format is how each stored JSON file begins: with what it is, and its version. A type
// that is stored embeds it.
type Format struct {
	Name    string `json:"format"`
	Version int    `json:"version"`
}

// ErrNewer marks the error for a file that a later release has written.
var ErrNewer = errors.New("upgrade planetwars")

// errOtherFormat marks the error for JSON that is not of the format asked for.
var errOtherFormat = errors.New("its format is not")

// Check returns the version of a file, which must have this format and no later version.
// An error starts with what, which names the file.
func (f Format) Check(what string, data []byte) (version int, err error) {
	var found Format
	switch err := json.Unmarshal(data, &found); {
	case err != nil:
		return 0, fmt.Errorf("%s is damaged: %w", what, err)
	case found.Name != f.Name || found.Version < 1:
		return 0, fmt.Errorf("%s is damaged: %w %s", what, errOtherFormat, f.Name)
	case found.Version > f.Version:
		return 0, fmt.Errorf("%s has version %d and this release reads up to %d: %w", what, found.Version, f.Version, ErrNewer)
	}
	return found.Version, nil
}

// Decode is like [Format.Check], and then fills value from the file.
func (f Format) Decode(what string, data []byte, value any) error {
	if _, err := f.Check(what, data); err != nil {
		return err
	}
	if err := json.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged: %w", what, err)
	}
	return nil
}
