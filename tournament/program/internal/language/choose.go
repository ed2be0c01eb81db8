package language

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// ErrNoProgram is the error for a folder in which nothing could be a bot.
var ErrNoProgram = errors.New("the folder holds no bot: no source with a main function or that reads stdin, " +
	"no jar, no Makefile, no executable named MyBot, bot or run, and no " + SettingsFile)

// mainNames are what a bot's main file is usually called, by preference.
var mainNames = []string{"mybot", "main", "__main__", "bot", "index", "program", "run"}

// A word of a folder's name says that the bot is never there, or only if it is
// nowhere else.
var (
	neverFolders = []string{"test", "node_modules"}
	asideFolders = []string{"opponent", "example", "sample", "archive", "old", "backup", "tool", "util", "vendor", "visualizer"}
)

// inFolder reports whether a file lies in a hidden folder, or one whose name is
// among the words, or their plurals.
func inFolder(name string, words []string) bool {
	return slices.ContainsFunc(strings.Split(strings.ToLower(path.Dir(name)), "/"), func(folder string) bool {
		hidden := len(folder) > 1 && folder[0] == '.'
		return hidden || slices.Contains(words, folder) || slices.Contains(words, strings.TrimSuffix(folder, "s"))
	})
}

// setAside is like inFolder, and also matches "example_bots" and "old-bots", and the
// client for network games that many bots of 2010 carry.
func setAside(name string) bool {
	return path.Base(name) == "tcp.c" || inFolder(strings.NewReplacer("_", "/", "-", "/", " ", "/").Replace(path.Dir(name))+"/file", asideFolders)
}

// A candidate is a file that could start a bot.
type candidate struct {
	name  string
	built bool // It is an executable, a jar or a wrapper, which may be stale or call the source.
	guess bool // It is a script that has nothing of a bot but a main guard.
	rank  []int
}

func usualness(name string) int {
	if i := slices.Index(mainNames, strings.ToLower(Stem(name))); i >= 0 {
		return i
	}
	return len(mainNames)
}

func (c candidate) usual() bool { return usualness(c.name) < len(mainNames) }

func (c candidate) depth() int { return strings.Count(c.name, "/") }

func penalty(applies bool) int {
	if applies {
		return 1
	}
	return 0
}

// Choose sets Main to the file that starts the folder's bot, and reports whether
// others could have. isExecutable says whether the system can run a file.
func (p *Project) Choose(isExecutable func(name string) bool) (hadRivals bool, err error) {
	var sources, built []candidate
	for _, c := range p.candidates(isExecutable) {
		c.rank = []int{penalty(setAside(c.name)), c.depth(), usualness(c.name), penalty(!strings.HasPrefix(c.name, "src/")), penalty(!isBatch(c.name))}
		if c.built {
			built = append(built, c)
		} else {
			sources = append(sources, c)
		}
	}
	best := p.preferTypeScript(first(sources))
	if ready := first(built); len(best) == 0 || len(ready) > 0 && outranksSource(ready[0], best[0]) {
		best = ready
	}
	if len(best) == 0 {
		best = p.scripts() // A lone one is the bot, whatever it looks like.
	}

	buildable := !slices.ContainsFunc(best, func(c candidate) bool {
		r, found := recipeFor(c.name)
		return found && !r.compiled && !setAside(c.name)
	})
	switch makefile := p.makefile(); {
	case makefile != "" && buildable && (len(best) != 1 || CheckSupported(best[0].name) != nil || setAside(best[0].name)):
		p.Main = makefile
	case len(best) == 0:
		return false, ErrNoProgram
	default:
		err = p.settle(best, sources)
	}
	return len(sources)+len(built) > 1, err
}

// settle sets Main to one of the best. A build file breaks a tie. If that or a folder's
// name speaks against a clear winner, it makes a tie, so that no other file plays unasked.
func (p *Project) settle(best, sources []candidate) error {
	p.Main = best[0].name
	if len(best) == 1 && extension(p.Main) == ".rs" { // Cargo's programs rank by their own names
		programs, _ := p.cargoPrograms(p.nearest("Cargo.toml"))
		if name, err := ChooseProduct(slices.Collect(maps.Keys(programs))); err == nil {
			p.Main = cmp.Or(programs[name], p.Main)
		}
	}
	file, d := p.declared()
	inKit := func(c candidate) bool {
		return matches(`(?i)starter|skeleton|template|(\b|_)kit\b`, []byte(path.Dir(c.name)))
	}
	own := first(slices.DeleteFunc(sources, func(c candidate) bool { return inKit(c) || c.guess || setAside(c.name) }))
	switch {
	case len(best) > 1 && (d.files == nil || slices.ContainsFunc(best, func(c candidate) bool { return !governs(file, c.name) })):
		return several(best)
	case len(best) > 1:
		p.Main = d.files[0]
	case inKit(best[0]) && len(own) > 0:
		return several(append(own, best...))
	case d.files == nil || d.weak:
	case !slices.Contains(d.files, p.Main):
		return several([]candidate{{name: d.files[0]}, {name: p.Main}})
	}
	return d.err
}

