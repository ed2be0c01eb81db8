package history

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"sync"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/secret"
)

// A Recorder enters this process's command in a folder, at most once.
type Recorder struct {
	dir      string
	manifest []byte // It is as it was at first.
	record   func() error
}

// NewRecorder must be called before the command changes the folder. If that is "", nothing
// is ever recorded.
func NewRecorder(dir, harness string, args []string, sandbox *bool) *Recorder {
	e := Entry{
		Time: time.Now().UTC().Truncate(time.Second), Harness: harness,
		Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
		Command: []string{"planetwars"}, Sandbox: sandbox,
	}
	for _, word := range secret.Redact(args) {
		e.Command = append(e.Command, text.Spell(word))
	}
	r := &Recorder{dir: dir}
	r.manifest = r.readManifest()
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

// RecordIfChanged is for the end of a command that may have changed the folder's bots or
// settings, without playing a game.
func (r *Recorder) RecordIfChanged() error {
	if now := r.readManifest(); now == nil || bytes.Equal(now, r.manifest) {
		return nil
	}
	return r.Record()
}

// readManifest returns nil if the folder is not yet a run's.
func (r *Recorder) readManifest() []byte {
	if r.dir == "" {
		return nil
	}
	data, _ := os.ReadFile(rundir.ManifestFile.In(r.dir))
	return data
}
