package program

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

var missingLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^.*(no such file|no module named|no required module|not found|not in (std|goroot)|does not exist|` +
		`(cannot|can't|could not|couldn't|failed to) (find|open|locate|load|read|resolve)).*$`)
})

// isMissing reports whether a program says that it lacks a file.
func isMissing(said string) bool { return missingLine().MatchString(said) }

// Remedy says what to add if a bot, or its compiler, has said that it lacks a file which lies
// near it but is not among its own. Otherwise it is "".
func (p *Program) Remedy(said string) string {
	s := p.site
	d, isDeclared := s.contents.(*declaration)
	if !isDeclared || p.files == nil || !isMissing(said) {
		return ""
	}
	const levels = 4
	above := paths.Ancestors(s.root)
	above = above[:min(len(above), levels)]
	if s.home == nil { // Only the organiser can add to it, and should never add data on a bot's word.
		for _, path := range p.lacking(said, d.near) {
			if language.IsCode(path) && slices.Contains(d.near, filepath.Dir(path)) {
				return fmt.Sprintf("It needs %s, which is outside what was handed in. To give that to the class, add: --with %s", filepath.Base(path), paths.Relative(path, paths.Real(".")))
			}
		}
		return ""
	}
	for _, dir := range above {
		if filepath.Ext(s.main) == ".go" && paths.IsFile(filepath.Join(dir, "go.mod")) && !p.files.Has(dir) {
			return s.adviseInclude([]string{dir})
		}
	}
	needed := p.lacking(said, append([]string{s.dir}, above...))
	if len(needed) == 0 {
		return ""
	}
	path := needed[0]
	for dir := filepath.Dir(path); !p.files.Has(dir) && !paths.Within(s.root, dir) && !paths.Within(s.dir, dir); dir = filepath.Dir(dir) {
		path = dir
	}
	return s.adviseInclude([]string{path})
}

// lacking returns the files that a message names as missing, and that exist but are not the
// bot's. A bare name or a module is looked for in the folders.
func (p *Program) lacking(said string, folders []string) (found []string) {
	lines := strings.Join(missingLine().FindAllString(said, -1), "\n")
	for _, word := range regexp.MustCompile(`[\pL\d_./-]+`).FindAllString(lines, -1) {
		module, _, _ := strings.Cut(word, ".")
		if strings.Contains(word, "/") && !filepath.IsAbs(word) {
			found = append(found, filepath.Join(p.site.dir, word), p.site.absolute(word))
		}
		found = append(found, neighbours(folders, func(path string) bool {
			return filepath.Base(path) == word || language.Stem(filepath.Base(path)) == module
		})...)
	}
	return slices.DeleteFunc(found, func(path string) bool {
		return !paths.Exists(path) || p.files.Has(path) || paths.Within(p.site.root, path) || paths.IsSystem(path)
	})
}

// neighbours returns the entries of the folders that match.
func neighbours(folders []string, matches func(path string) bool) (found []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // What cannot be listed has nothing for a bot.
		for _, entry := range entries {
			if path := filepath.Join(folder, entry.Name()); matches(path) {
				found = append(found, path)
			}
		}
	}
	return found
}

// adviseInclude returns the sentences that say how to make the paths part of the bot. With none,
// it shows the form of the line.
func (s *site) adviseInclude(needed []string) string {
	d, isDeclared := s.contents.(*declaration)
	settings := s.original(s.absolute(language.SettingsFile))
	switch i := slices.IndexFunc(needed, s.excludes); {
	case i >= 0:
		return fmt.Sprintf("It needs %s, so take that out of exclude in %s", s.relative(needed[i]), settings)
	case !isDeclared || d.folder == "":
		return "Its command names no folder of its own. Name the bot by its folder, with the command as run in a " + language.SettingsFile + " there"
	case needed == nil:
		needed = []string{s.absolute("../FILE")}
	}
	var names []string
	for _, name := range d.include {
		names = append(names, strconv.Quote(name))
	}
	for _, path := range needed {
		names = append(names, strconv.Quote(s.relative(path)))
	}
	return fmt.Sprintf("A bot is only its folder and what it includes. Put this line in %s:\n  include = [%s]", settings, strings.Join(names, ", "))
}
