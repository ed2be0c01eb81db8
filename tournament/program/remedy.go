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
	words := regexp.MustCompile(`[\pL\d_-]+(\.[\pL\d_-]+)*`).FindAllString(strings.Join(missingLine().FindAllString(said, -1), "\n"), -1)
	isNamed := func(path string) bool {
		name := filepath.Base(path)
		return slices.ContainsFunc(words, func(word string) bool {
			module, _, _ := strings.Cut(word, ".")
			return word == name || module == language.Stem(name)
		})
	}
	const levels = 4
	above := paths.Ancestors(s.root)
	above = above[:min(len(above), levels)]
	if s.home == nil { // only the organiser can add to it, and should never add data on a bot's word
		shared := neighbours(d.near, func(path string) bool { return isNamed(path) && language.IsCode(path) })
		if shared == nil {
			return ""
		}
		return fmt.Sprintf("It needs %s, which is outside what was handed in. To give that to the class, add: --with %s", filepath.Base(shared[0]), paths.Relative(shared[0], paths.Real(".")))
	}
	if i := slices.IndexFunc(above, func(dir string) bool { return paths.IsFile(filepath.Join(dir, "go.mod")) }); i >= 0 && filepath.Ext(s.main) == ".go" && !p.files.Has(above[i]) {
		return s.adviseInclude(above[i : i+1])
	}
	needed := neighbours(append([]string{s.root, s.dir}, above...), func(path string) bool {
		return isNamed(path) && !p.files.Has(path) && !paths.Within(s.root, path) && !paths.IsSystem(path)
	})
	if needed == nil {
		return ""
	}
	return s.adviseInclude(needed[:1])
}

// neighbours returns the entries of the folders that match.
func neighbours(folders []string, matches func(path string) bool) (found []string) {
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // what cannot be listed has nothing for a bot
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
