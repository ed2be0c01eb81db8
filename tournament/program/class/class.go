// Package class takes a class's hand-ins apart, and says whose each is. docs/classes.md has the details.
package class

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class/internal/platform"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Class is a folder or an archive in which each entry is a bot: a folder, an
// archive or a single file. If it is laid out as Canvas, Moodle or GitHub Classroom
// gives it out, all the entries of one student are one bot.
type Class struct {
	Dir string // It is the folder or the archive.

	// Run, if not empty, is the command that starts each bot, in the bot's folder.
	// "{}" in a word stands for that folder.
	Run []string
	// With are files or folders to add to each bot that has none of that name.
	With []string
	// Exclude are entries that are no submissions, such as the folder for results.
	Exclude []string
	// IsTeam, if not nil, knows the teams by the names that Canvas gives them.
	IsTeam func(name string) bool
}

// A Submission is one entry of a class, or one student's entries: a bot, or why it
// is none.
type Submission struct {
	Name   string // It is unique in the class, and is that of an entry and not of its student.
	Source *program.Source
	Err    error
	HandIn HandIn // It is zero for a plain entry.
	Mark   Mark

	// Kept means that the class is a tournament's store of versions, and so the bot
	// has played before.
	Kept bool
}

// A HandIn is what a learning platform says of a submission.
type HandIn struct {
	Platform string // It is "canvas", "moodle" or "github".
	ID       string // Canvas's user id, Moodle's id for one assignment, or the GitHub login
	Student  string // It is the plain name, in NFC, which two students may share.
	Late     bool   // Only Canvas tells.
	Order    int64  // Only Canvas tells: a later hand-in has a higher one, and 0 is unknown.
}

// Open returns the submissions in order of name; every entry that is not hidden is
// part of one. Unless there is an error, the caller must call closeClass after the
// last game, to remove what was unpacked.
func (c Class) Open(ctx context.Context) (submissions []Submission, closeClass func(), err error) {
	assignment, err := program.NewAssignment(c.Dir, c.Run, c.With)
	if err != nil {
		return nil, nil, err
	}
	in := &intake{Class: c, assignment: assignment}
	if submissions, err = in.open(ctx); err != nil {
		assignment.Close()
		return nil, nil, err
	}
	return submissions, assignment.Close, nil
}

func (in *intake) open(ctx context.Context) ([]Submission, error) {
	if err := in.readEntries(ctx); err != nil {
		return nil, err
	}
	if len(in.entries) == 0 {
		return nil, fmt.Errorf("%s is empty; each bot needs a folder, an archive or a file there", in.Dir)
	}
	if dirs := in.entryPaths(); snapshot.IsResults(filepath.Dir(paths.Real(in.Dir))) && program.IsKept(dirs[0]) {
		return keptSubmissions(dirs), nil
	}

	var class []Submission
	names := entrantNames(in.entries)
	if in.parts != nil {
		composeAccents(names)
	}
	handIns, plain := platform.Recognise(archive.Stem(in.top), in.entries, in.IsTeam)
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

// keptSubmissions returns a bot for each name of each version in a run's store.
func keptSubmissions(dirs []string) (class []Submission) {
	for _, dir := range dirs {
		named, err := program.FindKept(dir)
		if err != nil {
			class = append(class, Submission{Name: filepath.Base(dir), Err: err})
		}
		for _, s := range named {
			class = append(class, Submission{Name: s.Name(), Source: s, Kept: true})
		}
	}
	return class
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
