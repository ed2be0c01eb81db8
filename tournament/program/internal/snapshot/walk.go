package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// The limits on one bot.
const (
	MaxFiles = 100_000
	MaxBytes = 2 << 30
)

// ErrTooLarge marks a bot that is past the limits.
var ErrTooLarge = fmt.Errorf("more than the limit of %d GiB or 100,000 files", MaxBytes>>30)

// A Kind says whether an entry of a folder belongs to a bot, and if not, why.
type Kind int

// The kinds of entry.
const (
	Own     Kind = iota
	Litter       // It is remade when needed, and of no use to a copy.
	Cache        // It is a tool's output, which a bot may run from.
	Foreign      // It is version control, an installed runtime, results, a pipe or a device.
)

var (
	litterNames = []string{"__pycache__", "__MACOSX", ".DS_Store", "Thumbs.db", ".ipynb_checkpoints", ".idea", ".vs"}
	cacheNames  = []string{".cache", ".gradle"}
	vcsNames    = []string{".git", ".hg", ".svn", ".bzr", ".jj"}
)

// IsLitter reports whether a name is that of [Litter].
func IsLitter(name string) bool {
	vimSwap, _ := filepath.Match(".*.sw[a-p]", name)            // The pattern is valid.
	isDraft, _ := filepath.Match(".planetwars-*.partial", name) // So is this one.
	return vimSwap || isDraft || strings.HasPrefix(name, ".#") || strings.HasPrefix(name, "._") || slices.Contains(litterNames, name)
}

// KindOf classifies the entry at path, whose mode is given with links followed.
func KindOf(path string, mode fs.FileMode) Kind {
	switch name := filepath.Base(path); {
	case IsLitter(name):
		return Litter
	case slices.Contains(vcsNames, name):
		return Foreign
	case mode.IsRegular():
		return Own
	case !mode.IsDir(), IsEnvironment(path), IsResults(path):
		return Foreign
	case slices.Contains(cacheNames, name), paths.Exists(filepath.Join(path, "CACHEDIR.TAG")):
		return Cache
	}
	return Own
}

// IsHidden reports whether a name is one that a person does not see in a folder.
func IsHidden(name string) bool { return name[0] == '.' || IsLitter(name) }

// IsEnvironment reports whether dir is a Python environment.
func IsEnvironment(dir string) bool {
	return paths.Exists(filepath.Join(dir, "pyvenv.cfg")) || paths.Exists(filepath.Join(dir, "conda-meta"))
}

// IsResults reports whether dir is a run's folder. Until a run has tried its bots, that holds
// only a lock.
func IsResults(dir string) bool {
	if paths.IsFile(rundir.ManifestFile.In(dir)) {
		return rundir.IsRun(dir)
	}
	if !paths.IsFile(rundir.LockFile.In(dir)) {
		return false
	}
	stranger, err := rundir.Stranger(dir)
	return stranger == "" && err == nil
}

// Head returns up to n bytes from the start of a regular file, or none if it
// cannot be read.
func Head(path string, n int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, n))
	return data
}

// CheckRoot refuses a folder that is plainly not one bot's own.
func CheckRoot(root string) error {
	home, _ := os.UserHomeDir() // Without one, there is none to protect.
	if home != "" {
		home = paths.Real(home)
	}
	top := func(dir string) bool { return filepath.Dir(dir) == dir }
	var what string
	switch name := filepath.Base(root); {
	case top(root):
		what = "the top of the file system"
	case root == home:
		what = "your home folder"
	case root == paths.Real(os.TempDir()):
		what = "the folder for temporary files"
	case root == filepath.Dir(home) && top(filepath.Dir(root)):
		what = "the folder of all homes"
	case filepath.Dir(root) == home && slices.Contains([]string{"Desktop", "Documents", "Downloads"}, name):
		what = "your " + name + " folder"
	default:
		return nil
	}
	return fmt.Errorf("a bot is everything in its folder, and %s is %s: give the bot a folder of its own", root, what)
}

// Rules say what a walk leaves out besides the entries that are not [Own].
type Rules struct {
	Omit    []string               // These paths have their links resolved.
	Exclude func(path string) bool // It may be nil.
	Confine bool                   // Links that lead out of what is walked are not followed.
	Flatten bool                   // What they lead to takes their place.
	AnySize bool                   // Only the number of files is limited.
}

// A Listing is what a walk found.
type Listing struct {
	Files        []File   // They have no hashes.
	Folders      []string // They include the empty ones.
	Environments []string // These are Python's.
	Leaving      []string // These links were not followed.
	Targets      []string // The other links that lead out lead to these.
	Bytes        int64
}

