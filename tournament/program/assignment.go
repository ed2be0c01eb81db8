package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// An Assignment finds the bots that a class has handed in, all of which are untrusted. The
// package class says which files are whose.
type Assignment struct {
	run, with []string
	near      []string // The organiser keeps the class in these folders.
	scratch   *scratch
}

// NewAssignment is for the class in a folder or an archive. If run is not empty, it starts each
// bot in the bot's folder, for which "{}" stands. Each bot is given those files and folders in
// with that it lacks. The caller must close the assignment after the last game.
func NewAssignment(class string, run, with []string) (*Assignment, error) {
	a := &Assignment{run: run, scratch: &scratch{lazyStorage: new(lazyStorage)}}
	for _, path := range with {
		if err := mustExist(path, ""); err != nil {
			return nil, err
		}
		a.with = append(a.with, paths.Absolute(path, ""))
	}
	a.near = []string{paths.Real(class), filepath.Dir(paths.Real(class)), paths.Real(".")}
	return a, nil
}

// Find returns the submission at an absolute path.
func (a *Assignment) Find(name, path string) (*Source, error) {
	found, err := finder{class: a}.submission(path)
	if err != nil {
		return nil, err
	}
	return &Source{name: name, path: path, untrusted: true, origin: found}, nil
}

// Scratch returns an empty folder in which to unpack submissions.
func (a *Assignment) Scratch() (string, error) { return a.scratch.folder("class") }

// FindInScratch is like [Assignment.Find] for a path in the scratch folder dir, which the bot's
// path and messages call known. It also returns the bot's main file, if it has one.
func (a *Assignment) FindInScratch(ctx context.Context, name, path, dir, known string) (s *Source, main string, err error) {
	if s, err = a.Find(name, path); err != nil {
		return nil, "", archive.Reword(err, dir, known)
	}
	found, err := s.origin.open(ctx, a.scratch) // Afterwards its path leads to no file.
	if err != nil {
		return nil, "", archive.Reword(err, dir, known)
	}
	if found.aliases == nil {
		found.aliases = []string{dir, dir}
	}
	found.aliases[1] = known + strings.TrimPrefix(found.aliases[1], dir)
	s.path, s.origin = known+strings.TrimPrefix(path, dir), found
	return s, found.main, nil
}

// Close removes what was unpacked.
func (a *Assignment) Close() { a.scratch.close() }

// FindSubmission returns the bot that an archive or a single file is as an entry of a
// class, whatever a learning platform would make of its name. It refuses an archive that
// would take more than maxBytes on disk.
func FindSubmission(ctx context.Context, file string, maxBytes int64) (*Source, error) {
	name := filepath.Base(file)
	if archive.Is(name) {
		if fits, err := archive.Fits(ctx, file, maxBytes); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		} else if !fits {
			return nil, fmt.Errorf("%s: it unpacks to more than the limit of %.4g MiB", name, float64(maxBytes)/(1<<20))
		}
	}
	return new(Assignment).Find(language.Stem(archive.Stem(file)), paths.Absolute(file, ""))
}

func (f finder) submission(path string) (origin, error) {
	name := filepath.Base(path)
	switch info, err := os.Stat(path); {
	case errors.Is(err, os.ErrNotExist):
		return nil, errors.New("it is a link that leads nowhere")
	case err != nil:
		return nil, err
	case info.IsDir():
		return f.inFolder(path, nil)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is neither a file nor a folder")
	case language.HasRecipe(name), archive.Is(name), language.HasShebang(path), language.IsBinary(path), len(f.class.run) > 0:
		return packed{finder: f, file: path}, nil
	case language.CheckSupported(name) != nil:
		return nil, language.CheckSupported(name)
	case slices.Contains([]string{".xz", ".zst", ".7z", ".rar"}, strings.ToLower(filepath.Ext(name))):
		return nil, errors.New("this kind of archive cannot be read; a zip, tar, tar.gz or tar.bz2 can")
	}
	return nil, errors.New("it is not a folder, a zip or tar archive, an executable, or source in a known language")
}
