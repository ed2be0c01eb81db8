// Package program makes a bot on disk ready to play: it finds the bot's main file,
// builds it, and can confine it in a sandbox.
//
// A bot's root is the folder that it is named by, or the one that holds the file
// that it is named by. Its version is everything there, and whatever else it is
// seen to read, less version-control data, caches and the files that it is seen
// to write. It plays from a copy of that version, so its files can be edited
// meanwhile. docs/programs.md has the details.
package program

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// Options say how a [Workspace] prepares bots.
type Options struct {
	// Sandbox keeps bots and their builds from the network and from all files
	// but their own. It needs Linux and bubblewrap.
	Sandbox bool

	// Rivals are all the bots that will play, which a sandbox hides from one
	// another even if one's folder holds another.
	Rivals []*Source

	// Exclude are folders that are no part of a bot whose folder holds them, such
	// as those for results and for a class. A sandbox hides them too.
	Exclude []string

	// Live is for a few games whose results are not kept. Where it can, a bot then
	// plays from its own folder. It has no digest, and edits are not noticed.
	Live bool
}

// A Workspace holds the copies and builds of bots. It is safe for concurrent use.
type Workspace struct {
	live    bool
	box     *sandbox.Sandbox // nil unless asked for
	rivals  []*Source
	exclude []string // without links

	// storage is opened on first use, as a single game may need none.
	storage func() (*storage, error)

	priming sync.Mutex // so that builds wait for a primer rather than each run it

	mu       sync.Mutex // guards what follows, and the records of kept versions
	opened   *storage
	programs []*Program
	surveyed map[string]*summary // by folder, of the store that was last surveyed
}

type storage struct {
	*cache.Cache
	contents *snapshot.Pool
	observes bool // its file system shows what a program reads
}

// Open returns a workspace, which the caller must close after the last game.
func Open(ctx context.Context, o Options) (*Workspace, error) {
	w := &Workspace{live: o.Live, rivals: o.Rivals}
	w.storage = sync.OnceValues(w.openStorage)
	for _, path := range o.Exclude {
		if path != "" {
			w.exclude = append(w.exclude, paths.Real(path))
		}
	}
	if !o.Live {
		w.noteOwnLog()
	}
	if !o.Sandbox {
		return w, nil
	}
	hidden := slices.Clone(w.exclude)
	for _, s := range o.Rivals {
		if s.path != "" && (paths.IsDir(s.path) || !isInstalled(s.path)) { // others may need an installed program
			hidden = append(hidden, s.path)
		}
	}
	var err error
	if w.box, err = sandbox.New(ctx, hidden); err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *Workspace) openStorage() (*storage, error) {
	c, err := cache.Open()
	if err != nil {
		return nil, err
	}
	dir, err := c.Scratch("contents")
	if err != nil {
		c.Close()
		return nil, err
	}
	s := &storage{Cache: c, contents: snapshot.NewPool(dir), observes: snapshot.CanObserve(dir)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened = s
	return s, nil
}

// sharesFolder reports whether a rival may write the same files as s.
func (w *Workspace) sharesFolder(s *Source) bool {
	near := slices.DeleteFunc(slices.Clone(w.rivals), func(rival *Source) bool { return rival.root != s.root && rival.dir != s.dir })
	return len(near) > 1 // s is among them
}

// anyContent, in place of a hash, notes a file as a log whatever it comes to hold.
const anyContent = "log"

// noteOwnLog keeps a file that takes this process's messages out of the version
// of a bot beside it, in other processes too.
func (w *Workspace) noteOwnLog() {
	path, err := os.Readlink("/proc/self/fd/2")
	if err != nil || !paths.IsFile(path) {
		return
	}
	if s, err := w.storage(); err == nil { // or else Prepare reports it
		s.NoteWritten(path, anyContent)
	}
}

// Close delivers the last of what the bots wrote, and removes their copies.
func (w *Workspace) Close() error {
	w.mu.Lock()
	programs, opened := w.programs, w.opened
	w.programs, w.opened = nil, nil
	w.mu.Unlock()
	var errs []error
	for _, p := range programs {
		errs = append(errs, p.Close())
	}
	if opened != nil {
		opened.Prune()
		opened.Close()
	}
	return errors.Join(errs...)
}
