package upload

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// These are the contents of the inbox's folder.
const (
	lockFile      = "lock"
	partialPrefix = "partial-"
	trialPrefix   = partialPrefix + "trial-" // Every release clears these away as it starts.
	recordFile    = "upload.json"
	fileDir       = "file"
)

var recordFormat = rundir.Format{Name: "planetwars-upload", Version: 1}

// An Upload is one file that an entrant has sent, and what has become of it.
type Upload struct {
	ID       string    `json:"id"`
	Entrant  string    `json:"entrant"`
	File     string    `json:"file"`
	Bytes    int64     `json:"bytes"`
	SHA256   string    `json:"sha256"`
	Received time.Time `json:"received"`
	Trial    bool      `json:"trial,omitempty"` // It is built and checked, and never entered.

	State   State  `json:"state"`
	Version int    `json:"version,omitempty"` // It is the one that played once it had been judged.
	Summary string `json:"summary"`
	Build   string `json:"build,omitempty"`
	Check   string `json:"check,omitempty"`
	Passed  *bool  `json:"passed,omitempty"`
}

// A State says how far an upload has come.
type State string

// The states.
const (
	Waiting   State = "waiting"
	Checking  State = "checking"
	Entered   State = "entered"
	Unchanged State = "unchanged"
	Refused   State = "refused"
	Tried     State = "tried"
)

// IsFinal reports whether an upload in this state has been judged.
func (s State) IsFinal() bool { return slices.Contains([]State{Entered, Unchanged, Refused, Tried}, s) }

func (u Upload) folderName() string {
	if u.Trial {
		return trialPrefix + u.ID
	}
	return u.ID
}

func (u Upload) withoutOutputs() Upload {
	u.Build, u.Check = "", ""
	return u
}

// A record is an upload as it is stored.
type record struct {
	rundir.Format
	Number int    `json:"number"` // It is its place in the order of acceptance, from 1.
	Upload Upload `json:"upload"`

	Starts    int   `json:"starts,omitempty"`     // It counts judgements that have begun and not ended.
	KeptBytes int64 `json:"kept_bytes,omitempty"` // They are those of the version that it became.
}

// filePath returns where the upload in dir has its bytes. A bot cannot be a hidden file, so
// such a name gets a mark in front.
func filePath(dir, name string) string {
	if strings.HasPrefix(name, ".") {
		name = "_" + name
	}
	return filepath.Join(dir, fileDir, name)
}

func readRecord(dir string) (r record, err error) {
	path := filepath.Join(dir, recordFile)
	data, err := os.ReadFile(path)
	if err != nil {
		return r, err
	}
	err = recordFormat.Decode(path, data, &r)
	if errors.Is(err, rundir.ErrNewer) {
		return r, err
	} else if err == nil {
		if err = r.check(filepath.Base(dir)); err == nil {
			return r, nil
		}
		err = fmt.Errorf("%s is damaged: %w", path, err)
	}
	return r, fmt.Errorf("%w; to go on without that upload, delete its folder", err)
}

func (r record) check(folderName string) error {
	u := r.Upload
	name, err := fileName(u.File)
	switch {
	case u.folderName() != folderName:
		return errors.New("its id is not its folder's name")
	case u.Entrant == "" || r.Number < 1:
		return errors.New("it lacks its entrant or its number")
	case err != nil || name != u.File:
		return fmt.Errorf("%q is not a file's name", u.File)
	case u.State != Waiting && u.State != Checking && !u.State.IsFinal():
		return fmt.Errorf("there is no state %q", u.State)
	}
	return nil
}

func (r record) write(dir string) error {
	r.Format = recordFormat
	return safefile.WriteJSON(filepath.Join(dir, recordFile), r, 0o600)
}
