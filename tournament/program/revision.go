package program

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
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
	Top string // It is the folder, absolute and without links.
	ID  string // It tells this revision from others.

	// Write fills an empty folder with what Top held. Where it cannot, it leaves a
	// placeholder, and returns that path with a phrase such as "is not on this machine".
	// A bot that has such a gap is refused.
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
	return &Source{name: name, path: path + "@" + r.ID, origin: checkout{Revision: r, command: command, index: index, path: path}}
}

// A checkout is a revision on disk. It lies under Top's own path in a folder that stands
// for the whole file system, so that relative paths mean what they did and none leads to
// today's files.
type checkout struct {
	Revision
	command []string
	index   int    // This word names the bot.
	path    string // It is what that word names, below Top.

	mirror snapshot.Mirror
	gaps   map[string]string
}

// open writes the revision in scratch, and finds the bot there.
func (c checkout) open(ctx context.Context, scratch *scratch) (*site, error) {
	top, err := scratch.folder("revision")
	if err != nil {
		return nil, err
	}
	c.mirror = snapshot.Mirror(top)
	here := paths.Real(".")
	if err := c.write(ctx, here); err != nil {
		return nil, err
	}
	_, command := CutEnv(c.command)
	environments := c.linkEnvironments(here, paths.Absolute(command[0], here))
	found, err := finder{here: c.mirror.Path(here)}.find(c.translate(c.command, here))
	if err != nil {
		gap := c.refuseGaps(func(gap string) bool { return paths.Within(gap, c.mirror.Path(c.path)) })
		return nil, cmp.Or(gap, c.reword(err))
	}
	inFolder, isLocal := found.origin.(local)
	if !isLocal { // It holds all that it needs.
		s, err := found.origin.open(ctx, scratch)
		return s, c.reword(err)
	}
	s := inFolder.site
	s.home = &home{top: top, originals: c.Top, environments: environments}
	s.aliases = []string{c.mirror.Path(c.Top), c.Top + "@" + c.ID, top, ""}
	s.nameSearchPaths(c.Top, c.editables(ctx, s), c.redirect)
	c.includeTodays(s)
	if err := errors.Join(c.refuseMissingArguments(s), c.withdrawEnvironments(s), c.copyNodeModules(s)); err != nil {
		return nil, err
	}
	return s, c.reword(c.checkFiles(ctx, s))
}

// includeTodays gives the bot what its present settings include, exclude and learn in, as a commit
// cannot be changed.
func (c *checkout) includeTodays(s *site) {
	d := s.contents.(*declaration)
	_, today, _ := finder{}.declare(launch{root: s.original(s.root)}) // Any fault is not the commit's.
	for _, name := range today.Include {
		if d.folder != "" && !slices.Contains(d.include, name) && !filepath.IsAbs(name) && paths.Exists(s.absolute(name)) {
			d.include = append(d.include, name)
		}
	}
	d.exclude = append(d.exclude, today.Exclude...)
	if s.state == nil {
		s.state = today.State
	}
}

// checkFiles fails if the bot's files hold a gap, or one of today's. It notes those that only
// today's folder has, and removes the placeholders that the bot might take for files.
func (c *checkout) checkFiles(ctx context.Context, s *site) error {
	files, err := s.contents.take(ctx, s, nil, snapshot.Rules{AnySize: true})
	if err != nil {
		return err
	}
	if err := c.refuseGaps(files.Has); err != nil {
		return err
	}
	for _, f := range files.Sorted() {
		if !c.holds(f.Path) && c.isToday(f.Path) {
			return c.errToday(f.Path)
		}
	}
	var lacking []string
	for _, path := range neighbours([]string{s.original(s.root)}, func(string) bool { return files.Has(s.root) }) {
		info, err := os.Stat(path)
		if past := c.mirror.Path(path); err == nil && snapshot.KindOf(path, info.Mode()) == snapshot.Own && !paths.Exists(past) && !s.excludes(past) && info.Name() != language.SettingsFile {
			lacking = append(lacking, past)
		}
	}
	if lacking != nil {
		s.notes = append(s.notes, fmt.Sprintf("has no %s, which the commit does not hold", s.list(lacking)))
	}
	for gap := range c.gaps {
		err = errors.Join(err, os.RemoveAll(gap))
	}
	return err
}

func (c *checkout) errToday(path string) error {
	return fmt.Errorf("it uses %s, which is in the working tree, so it cannot play as of commit %s", path, c.ID)
}

func (c *checkout) refuseGaps(isUsed func(gap string) bool) error {
	for _, gap := range slices.Sorted(maps.Keys(c.gaps)) {
		if isUsed(gap) {
			return fmt.Errorf("in commit %s, %s %s", c.ID, paths.Relative(gap, c.mirror.Path(c.Top)), c.gaps[gap])
		}
	}
	return nil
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

// reword puts in an error the paths that the user knows.
func (c *checkout) reword(err error) error {
	return archive.Reword(archive.Reword(err, c.mirror.Path(c.Top), c.Top+"@"+c.ID), string(c.mirror), "")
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
	isFirst := c.index == len(given)-len(words) // A program on PATH could then be taken for it.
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
func (c *checkout) refuseMissingArguments(s *site) error {
	args := slices.Delete(slices.Clone(c.command), c.index, c.index+1)
	for _, part := range slices.Concat(parseWords(args, s.original(s.dir), "")...) {
		named := paths.Absolute(c.redirect(part.Text), s.dir)
		looksLikePath := strings.ContainsAny(part.Text, `./\`)
		if looksLikePath && c.holds(named) && !paths.Exists(named) && paths.Exists(c.mirror.Original(named)) {
			return fmt.Errorf("its argument %s is not in commit %s: commit that, or keep it outside the repository and give its absolute path", part.Text, c.ID)
		}
	}
	return nil
}
