package program

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Class is a folder in which each entry is a bot: a folder, an archive or a
// single file.
type Class struct {
	Dir string

	// Run, if not empty, is the command that starts each bot, in the bot's folder.
	// "{}" in a word stands for that folder.
	Run []string
	// With are files or folders to add to each bot that has none of that name.
	With []string
	// Exclude are entries that are no submissions, such as the folder for results.
	Exclude []string
}

// A Submission is one entry of a class: a bot, or why it is none.
type Submission struct {
	Name   string // unique in the class
	Source *Source
	Err    error

	// Kept means that the class is a tournament's store of versions, and so the bot
	// has played before.
	Kept bool
}

// Submissions returns one for every entry that is not hidden, in order of name.
func (c Class) Submissions() ([]Submission, error) {
	entries, err := os.ReadDir(c.Dir)
	if err != nil {
		return nil, err
	}
	var with, excluded []string
	for _, path := range c.With {
		if err := mustExist(path, ""); err != nil {
			return nil, err
		}
		with = append(with, paths.Absolute(path, ""))
	}
	for _, path := range slices.Concat(c.With, c.Exclude) {
		excluded = append(excluded, paths.Real(path))
	}
	var found []string
	for _, entry := range entries {
		path := paths.Absolute(entry.Name(), c.Dir)
		if !isHidden(entry.Name()) && !slices.Contains(excluded, paths.Real(path)) {
			found = append(found, path)
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s is empty; each bot needs a folder, an archive or a file there", c.Dir)
	}
	if snapshot.IsResults(filepath.Dir(paths.Real(c.Dir))) && isKeptVersion(found[0]) {
		return keptSubmissions(found), nil
	}

	var class []Submission
	for i, name := range entrantNames(found) {
		s := &Source{name: name, path: found[i], given: found[i : i+1], with: with, submitted: true}
		if len(c.Run) > 0 {
			s.template = c.Run
		}
		if err := s.findSubmission(); err != nil {
			class = append(class, Submission{Name: name, Err: err})
		} else {
			class = append(class, Submission{Name: name, Source: s})
		}
	}
	slices.SortStableFunc(class, func(a, b Submission) int { return strings.Compare(a.Name, b.Name) })
	return class, nil
}

// entrantNames drops the extensions of files, except where names would then clash.
func entrantNames(entries []string) []string {
	names := make([]string, len(entries))
	uses := map[string]int{}
	for i, path := range entries {
		name := filepath.Base(path)
		names[i] = name
		if stem, isArchive := archive.Cut(name); !paths.IsDir(path) && isArchive {
			names[i] = stem
		} else if !paths.IsDir(path) {
			names[i] = language.Stem(name)
		}
		uses[name]++
		if names[i] != name {
			uses[names[i]]++
		}
	}
	for i, path := range entries {
		if uses[names[i]] > 1 {
			names[i] = filepath.Base(path)
		}
	}
	return names
}

func (s *Source) findSubmission() error {
	name := filepath.Base(s.path)
	switch info, err := os.Stat(s.path); {
	case errors.Is(err, os.ErrNotExist):
		return errors.New("it is a link that leads nowhere")
	case err != nil:
		return err
	case info.IsDir():
		return s.findInFolder(s.path, nil)
	case !info.Mode().IsRegular():
		return errors.New("it is neither a file nor a folder")
	case language.HasRecipe(name), archive.Is(name), hasShebang(s.path), isBinary(s.path), s.template != nil:
		s.packed = true
		return nil
	case language.CheckSupported(name) != nil:
		return language.CheckSupported(name)
	case slices.Contains([]string{".xz", ".zst", ".7z", ".rar"}, strings.ToLower(filepath.Ext(name))):
		return errors.New("this kind of archive cannot be read; a zip, tar, tar.gz or tar.bz2 can")
	}
	return errors.New("it is not a folder, a zip or tar archive, an executable, or source in a known language")
}

// isBinary reports whether a file starts as a program for Linux, Windows or macOS does.
func isBinary(path string) bool {
	start := string(snapshot.Head(path, 4))
	return start == "\x7fELF" || start == "\xcf\xfa\xed\xfe" || strings.HasPrefix(start, "MZ") && strings.EqualFold(filepath.Ext(path), ".exe")
}