// List returns what belongs to a bot at top, a file or a folder. A link stays a
// link, because a program may look for other files beside its target; but one that
// leads to the system's files is followed.
func List(ctx context.Context, top string, rules Rules) (Listing, error) {
	w := walker{ctx: ctx, Rules: rules, top: paths.Real(top)}
	info, err := os.Stat(top)
	if err == nil {
		err = w.visit(top, w.top, info)
	}
	if errors.Is(err, ErrTooLarge) {
		err = fmt.Errorf("%s holds %w: give the bot a folder of its own, with only what it needs to play", top, err)
	}
	return w.Listing, err
}

type walker struct {
	Listing
	Rules
	ctx     context.Context
	top     string   // Its links are resolved.
	parents []string // These folders are being walked, and their links are resolved.
}

// visit adds what is at path, whose form without links is actual.
func (w *walker) visit(path, actual string, info fs.FileInfo) error {
	if info.IsDir() {
		w.Folders = append(w.Folders, path)
	} else {
		w.Files = append(w.Files, File{Path: path, Mode: info.Mode().Perm(), Stamp: StampOf(info)})
		w.Bytes += info.Size()
	}
	if len(w.Files) > MaxFiles || len(w.Folders) > MaxFiles || w.Bytes > MaxBytes && !w.AnySize {
		return ErrTooLarge
	}
	if !info.IsDir() {
		return nil
	}
	if err := w.ctx.Err(); err != nil {
		return err
	}
	entries, err := os.ReadDir(path)
	if err != nil && (len(w.parents) == 0 || !outOfReach(err)) {
		return err
	}
	w.parents = append(w.parents, actual)
	defer func() { w.parents = w.parents[:len(w.parents)-1] }()
	for _, entry := range entries {
		if err := w.visitEntry(filepath.Join(path, entry.Name()), filepath.Join(actual, entry.Name()), entry); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visitEntry(path, actual string, entry fs.DirEntry) error {
	if w.Exclude != nil && w.Exclude(path) {
		return nil
	}
	info, err := os.Stat(path)
	if entry.Type()&fs.ModeSymlink != 0 {
		if err != nil {
			return nil // It leads nowhere.
		}
		target := paths.Real(path)
		inside := paths.Within(target, w.top) && paths.Within(actual, w.top)
		endless := slices.ContainsFunc(w.parents, func(parent string) bool { return paths.Within(parent, target) })
		switch {
		case inside:
			w.addLink(path, actual, target)
			return nil
		case IsEnvironment(target):
		case w.Confine && path == actual && !w.Flatten:
			w.addLink(path, actual, target)
			w.Leaving = append(w.Leaving, path)
			return nil
		case w.Confine, endless, CheckRoot(target) != nil, KindOf(target, info.Mode()) != Own, slices.Contains(w.Omit, target):
			return nil
		case path == actual && !w.Flatten && !paths.IsSystem(target):
			w.addLink(path, actual, target)
			w.Targets = append(w.Targets, target)
			return nil
		}
		actual = target
	}
	if outOfReach(err) {
		return nil
	} else if err != nil {
		return err
	}
	if KindOf(path, info.Mode()) == Own && !slices.Contains(w.Omit, actual) && !isOwnOutput(info) {
		return w.visit(path, actual, info)
	}
	if IsEnvironment(path) {
		w.Environments = append(w.Environments, path)
	}
	return nil
}

func (w *walker) addLink(path, actual, target string) {
	w.Files = append(w.Files, File{Path: path, Link: paths.Relative(target, filepath.Dir(actual))})
}

var ownOutputs = sync.OnceValue(func() (files []fs.FileInfo) {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	return files
})

// isOwnOutput is true for a file to which this process's output has been redirected.
func isOwnOutput(info fs.FileInfo) bool {
	return slices.ContainsFunc(ownOutputs(), func(output fs.FileInfo) bool { return os.SameFile(info, output) })
}

// outOfReach is true for what has just vanished or is not ours to read, and so
// is out of a bot's reach too.
func outOfReach(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
}

// ListAll returns every regular file below dir, with its hash, and with its path
// relative to dir, in slashes.
func ListAll(ctx context.Context, dir string) (files []File, err error) {
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if errors.Is(err, fs.ErrNotExist) || err == nil && !entry.Type().IsRegular() {
			return ctx.Err()
		} else if err != nil {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			files = append(files, File{Path: paths.Relative(path, dir), Hash: HashFile(path), Mode: info.Mode().Perm(), Stamp: StampOf(info)})
		}
		return err
	})
	return files, err
}
