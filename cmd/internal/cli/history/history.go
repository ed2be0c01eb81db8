// Package history keeps, in a run's folder, the commands that made it and the release that
// ran each. docs/formats.md describes the file.
package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/planetwars/planetwars/tournament/rundir"
)

const formatVersion = 1

// An Entry is one command.
type Entry struct {
	Version  int       `json:"version"`
	Time     time.Time `json:"time"`
	Harness  string    `json:"planetwars"` // It is its version.
	Go       string    `json:"go"`
	Platform string    `json:"platform"`
	Command  []string  `json:"command"`
	Sandbox  *bool     `json:"sandbox,omitempty"` // It is nil for a command that has no such flag.
	Website  bool      `json:"website,omitempty"` // The organiser did there what the command does.
}

// Append adds an entry in one write, so that several processes may do so at once.
func Append(dir string, e Entry) error {
	e.Version = formatVersion
	file, err := os.OpenFile(rundir.CommandsFile.In(dir), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	var line bytes.Buffer
	if endsInTornLine(file) {
		line.WriteByte('\n')
	}
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err = encoder.Encode(e); err == nil {
		_, err = file.Write(line.Bytes())
	}
	return errors.Join(err, file.Sync(), file.Close())
}

func endsInTornLine(file *os.File) bool {
	info, err := file.Stat()
	if err != nil {
		return false
	}
	var last [1]byte
	_, err = file.ReadAt(last[:], info.Size()-1)
	return err == nil && last[0] != '\n'
}

// Read returns a folder's entries, oldest first, and the number of lines that are damaged.
// A folder from before the record began has none.
func Read(dir string) (entries []Entry, damaged int, err error) {
	path := rundir.CommandsFile.In(dir)
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	for line := range bytes.Lines(data) {
		var e Entry
		err := json.Unmarshal(line, &e)
		switch {
		case len(bytes.TrimSpace(line)) == 0:
		case e.Version > formatVersion:
			return nil, 0, fmt.Errorf("%s has version %d and this release reads up to %d: %w", path, e.Version, formatVersion, rundir.ErrNewer)
		case err != nil || e.Version < 1:
			damaged++
		default:
			entries = append(entries, e)
		}
	}
	return entries, damaged, nil
}
