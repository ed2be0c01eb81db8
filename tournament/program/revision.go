package program

import (
	"cmp"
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
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Revision is a folder as it once was, such as a commit of a repository.
type Revision struct {
	Top string // the folder, absolute and without links
	ID  string // tells this revision from others

	// Write fills an empty folder with what Top held. Where it cannot, it leaves a
	// placeholder, and returns that path with a phrase such as "is not on this machine".
	// A bot that has or uses such a gap is refused.
	Write func(ctx context.Context, dir string) (gaps map[string]string, err error)
}

// Find is like the function [Find], for a bot that sees the revision in place of Top, and
// nothing around it. The command's word at index names the bot, which the revision has
// at an absolute path below Top. Any fault is for [Workspace.Prepare] to report.
//
// The source's Path is that path, then "@" and the ID.
func (r Revision) Find(command []string, index int, path string) *Source {
	name := filepath.Base(path)
	if isProjectFile(name) {
		name = filepath.Base(filepath.Dir(path))
	} else if stem, isArchive := archive.Cut(name); isArchive {
		name = stem
	} else if language.IsCode(name) && !paths.IsDir(path) {
		name = language.Stem(name)
	}
	return &Source{name: name, path: path + "@" + r.ID, given: command, checkout: &checkout{Revision: r, index: index, path: path}}
}

// A checkout is a revision on disk. It lies under Top's own path in a folder that stands
// for the whole file system, so that relative paths mean what they did and none leads to
// today's files.
type checkout struct {
	Revision
	index int    // of the word that names the bot
	path  string // what that word names, below Top

	mirror    snapshot.Mirror
	gaps      map[string]string
	spellers  map[string]string // the bot's files that spell out a path to today's, with that path
	editables []string          // the folders in Top that Python imports from

	hasTodaysModules bool
}

// checkOut writes the source's revision in scratch, and finds the bot there.
func (s *Source) checkOut(ctx context.Context, scratch string) error {
	c := *s.checkout // other programs may come from the same source
	c.mirror = snapshot.Mirror(scratch)
	here := paths.Real(".")
	if err := c.write(ctx, here); err != nil {
		return err
	}
	_, command := CutEnv(s.given)
	environments := c.linkEnvironments(here, paths.Absolute(command[0], here))

	found, err := findIn(c.mirror.Path(here), c.translate(s.given, here))
	if err != nil {
		gap := c.refuseGaps(func(gap string) bool { return paths.Within(gap, c.mirror.Path(c.path)) })
		return cmp.Or(gap, c.reword(err))
	}
	s.path, s.env, s.here = found.path, found.env, found.here
	s.packed, s.kept, s.launch = found.packed, found.kept, found.launch
	s.unpacked.dir, s.unpacked.origin = c.mirror.Path(c.Top), c.Top+"@"+c.ID
	s.checkout = &c
	if s.packed || s.kept != nil { // it holds all that it needs
		return nil
	}
	c.findEditables(ctx, s)
	return errors.Join(c.refuseMissingArguments(s), withdrawEnvironments(s, environments), c.copyNodeModules(s))
}

// write makes the revision, and a counterpart of the current folder, in the mirror.
func (c *checkout) write(ctx context.Context, here string) (err error) {
	top := c.mirror.Path(c.Top)
	if err := os.MkdirAll(top, 0o777); err != nil {
		return err
	}
	if c.gaps, err = c.Write(ctx, top); err != nil {
		return err
	}
	bot := paths.Real(c.mirror.Path(c.path))
	if err := c.refuseGaps(func(gap string) bool { return gap == bot }); err != nil {
		return err
	}
	return os.MkdirAll(c.mirror.Path(here), 0o777)
}

// original returns the path that one of the bot's stands for.
func (s *Source) original(path string) string {
	if s.checkout == nil || !s.checkout.holds(path) {
		return path
	}
	return s.checkout.mirror.Original(path)
}

// reword puts in an error the paths that the user knows.
func (c *checkout) reword(err error) error {
	return reword(reword(err, c.mirror.Path(c.Top), c.Top+"@"+c.ID), string(c.mirror), "")
}

func (c *checkout) holds(path string) bool { return paths.Within(path, string(c.mirror)) }

// translate returns a command that names in the revision what the given one names in Top.
func (c *checkout) translate(given []string, here string) []string {
	command := make([]string, len(given))
	for i, arg := range given {
		for _, part := range parseWord(arg, here, "") {
			command[i] += c.redirect(part.Text)
		}
	}
	_, words := CutEnv(given)
	isFirst := c.index == len(given)-len(words) // so a program on PATH could be taken for it
	if word := given[c.index]; isFirst || filepath.IsAbs(word) || filepath.Join(here, word) != c.path {
		command[c.index] = c.mirror.Path(c.path)
	}
	return command
}

// redirect returns text as it is, unless that is an absolute path into Top or to a
// folder from which Top can be reached.
func (c *checkout) redirect(text string) string {
	if !filepath.IsAbs(text) {
		return text
	}
	path := paths.Real(text)
	if c.isToday(text) || paths.Within(c.Top, path) && snapshot.CheckRoot(path) == nil {
		return c.mirror.Path(path)
	}
	return text
}

// redirectAll redirects the folders of a search path, and reports whether any changed.
func (c *checkout) redirectAll(folders []string) (changed bool) {
	for i, folder := range folders {
		folders[i] = c.redirect(folder)
		changed = changed || folders[i] != folder
	}
	return changed
}

// isToday reports whether an absolute path leads to something in Top that is not
// installed software.
func (c *checkout) isToday(path string) bool {
	if slices.ContainsFunc(append(paths.Ancestors(path), path), c.isInstallation) {
		return false
	}
	path = paths.Real(path)
	return paths.Within(path, c.Top) && !c.holds(path)
}

// refuseMissingArguments fails if the command names a file that is there only today.
func (c *checkout) refuseMissingArguments(s *Source) error {
	args := slices.Delete(slices.Clone(s.given), c.index, c.index+1)
	for _, part := range slices.Concat(parseWords(args, s.original(s.dir), "")...) {
		named := paths.Absolute(c.redirect(part.Text), s.dir)
		looksLikePath := strings.ContainsAny(part.Text, `./\`)
		if looksLikePath && c.holds(named) && !paths.Exists(named) && paths.Exists(c.mirror.Original(named)) {
			return fmt.Errorf("its argument %s is not in commit %s: commit that, or keep it outside the repository and give its absolute path", part.Text, c.ID)
		}
	}
	return nil
}
