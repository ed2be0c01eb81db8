package botarg

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// fromFile returns the bot in a source file or an executable.
func fromFile(path string, args []string) (*Bot, error) {
	path = locate(path, "")
	l := languageOf(path)
	if l == nil {
		return fromCommand(append([]string{path}, args...), "")
	}
	sources, err := withCompanions(path)
	if err != nil {
		return nil, err
	}
	p := &project{language: l, sources: sources, main: filepath.Base(path), args: args}
	if l.name == "Go" {
		p.addGoSiblings()
	}
	return p.bot(stem(path), path), nil
}

// addGoSiblings adds the rest of a Go file's package, which it uses without
// importing.
func (p *project) addGoSiblings() {
	entries, _ := os.ReadDir(p.sources.root) // a folder that cannot be listed shows none
	for _, e := range entries {
		name := e.Name()
		if filepath.Ext(name) == ".go" && !slices.Contains(p.sources.files, name) && !p.isMain(p.language, name) {
			p.sources.files = append(p.sources.files, name)
		}
	}
}

var errNoProgram = errors.New("the folder holds no bot: no main file in Python, JavaScript, Ruby, Java, C++, C or Go, no jar, and no executable named MyBot, bot or run")

// fromFolder returns the bot that a folder holds, which runs in that folder.
func fromFolder(path string, args []string) (*Bot, error) {
	path = locate(path, "")
	sources, err := walkFolder(unwrap(path), func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	p := &project{sources: sources, folder: true, args: args}
	if p.main, err = p.findMain(); err != nil {
		return nil, err
	}
	if p.language = languageOf(p.main); p.language != nil {
		return p.bot(filepath.Base(path), path), nil
	}
	return InFolder(sources.root, append([]string{local(p.main)}, args...), filepath.Base(path))
}

// unwrap descends through folders that hold only another, as archives leave them.
func unwrap(dir string) string {
	entries, _ := os.ReadDir(dir) // walkFolder reports a failure
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return isScratchFolder(e.Name()) })
	if len(entries) == 1 && entries[0].IsDir() {
		return unwrap(filepath.Join(dir, entries[0].Name()))
	}
	return dir
}

// mainNames are what a bot's main file is usually called, by preference.
var mainNames = []string{"mybot", "main", "__main__", "bot", "index", "run"}

// findMain picks the main file. A usual name beats a file that merely looks like
// a program, source beats what may have been built from it, and a file in the
// folder beats one in a subfolder.
func (p *project) findMain() (string, error) {
	var best []string
	var bestRank []int
	for _, name := range p.sources.files {
		usual := slices.Index(mainNames, strings.ToLower(stem(name)))
		depth, built := strings.Count(name, string(filepath.Separator)), 0
		switch l := languageOf(name); {
		case inTestFolder(name):
			continue
		case l == nil:
			if _, err := exec.LookPath(filepath.Join(p.sources.root, name)); usual < 0 || err != nil {
				continue
			}
			built = 1
		case filepath.Ext(name) == ".jar":
			built = 1
		case (usual < 0 || l.compile != nil) && !p.isMain(l, name):
			continue
		}
		if usual < 0 {
			usual = len(mainNames)
		}
		switch rank := []int{built, depth, usual}; {
		case best == nil || slices.Compare(rank, bestRank) < 0:
			best, bestRank = []string{name}, rank
		case slices.Equal(rank, bestRank):
			best = append(best, name)
		}
	}
	if best == nil { // a lone script is the bot, whatever it looks like
		best = slices.DeleteFunc(slices.Clone(p.sources.files), func(name string) bool {
			return languageOf(name) == nil || languageOf(name).compile != nil
		})
	}
	switch len(best) {
	case 0:
		return "", errNoProgram
	case 1:
		return best[0], nil
	}
	return "", fmt.Errorf("the folder holds several programs (%s): name the file, or call the main one MyBot", strings.Join(best[:min(len(best), 5)], ", "))
}

func (p *project) bot(name, path string) *Bot {
	b := &Bot{Name: name, path: path, project: p}
	if p.folder {
		b.Command.Dir = p.sources.root
	}
	b.parts = func() ([]part, error) {
		parts := []part{{files: &p.sources}, {word: p.language.name}, {word: p.imports}}
		for _, arg := range p.args {
			found, err := wordParts(arg)
			if err != nil {
				return nil, err
			}
			parts = append(parts, found...)
		}
		return parts, nil
	}
	return b
}

// InFolder returns the bot that a command starts in a folder, all of which
// belongs to it. "{}" in a word stands for the folder.
func InFolder(dir string, template []string, name string) (*Bot, error) {
	dir = locate(dir, "")
	words := make([]string, len(template))
	for i, word := range template {
		words[i] = strings.ReplaceAll(word, "{}", dir)
	}
	b, err := fromCommand(words, dir)
	if err != nil {
		return nil, err
	}
	b.Name, b.Arg, b.path = name, dir, dir
	b.parts = func() ([]part, error) {
		files, err := walkFolder(dir, func(string) bool { return true })
		parts := []part{{files: &files}}
		for i, word := range template {
			found := []part{{word: word}}
			if err == nil && i > 0 && filepath.IsAbs(word) { // a file that all the bots share
				found, err = wordParts(word)
			}
			parts = append(parts, found...)
		}
		return parts, err
	}
	return b, nil
}
