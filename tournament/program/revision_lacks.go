package program

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A bot may do without a file that was never committed, and play worse for it. No file
// system shows what was looked for in vain, so its code is searched for names.

// lacking returns the files and folders near a bot that its code names, that are there
// today, and that its revision does not have.
func (p *Program) lacking() (originals []string) {
	s, c := &p.source, p.source.checkout
	if c == nil || p.snapshot == nil || s.detached {
		return nil
	}
	named := p.mentions()
	for _, folder := range p.nearbyFolders() {
		inRoot := paths.Within(folder, s.original(s.root))
		mayBeListed := inRoot && folder != s.original(s.root) && named.has(folder)
		for _, path := range entriesOf(folder) {
			isNamed := mayBeListed || named.has(path) || inRoot && named.hasPatternFor(path)
			if !paths.Within(folder, c.Top) && paths.IsDir(path) { // where any word may be some folder's name
				isNamed = named["../"+filepath.Base(path)]
			}
			if isNamed && p.lacks(path) {
				originals = append(originals, path)
			}
		}
	}
	return originals
}

// nearbyFolders returns, in order, the originals of those in which the bot may look.
func (p *Program) nearbyFolders() []string {
	s, c := &p.source, p.source.checkout
	folders := []string{filepath.Dir(c.Top), s.original(s.dir)}
	for _, folder := range slices.Concat(p.snapshot.Folders(), paths.Ancestors(s.root)) {
		if paths.Within(folder, c.mirror.Path(c.Top)) {
			folders = append(folders, s.original(folder))
		}
	}
	return union(folders, c.editables)
}

// mentions returns those of the bot's code that no file of its own answers to.
func (p *Program) mentions() mentions {
	named := mentions{}
	for path, f := range p.snapshot.Files {
		if language.HasRecipe(path) || p.read[path] && !p.written[path] {
			named.add(pathsIn(f))
		}
	}
	for path := range p.snapshot.Files {
		delete(named, filepath.Base(path))
		delete(named, language.Stem(filepath.Base(path)))
	}
	delete(named, "go") // which every bot says
	return named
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

// mentions are the names of files, folders and modules that some code may use.
type mentions map[string]bool

func (m mentions) add(code string) {
	for line := range strings.Lines(code) {
		if strings.HasPrefix(line, "#!") {
			continue
		}
		for _, between := range splitAtAny(line, "\"'`/\\") {
			m[between] = true
		}
		words := splitAtAny(line, separators+"`/\\\r")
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
		for _, path := range upwardPath().FindAllString(line, -1) {
			name, _, _ := strings.Cut(strings.TrimLeft(path, "./"), "/")
			m["../"+name] = true
		}
	}
}

func splitAtAny(text, marks string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(marks, r) })
}

func (m mentions) has(path string) bool {
	name := filepath.Base(path)
	return m[name] || m[language.Stem(name)]
}

func (m mentions) hasPatternFor(path string) bool {
	return filepath.Ext(path) != "" && m["*"+filepath.Ext(path)]
}
