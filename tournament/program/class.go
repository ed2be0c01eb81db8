package program

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/platform"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Class is a folder or an archive in which each entry is a bot: a folder, an
// archive or a single file. If it is laid out as Canvas, Moodle or GitHub Classroom
// gives it out, all the entries of one student are one bot. docs/courses.md has the
// details.
type Class struct {
	Dir string // the folder or the archive

	// Run, if not empty, is the command that starts each bot, in the bot's folder.
	// "{}" in a word stands for that folder.
	Run []string
	// With are files or folders to add to each bot that has none of that name.
	With []string
	// Exclude are entries that are no submissions, such as the folder for results.
	Exclude []string
	// IsTeam, if not nil, knows the teams by the names that Canvas gives them.
	IsTeam func(name string) bool

	near []string // the folders in which the organiser keeps the class
}

// A Submission is one entry of a class, or one student's entries: a bot, or why it
// is none.
type Submission struct {
	Name   string // unique in the class; that of an entry, and not of its student
	Source *Source
	Err    error
	HandIn HandIn // zero for a plain entry
	Mark   Mark

	// Kept means that the class is a tournament's store of versions, and so the bot
	// has played before.
	Kept bool
}

// A HandIn is what a learning platform says of a submission.
type HandIn struct {
	Platform string // "canvas", "moodle" or "github"
	ID       string // Canvas's user id, Moodle's id for one assignment, or the GitHub login
	Student  string // the plain name, in NFC, which two students may share
	Late     bool   // only Canvas tells
	Order    int64  // likewise: a later hand-in has a higher one, and 0 is unknown
}

// Open returns the submissions in order of name; every entry that is not hidden is
// part of one. Unless there is an error, the caller must call closeClass after the
// last game, to remove what was unpacked.
func (c Class) Open(ctx context.Context) (submissions []Submission, closeClass func() error, err error) {
	in := &intake{Class: c, scratch: &scratch{lazyStorage: new(lazyStorage)}}
	if submissions, err = in.open(ctx); err != nil {
		return nil, nil, errors.Join(err, in.close())
	}
	return submissions, in.close, nil
}

func (in *intake) open(ctx context.Context) ([]Submission, error) {
	in.With = slices.Clone(in.With)
	for i, path := range in.With {
		if err := mustExist(path, ""); err != nil {
			return nil, err
		}
		in.With[i] = paths.Absolute(path, "")
	}
	in.near = []string{paths.Real(in.Dir), filepath.Dir(paths.Real(in.Dir)), paths.Real(".")}
	if err := in.readEntries(ctx); err != nil {
		return nil, err
	}
	if len(in.entries) == 0 {
		return nil, fmt.Errorf("%s is empty; each bot needs a folder, an archive or a file there", in.Dir)
	}
	if dirs := in.entryPaths(); snapshot.IsResults(filepath.Dir(paths.Real(in.Dir))) && isKeptVersion(dirs[0]) {
		return keptSubmissions(dirs), nil
	}

	var class []Submission
	names := entrantNames(in.entries)
	if in.parts != nil {
		composeAccents(names)
	}
	handIns, plain := platform.Recognise(folderName(in.top), in.entries, in.IsTeam)
	for _, h := range handIns {
		source, err := in.findHandIn(ctx, h)
		class = append(class, Submission{
			Name: names[leadingEntry(h, source)], Source: source, Err: err,
			HandIn: HandIn{Platform: h.Platform, ID: h.ID, Student: h.Student, Late: h.Late, Order: h.Order},
			Mark:   in.mark(ctx, h.Uploads),
		})
	}
	for _, entry := range plain {
		source, err := in.findPlain(ctx, names[entry], entry)
		class = append(class, Submission{Name: names[entry], Source: source, Err: err, Mark: in.mark(ctx, []platform.Upload{{Entry: in.entry(entry)}})})
	}
	for _, s := range class {
		if archive.IsMachineFault(s.Err) {
			return nil, fmt.Errorf("unpacking %s: %w", in.Dir, s.Err)
		}
	}
	slices.SortStableFunc(class, func(a, b Submission) int { return strings.Compare(a.Name, b.Name) })
	return class, ctx.Err()
}

// entrantNames returns a name for each entry. It drops the extensions of files,
// except where names would then clash.
func entrantNames(entries []platform.Entry) map[string]string {
	names := map[string]string{}
	uses := map[string]int{}
	for _, e := range entries {
		name := e.Name
		if stem, isArchive := archive.Cut(name); !e.IsDir && isArchive {
			name = stem
		} else if !e.IsDir {
			name = language.Stem(name)
		}
		names[e.Name] = name
		uses[e.Name]++
		if name != e.Name {
			uses[name]++
		}
	}
	for entry, name := range names {
		if uses[name] > 1 {
			names[entry] = entry
		}
	}
	return names
}

// composeAccents puts names in NFC, so that they do not depend on the system that made
// an archive. It leaves one that would then clash.
func composeAccents(names map[string]string) {
	for _, entry := range slices.Sorted(maps.Keys(names)) {
		name := norm.NFC.String(names[entry])
		if name != names[entry] && !slices.Contains(slices.Collect(maps.Values(names)), name) {
			names[entry] = name
		}
	}
}

// FindSubmission returns the bot that an archive or a single file is as an entry of a
// [Class], whatever a learning platform would make of its name. It refuses an archive that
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
	return new(Class).find(language.Stem(folderName(file)), paths.Absolute(file, ""))
}

// find returns the submission at an absolute path.
func (c *Class) find(name, path string) (*Source, error) {
	found, err := finder{class: c}.submission(path)
	if err != nil {
		return nil, err
	}
	return &Source{name: name, path: path, untrusted: true, origin: found}, nil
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
	case language.HasRecipe(name), archive.Is(name), hasShebang(path), isBinary(path), len(f.class.Run) > 0:
		return packed{finder: f, file: path}, nil
	case language.CheckSupported(name) != nil:
		return nil, language.CheckSupported(name)
	case slices.Contains([]string{".xz", ".zst", ".7z", ".rar"}, strings.ToLower(filepath.Ext(name))):
		return nil, errors.New("this kind of archive cannot be read; a zip, tar, tar.gz or tar.bz2 can")
	}
	return nil, errors.New("it is not a folder, a zip or tar archive, an executable, or source in a known language")
}

// isBinary reports whether a file starts as a program for Linux, Windows or macOS does.
func isBinary(path string) bool {
	start := string(snapshot.Head(path, 4))
	return start == "\x7fELF" || start == "\xcf\xfa\xed\xfe" || strings.HasPrefix(start, "MZ") && strings.EqualFold(filepath.Ext(path), ".exe")
}
