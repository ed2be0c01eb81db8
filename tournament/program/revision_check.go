package program

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// checkRevision fails if a bot from a revision would not play as that has it: it uses a
// gap, or reaches today's files. It does nothing for any other bot.
func (p *Program) checkRevision() error {
	c := p.source.checkout
	if c == nil || p.snapshot == nil {
		return nil
	}
	if err := c.refuseGaps(p.snapshot.Has); err != nil {
		return err
	}
	if p.workspace.box != nil { // which shows nothing of Top
		return nil
	}
	for _, path := range slices.Sorted(maps.Keys(p.fixed)) {
		if c.isToday(path) {
			return c.usesToday("it reads", path)
		}
	}
	for _, f := range p.telling() {
		if path := c.spelledIn(pathsIn(f)); path != "" {
			return c.usesToday(p.relative(f.Path)+" names", path)
		}
	}
	for _, path := range p.lacking() {
		if slices.Contains(c.editables, filepath.Dir(path)) && (paths.IsDir(path) || filepath.Ext(path) == ".py") {
			return c.usesToday("through pip install -e, it can import", path)
		}
	}
	return nil
}

func (c *checkout) usesToday(how, path string) error {
	return fmt.Errorf("%s %s, which is in the working tree and not in commit %s, so it would play with today's files", how, path, c.ID)
}

func (c *checkout) refuseGaps(isUsed func(gap string) bool) error {
	for _, gap := range slices.Sorted(maps.Keys(c.gaps)) {
		if isUsed(gap) {
			return fmt.Errorf("in commit %s, %s %s", c.ID, paths.Relative(gap, c.mirror.Path(c.Top)), c.gaps[gap])
		}
	}
	return nil
}

// telling returns the files that can say what else the bot opens: its code, and what it
// has been seen to read.
func (p *Program) telling() []snapshot.File {
	return slices.DeleteFunc(p.snapshot.Sorted(), func(f snapshot.File) bool {
		mayRun := language.HasRecipe(f.Path) || f.Executable || filepath.Base(f.Path) == language.SettingsFile
		return f.Link != "" || p.written[f.Path] || !mayRun && !p.read[f.Path] && !p.late[f.Path]
	})
}

// spelledIn returns the first absolute path in text that leads to today's files, or "".
func (c *checkout) spelledIn(text string) string {
	const rest = `((?:[/\\][^\s'"` + "`" + `:;,)]*)?)(?:$|[\s'"` + "`" + `:;,)])`
	for _, spelling := range spellingsOf(c.Top) {
		pattern := regexp.MustCompile(`(?:^|[^\pL\d_.)}/])/*` + regexp.QuoteMeta(spelling) + rest)
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			if path := filepath.Join(c.Top, match[1]); c.isToday(path) {
				return path
			}
		}
	}
	return ""
}

// lacking returns the files and folders near a bot that its code names, that are there
// today, and that its revision does not have.
func (p *Program) lacking() (originals []string) {
	s, c := &p.source, p.source.checkout
	if c == nil || p.snapshot == nil || s.detached {
		return nil
	}
	names := mentions{}
	for _, f := range p.telling() {
		names.add(pathsIn(f))
	}
	folders := slices.Concat([]string{c.Top, filepath.Dir(c.Top), s.original(s.dir)}, c.editables)
	for _, folder := range slices.Concat(p.snapshot.Folders(), paths.Ancestors(s.root)) {
		if paths.Within(folder, c.mirror.Path(c.Top)) {
			folders = append(folders, s.original(folder))
		}
	}
	for _, folder := range union(folders, nil) {
		isListed := names.has(folder) && !paths.Within(s.original(s.root), folder)
		for _, path := range entriesOf(folder) {
			if (isListed || names.has(path)) && p.lacks(path) {
				originals = append(originals, path)
			}
		}
	}
	return originals
}

// lacks reports whether today's bot could have a file that the revision does not, other
// than one that the bot writes.
func (p *Program) lacks(original string) bool {
	path := p.source.checkout.mirror.Path(original)
	info, err := os.Stat(original)
	if err != nil || paths.Exists(path) || paths.IsSystem(original) || snapshot.KindOf(original, info.Mode()) != snapshot.Own {
		return false
	}
	return !p.written[path] && p.storage.Written(original) == "" && !logName.MatchString(info.Name())
}

// describeLacking returns a sentence without its subject, or "".
func (p *Program) describeLacking() string {
	const mostListed = 3
	var names []string
	for _, original := range p.lacking() {
		names = append(names, p.relative(p.source.checkout.mirror.Path(original)))
	}
	if names == nil {
		return ""
	}
	return fmt.Sprintf("has no %s, which its code names but the commit does not hold", paths.List(names, mostListed))
}

// mentions are the names of files and modules that some code may use.
type mentions map[string]bool

func (m mentions) add(code string) {
	for line := range strings.Lines(code) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(separators+"/\\`\r", r) })
		imports := slices.Contains(words, "import") || slices.Contains(words, "require")
		for _, word := range words {
			if strings.Contains(word, ".") {
				m[word] = true
			}
			if imports {
				module, _, _ := strings.Cut(strings.TrimLeft(word, "."), ".")
				m[module] = true
			}
		}
		parts := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("\"'/\\`", r) })
		for _, part := range parts {
			m[part] = true
		}
	}
}

func (m mentions) has(path string) bool {
	name := filepath.Base(path)
	isModule := language.IsCode(name) && m[language.Stem(name)]
	return m[name] || isModule || filepath.Ext(name) != "" && m["*"+filepath.Ext(name)]
}
