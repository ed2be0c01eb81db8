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
	names := mentions{}
	for path, f := range p.snapshot.Files {
		if language.HasRecipe(path) || p.read[path] && !p.written[path] {
			names.add(pathsIn(f))
		}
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
