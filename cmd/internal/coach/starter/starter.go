// Package starter writes the small working bots from which an author starts.
package starter

import (
	"archive/zip"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// The underscore keeps the Go starter from being installed as a command. The
// patterns leave out whatever a build or a linter writes beside the sources.
//
//go:embed _bots/*/.gitignore _bots/*/planetwars.toml _bots/go/*.go _bots/python/*.py
//go:embed _bots/javascript/*.js _bots/javascript/package.json _bots/java/src/bot/*.java
//go:embed _bots/cpp/*.cpp _bots/cpp/*.h _bots/rust/Cargo.toml _bots/rust/src/*.rs
var starterFiles embed.FS

// A Starter is a bot that `new` writes. All of them play the same games.
type Starter struct {
	language string // It is also the starter's folder in _bots.
	aliases  []string

	// Strategy is the slash-separated path of the file to edit first.
	Strategy string
}

var starters = []Starter{
	{"cpp", []string{"c++", "cxx", "cc"}, "main.cpp"},
	{"go", []string{"golang"}, "main.go"},
	{"java", nil, "src/bot/Main.java"},
	{"javascript", []string{"js", "node", "nodejs", "node.js"}, "main.js"},
	{"python", []string{"py", "python3", "py3"}, "main.py"},
	{"rust", []string{"rs"}, "src/main.rs"},
}

// Find returns the starter for any usual spelling of a language.
func Find(language string) (Starter, error) {
	spelling := strings.ToLower(language)
	for _, s := range starters {
		if s.language == spelling || slices.Contains(s.aliases, spelling) {
			return s, nil
		}
	}
	known := Languages()
	return Starter{}, fmt.Errorf("must be one of %s%s", strings.Join(known, ", "), text.Suggest(language, known))
}

// LanguageOf returns the language of the starter that a folder is laid out as, or "". That
// takes its strategy, and a protocol file beside it.
func LanguageOf(dir string) string {
	for _, s := range starters {
		if found, _ := fs.Glob(os.DirFS(dir), path.Join(path.Dir(s.Strategy), "[Pp]rotocol.*")); found == nil {
			continue
		}
		if _, err := os.Stat(filepath.Join(dir, s.Strategy)); err == nil {
			return s.language
		}
	}
	return ""
}

// Languages lists those that have a starter.
func Languages() []string {
	var languages []string
	for _, s := range starters {
		languages = append(languages, s.language)
	}
	return languages
}

// The Go starter's module files are here because a folder with a go.mod cannot
// be embedded.
const (
	goVersion  = "go 1.24\n" // It is the oldest that builds the engine.
	libraryMod = "module github.com/planetwars/planetwars\n\n" + goVersion
	botWork    = goVersion + "\nuse .\n"
	botMod     = "module bot\n\n" + goVersion + `
require github.com/planetwars/planetwars v0.0.0

// A copy of the engine and the search, so that the bot builds anywhere, with no network.
replace github.com/planetwars/planetwars => ./library
`
)

func (s Starter) files() (fileSet, error) {
	files := fileSet{}
	if err := files.add(starterFiles, "_bots/"+s.language, "."); err != nil || s.language != "go" {
		return files, err
	}
	files["go.mod"], files["library/go.mod"] = []byte(botMod), []byte(libraryMod)
	return files, errors.Join(files.add(engine.Source(), ".", "library/engine"), files.add(search.Source(), ".", "library/bots/search"))
}

// Zip returns the starter as an archive that holds one folder.
func (s Starter) Zip(folder string) ([]byte, error) {
	files, err := s.files()
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	archive := zip.NewWriter(&content)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		header := &zip.FileHeader{Name: path.Join(folder, name), Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(0o644)
		file, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
	return content.Bytes(), err
}

// Write puts the starter in dir. A .gitignore that is there already is kept.
func (s Starter) Write(dir string) error {
	files, err := s.files()
	if err != nil {
		return err
	}
	if s.language == "go" && inGoWorkspace(dir) { // That would refuse a module that it does not list.
		files["go.work"] = []byte(botWork)
	}
	if _, err := os.Lstat(filepath.Join(dir, ".gitignore")); err == nil {
		delete(files, ".gitignore")
	}
	return files.write(dir)
}

func inGoWorkspace(dir string) bool {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return false
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(filepath.Dir(dir), "go.work")); err == nil {
			return true
		}
	}
	return false
}

// A fileSet holds the contents of files, by their slash-separated paths.
type fileSet map[string][]byte

// add puts the files in one folder of source, less Go tests and the file that embeds it, in a folder of the set.
func (files fileSet) add(source fs.FS, from, to string) error {
	source, err := fs.Sub(source, from)
	if err != nil {
		return err
	}
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || name == "source.go" {
			return err
		}
		files[path.Join(to, name)], err = fs.ReadFile(source, name)
		return err
	})
}

func (files fileSet) write(dir string) error {
	for name, contents := range files {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
			return err
		}
		if err := output.WriteNew(file, contents); err != nil {
			return err
		}
	}
	return nil
}
