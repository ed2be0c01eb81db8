package history

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/secret"
)

// A Recorder enters a command in a folder, at most once.
type Recorder struct {
	dir      string
	settings []byte // They are as they were at first.
	record   func() error
}

// NewRecorder must be called before the command changes the folder. If that is "", nothing
// is ever recorded.
func NewRecorder(dir, harness string, args []string, sandbox *bool) *Recorder {
	return newRecorder(dir, args, Entry{Harness: harness, Sandbox: sandbox})
}

// NewSiteRecorder is like [NewRecorder], for a change on the website that the command would make too.
func NewSiteRecorder(dir, harness string, args []string) *Recorder {
	return newRecorder(dir, args, Entry{Harness: harness, Website: true})
}

func newRecorder(dir string, args []string, e Entry) *Recorder {
	e.Time, e.Go, e.Platform = time.Now().UTC().Truncate(time.Second), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH
	e.Command = []string{"planetwars"}
	for _, word := range secret.Redact(args) {
		e.Command = append(e.Command, text.Spell(word))
	}
	r := &Recorder{dir: dir}
	r.settings = r.readSettings()
	r.record = sync.OnceValue(func() error {
		if dir == "" {
			return nil
		}
		if err := Append(dir, e); err != nil {
			return fmt.Errorf("recording the command: %w", err)
		}
		return nil
	})
	return r
}

// Record may be called from any goroutine.
func (r *Recorder) Record() error { return r.record() }

// RecordIfChanged is for the end of a command that may have changed the folder's bots, settings,
// students or tokens, without playing a game.
func (r *Recorder) RecordIfChanged() error {
	if now := r.readSettings(); now == nil || bytes.Equal(now, r.settings) {
		return nil
	}
	return r.Record()
}

// readSettings returns nil if the folder is not yet a run's.
func (r *Recorder) readSettings() []byte {
	if r.dir == "" {
		return nil
	}
	manifest, err := os.ReadFile(rundir.ManifestFile.In(r.dir))
	if err != nil {
		return nil
	}
	students, _ := os.ReadFile(rundir.StudentsFile.In(r.dir)) // A folder may have neither.
	tokens, _ := os.ReadFile(rundir.TokensFile.In(r.dir))
	return slices.Concat(manifest, students, tokens)
}
