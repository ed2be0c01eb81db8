// Package upload takes entrants' files for a league, keeps them safe until they have been
// judged, and enters those that can play. docs/website.md has the details.
//
// The inbox is a folder of the league's that only its owner can read. It holds:
//
//   - lock, which the server that takes uploads holds;
//   - ID/file/NAME, the file as it was sent;
//   - ID/upload.json, its record, which is replaced in one step;
//   - partial-ID, an upload that is arriving. It becomes ID when it is accepted, and the next
//     start removes any that is left;
//   - partial-trial-ID, a trial. The next start removes it too, so no release can enter it.
package upload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// Options say whose uploads to take.
type Options struct {
	NoSandbox bool // It is as in [program.Options].

	Dir string       // It is a league's folder.
	Say func(string) // It tells the organiser, and may be called from many goroutines.
}

// An Inbox is a league's uploads. It is safe for concurrent use.
type Inbox struct {
	options Options
	dir     string // It is absolute.
	league  *league.League
	ledger  course.Cache
	lock    *flock.Flock

	now   func() time.Time
	judge func(context.Context, *judgement) error

	committing sync.Mutex // It keeps uploads on disk in the order of their numbers.
	changed    chan struct{}

	mu        sync.Mutex
	entries   []*entry // The oldest is first.
	byID      map[string]*entry
	inTransit map[allowance]int
	chosen    map[string]time.Time // It says when each last chose a version.
}

// An entry is an upload in memory. Once that is judged, its outputs are only on disk.
type entry struct {
	record
	busy    bool // A worker has it.
	suspect bool // It is as it was when the worker took it.
	resting bool // It waits after a fault of the machine.
	rest    time.Duration
}

// Open returns a league's inbox, which no other process can open until it is closed. It
// fails unless the sandbox works, or is not wanted.
func Open(ctx context.Context, o Options) (*Inbox, error) {
	l, err := league.Open(o.Dir)
	if err != nil {
		return nil, err
	}
	if err := l.CheckOpen(); err != nil {
		return nil, err
	}
	if err := o.trySandbox(ctx, l); err != nil {
		return nil, err
	}
	return open(l, o)
}

// trySandbox fails with [program.ErrNoSandbox] if uploads need one that this machine lacks.
func (o Options) trySandbox(ctx context.Context, l *league.League) error {
	w, err := program.Open(ctx, program.Options{Sandbox: l.Settings().Sandbox || !o.NoSandbox, NoSandbox: o.NoSandbox})
	if err != nil {
		return err
	}
	return w.Close()
}

func open(l *league.League, o Options) (*Inbox, error) {
	dir, err := filepath.Abs(rundir.UploadsDir.In(o.Dir))
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := safefile.Sync(o.Dir); err != nil {
		return nil, err
	}
	in := &Inbox{
		options: o, dir: dir, league: l, ledger: course.Cache{Dir: o.Dir}, lock: flock.New(filepath.Join(dir, lockFile)),
		now: time.Now, judge: func(ctx context.Context, j *judgement) error { return j.judge(ctx) },
		changed: make(chan struct{}, 1), byID: map[string]*entry{}, inTransit: map[allowance]int{}, chosen: map[string]time.Time{},
	}
	if locked, err := in.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another server is taking uploads for %s: stop it first", o.Dir)
	}
	if err := in.load(); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

// load reads the records, and clears away what was never accepted.
func (in *Inbox) load() error {
	found, err := os.ReadDir(in.dir)
	if err != nil {
		return err
	}
	for _, f := range found {
		switch dir := in.folder(f.Name()); {
		case strings.HasPrefix(f.Name(), partialPrefix):
			err = os.RemoveAll(dir)
		case f.IsDir():
			err = in.loadOne(dir)
		}
		if err != nil {
			return err
		}
	}
	slices.SortFunc(in.entries, func(a, b *entry) int { return cmp.Compare(a.Number, b.Number) })
	return nil
}

func (in *Inbox) loadOne(dir string) error {
	r, err := readRecord(dir)
	if err != nil {
		return err
	}
	if r.Upload.State == Checking {
		r.Upload.State, r.Upload.Summary = Waiting, waitingSummary
	}
	in.insert(r)
	return nil
}

// insert needs the inbox to be locked.
func (in *Inbox) insert(r record) {
	e := new(entry)
	e.set(r)
	in.entries = append(in.entries, e)
	in.byID[r.Upload.ID] = e
}

func (e *entry) set(r record) {
	if r.Upload.State.IsFinal() {
		r.Upload = r.Upload.withoutOutputs()
	}
	e.record = r
}

func (in *Inbox) folder(name string) string { return filepath.Join(in.dir, name) }

// Options returns those that the inbox was opened with.
func (in *Inbox) Options() Options { return in.options }

// Close lets another process open the inbox. [Inbox.Run] must have returned.
func (in *Inbox) Close() error { return in.lock.Close() }

// deadline returns an entrant's, or with "" that of the class. It is the zero time if there is none.
func (in *Inbox) deadline(entrant string) (time.Time, error) {
	ledger, err := in.ledger.Read()
	if err != nil {
		return time.Time{}, err
	}
	return ledger.DeadlineFor(entrant), nil
}

// IsInTime reports whether an upload that has arrived at t meets a deadline, which may be zero.
func IsInTime(t, deadline time.Time) bool { return deadline.IsZero() || !t.After(deadline) }

// List returns the latest uploads that are wanted, newest first and without
// their outputs.
func (in *Inbox) List(wanted func(Upload) bool, most int) []Upload {
	in.mu.Lock()
	defer in.mu.Unlock()
	uploads := []Upload{}
	for _, e := range slices.Backward(in.entries) {
		if len(uploads) < most && wanted(e.Upload) {
			uploads = append(uploads, e.Upload.withoutOutputs())
		}
	}
	return uploads
}

// ErrUnknown is for an upload that does not exist, or is not among those wanted.
var ErrUnknown = errors.New("there is no such upload")

// Get returns an upload with its outputs, if it is wanted.
func (in *Inbox) Get(wanted func(Upload) bool, id string) (Upload, error) {
	u, found := in.peek(id)
	if !found || !wanted(u) {
		return Upload{}, ErrUnknown
	}
	if !u.State.IsFinal() {
		return u, nil
	}
	r, err := readRecord(in.folder(u.folderName()))
	return r.Upload, err
}

func (in *Inbox) peek(id string) (u Upload, found bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if e := in.byID[id]; e != nil {
		return e.Upload, true
	}
	return Upload{}, false
}