// Patterns for what a script does.
const (
	readsInput     = `(?i)stdin|input *\(|\bgets\b|io\.(read|lines)|\bread\b|<>`
	startsGames    = `(?i)playgame|planetwars +(tournament|compare)`
	startsPrograms = `subprocess|system *\(|child_process|popen|(?m)^#!.*sh\b`
)

var compiled sync.Map // It has a *regexp.Regexp for each pattern.

// matches compiles a pattern on first use, as most games need few of them.
func matches(pattern string, text []byte) bool {
	re, found := compiled.Load(pattern)
	if !found {
		re, _ = compiled.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return re.(*regexp.Regexp).Match(text)
}

func (p *Project) candidates(isExecutable func(name string) bool) (found []candidate) {
	for _, name := range p.Files() {
		c := candidate{name: name}
		r, hasRecipe := recipeFor(name)
		mustBeUsual := !hasRecipe || r.name == "shell"
		if inFolder(name, neverFolders) || path.Base(name)[0] == '.' || path.Base(name) == "build.rs" || mustBeUsual && !c.usual() {
			continue
		}
		source := p.Read(name)
		_, isScript := ReadShebang(source)
		switch {
		case r.name == "Java archive":
			c.built = true
		case r.compiled && !matches(r.mainMarker, source):
			continue
		case r.compiled, CheckSupported(name) != nil && !isScript:
		case matches(startsGames, source) && matches(startsPrograms, source) && !matches(readsInput, source):
			continue // It is a script for running matches.
		case hasRecipe && !mustBeUsual:
			if !c.usual() && !matches(r.mainMarker, source) {
				continue
			}
			c.guess = !matches(readsInput, source)
		case hasRecipe || isScript || isExecutable(name):
			c.built = true
		default:
			continue
		}
		found = append(found, c)
	}
	return found
}

// first returns the candidates that share the best rank.
func first(candidates []candidate) []candidate {
	if len(candidates) == 0 {
		return nil
	}
	byRank := func(a, b candidate) int { return slices.Compare(a.rank, b.rank) }
	best := slices.MinFunc(candidates, byRank)
	return slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return byRank(c, best) != 0 })
}

// outranksSource is false whenever the built file may have come from the source.
func outranksSource(built, source candidate) bool {
	r, hasRecipe := recipeFor(source.name)
	switch {
	case setAside(built.name):
		return false
	case setAside(source.name), !hasRecipe:
		return true
	case r.compiled || !built.usual():
		return false
	case source.usual():
		return usualness(built.name) == 0 && usualness(source.name) > 0 && built.depth() < source.depth()
	}
	return source.guess || built.depth() < source.depth()
}

// preferTypeScript settles a tie between a source and the JavaScript made from it.
func (p *Project) preferTypeScript(tied []candidate) []candidate {
	if len(tied) != 2 || Stem(tied[0].name) != Stem(tied[1].name) {
		return tied
	}
	ts := slices.IndexFunc(tied, func(c candidate) bool { return extension(c.name) == ".ts" })
	if ts < 0 || extension(tied[1-ts].name) != ".js" {
		return tied
	}
	if hasTypeScript(p.Tools) {
		return tied[ts : ts+1]
	}
	return tied[1-ts : 2-ts]
}

// scripts returns the files that an interpreter could run, or failing those the
// files with a #! line.
func (p *Project) scripts() (found []candidate) {
	var others []candidate
	for _, name := range p.Files() {
		r, hasRecipe := recipeFor(name)
		switch {
		case inFolder(name, []string{"node_modules"}) || path.Base(name)[0] == '.' || r.compiled:
		case hasRecipe && r.name != "shell":
			found = append(found, candidate{name: name})
		case path.Dir(name) == ".":
			if _, isScript := ReadShebang(p.Read(name)); isScript || hasRecipe || CheckSupported(name) != nil {
				others = append(others, candidate{name: name})
			}
		}
	}
	if len(found) == 0 {
		return others
	}
	return found
}

func several(tied []candidate) error {
	const mostListed = 20
	var names []string
	for _, c := range tied {
		names = append(names, c.name)
	}
	return fmt.Errorf(`the folder holds several programs (%s): name the file, or add a %s with the line: run = "%s"`,
		paths.List(names, mostListed), SettingsFile, tied[0].name)
}

// ChooseProduct returns the bot among the executables that a build made.
func ChooseProduct(executables []string) (string, error) {
	var all []candidate
	for _, name := range executables {
		if !slices.Contains([]string{".so", ".dylib", ".dll", ".o", ".a"}, extension(name)) {
			all = append(all, candidate{name: name, rank: []int{usualness(name), strings.Count(name, "/")}})
		}
	}
	switch best := first(all); len(best) {
	case 0:
		return "", fmt.Errorf("it makes no executable; %s", advice("make", "COMMAND"))
	case 1:
		return best[0].name, nil
	default:
		return "", fmt.Errorf("it makes several executables, such as %s and %s; %s", best[0].name, best[1].name, advice("make", local(best[0].name)))
	}
}
