package release1

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

type language struct {
	name       string
	extensions []string
	mainMarker string
	compiled   bool
}

var languages = []*language{
	{"Python", []string{".py"}, `__main__|sys\.stdin|\binput\(`, false},
	{"JavaScript", []string{".js", ".mjs", ".cjs"}, `process\.stdin`, false},
	{"Ruby", []string{".rb"}, `STDIN|\$stdin|\bgets\b`, false},
	{"Java", []string{".java"}, `\bvoid\s+main\s*\(`, true},
	{"C++", []string{".cc", ".cpp", ".cxx"}, `\bint\s+main\s*\(`, true},
	{"C", []string{".c"}, `\bint\s+main\s*\(`, true},
	{"Go", []string{".go"}, `(?m)^func main\(\)`, true},
	{"Java archive", []string{".jar"}, `META-INF`, false},
}

// languageOf returns the language of a file, or nil.
func languageOf(name string) *language {
	for _, l := range languages {
		if slices.Contains(l.extensions, strings.ToLower(filepath.Ext(name))) {
			return l
		}
	}
	return nil
}

// A project is a bot given as source.
type project struct {
	language *language
	sources  fileSet
	main     string // relative to the root of sources
	folder   bool   // the bot is all of that root
}

func (p *project) isMain(l *language, name string) bool {
	source, _ := os.ReadFile(filepath.Join(p.sources.root, name)) // the digest reports a failure
	return regexp.MustCompile(l.mainMarker).Match(source)
}

func local(name string) string { return "." + string(filepath.Separator) + name }

func inTestFolder(name string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(filepath.Dir(name)), "/"), func(folder string) bool {
		return strings.EqualFold(strings.TrimSuffix(folder, "s"), "test")
	})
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
		case (usual < 0 || l.compiled) && !p.isMain(l, name):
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
			return languageOf(name) == nil || languageOf(name).compiled
		})
	}
	if len(best) != 1 {
		return "", errors.New("the folder holds no one program")
	}
	return best[0], nil
}

// goImports digests the packages that a Go bot uses from outside its folder and
// the standard library. It is "" on any trouble.
func (p *project) goImports(ctx context.Context) string {
	const format = `{{if not .Standard}}{{.ImportPath}}	{{.Dir}}	{{join .GoFiles "\t"}}	{{join .CgoFiles "\t"}}	{{join .EmbedFiles "\t"}}{{end}}`
	list := process.Command{Args: append([]string{"go", "list", "-deps", "-f", format}, goPackage(p)...), Dir: p.sources.root}
	var output strings.Builder
	_ = process.Run(ctx, list, 0, &output, io.Discard)
	var imports []string
	for line := range strings.Lines(output.String()) {
		fields := strings.FieldsFunc(line, func(r rune) bool { return r == '\t' || r == '\n' })
		if len(fields) < 2 {
			continue
		}
		files := fileSet{root: fields[1], files: fields[2:]}
		if inside, err := filepath.Rel(p.sources.root, files.root); err != nil || !filepath.IsLocal(inside) || !p.folder && inside != "." {
			digest, _ := files.digest(nil)
			imports = append(imports, fields[0], digest)
		}
	}
	return strings.Join(imports, " ")
}

// goPackage names the main package: by its folder in a module, else by its files.
func goPackage(p *project) (args []string) {
	dir := filepath.Dir(p.main)
	if p.folder && slices.Contains(p.sources.files, "go.mod") {
		return []string{local(dir)}
	}
	for _, name := range p.sources.files {
		if filepath.Dir(name) == dir && filepath.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") && (name == p.main || !p.isMain(p.language, name)) {
			args = append(args, local(name))
		}
	}
	return args
}
