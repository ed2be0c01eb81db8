package program

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/sandbox"
)

// Options say how a [Workspace] prepares bots.
type Options struct {
	// Sandbox keeps every bot and its build from the network and from all files but its
	// own, as is always done for an untrusted one. It needs Linux and bubblewrap.
	Sandbox bool
	// NoSandbox lets even an untrusted bot do whatever the user can.
	NoSandbox bool

	// Rivals are all the bots that will play, which a sandbox hides from one
	// another even if one's folder holds another.
	Rivals []*Source

	// Exclude are folders that are no part of a bot whose folder holds them, such
	// as those for results and for a class. A sandbox hides them too.
	Exclude []string
}

// ErrNoSandbox marks the error for a bot that needs the sandbox, on a machine that has none.
var ErrNoSandbox = errors.New("the sandbox cannot be had")

// A Workspace holds the copies and builds of bots. It is safe for concurrent use.
type Workspace struct {
	options Options
	storage lazyStorage

	boxMu sync.Mutex // It is also held while a primer runs, so that builds wait rather than each run it.
	box   *sandbox.Sandbox

	mu       sync.Mutex          // It guards the records of kept versions.
	surveyed map[string]*summary // They are those of the store that was last surveyed, by folder.
}

// Open returns a workspace, which the caller must close after the last game.
func Open(ctx context.Context, o Options) (*Workspace, error) {
	if o.Sandbox && o.NoSandbox {
		return nil, errors.New("--no-sandbox contradicts --sandbox, whether that is given now or was given to the league")
	}
	o.Exclude = slices.DeleteFunc(slices.Clone(o.Exclude), func(path string) bool { return path == "" })
	for i, path := range o.Exclude {
		o.Exclude[i] = paths.Real(path)
	}
	w := &Workspace{options: o}
	if o.Sandbox {
		if _, err := w.sandbox(ctx); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// sandbox returns one that has been seen to work.
func (w *Workspace) sandbox(ctx context.Context) (_ *sandbox.Sandbox, err error) {
	w.boxMu.Lock()
	defer w.boxMu.Unlock()
	if w.box != nil {
		return w.box, nil
	}
	hidden := slices.Clone(w.options.Exclude)
	for _, s := range w.options.Rivals {
		if s.path != "" && (paths.IsDir(s.path) || !isInstalled(s.path)) { // Others may need an installed program.
			hidden = append(hidden, s.path)
		}
	}
	switch w.box, err = sandbox.New(ctx, hidden); {
	case err == nil:
		return w.box, nil
	case w.options.Sandbox:
		return nil, fmt.Errorf("%w: %w", ErrNoSandbox, err)
	}
	return nil, fmt.Errorf("it is other people's code, and %w: %w\nTo run it unconfined, where it can do whatever you can, add --no-sandbox", ErrNoSandbox, err)
}

// Close removes the copies of all its programs.
func (w *Workspace) Close() error {
	w.storage.close()
	return nil
}
