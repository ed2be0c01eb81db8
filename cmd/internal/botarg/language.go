package botarg

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"
)

// A language says how to build and run a kind of source file.
type language struct {
	name       string
	extensions []string
	runners    []string // programs that run it, by preference; none if a build gives an executable
	compilers  []string // likewise; none if it is not built
	mainMarker string   // a pattern that only a program's main file matches

	// compile returns the compiler's arguments, for building in the project's
	// root into the folder out.
	compile func(p *project, out string) []string
	// start returns the runner's arguments, or the command if there is no runner.
	start func(p *project, out string) []string
}

var languages = []*language{
	{name: "Python", extensions: []string{".py"}, runners: []string{"python3", "python"}, mainMarker: `__main__|sys\.stdin|\binput\(`, start: startScript},
	{name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, runners: []string{"node"}, mainMarker: `process\.stdin`, start: startScript},
	{name: "Ruby", extensions: []string{".rb"}, runners: []string{"ruby"}, mainMarker: `STDIN|\$stdin|\bgets\b`, start: startScript},
	{name: "Java", extensions: []string{".java"}, runners: []string{"java"}, compilers: []string{"javac"}, mainMarker: `\bvoid\s+main\s*\(`, compile: compileJava, start: startJava},
	{name: "C++", extensions: []string{".cc", ".cpp", ".cxx"}, compilers: []string{"g++", "clang++", "c++"}, mainMarker: cMain, compile: compileC, start: startExecutable},
	{name: "C", extensions: []string{".c"}, compilers: []string{"gcc", "clang", "cc"}, mainMarker: cMain, compile: compileC, start: startExecutable},
	{name: "Go", extensions: []string{".go"}, compilers: []string{"go"}, mainMarker: `(?m)^func main\(\)`, compile: compileGo, start: startExecutable},
	{name: "Java archive", extensions: []string{".jar"}, runners: []string{"java"}, mainMarker: `META-INF`, start: startJar},
}

const cMain = `\bint\s+main\s*\(`

// languageOf returns the language of a file, or nil.
func languageOf(name string) *language {
	for _, l := range languages {
		if l.has(name) {
			return l
		}
	}
	return nil
}

func (l *language) has(name string) bool {
	return slices.Contains(l.extensions, strings.ToLower(filepath.Ext(name)))
}

// findTool returns the path of the first of the programs that is installed,
// or "" if there are none to look for.
func (l *language) findTool(programs []string) (string, error) {
	for _, name := range programs {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	if len(programs) == 0 {
		return "", nil
	}
	return "", fmt.Errorf("a %s bot needs %s, which is not installed or not on PATH", l.name, programs[0])
}

// A project is a bot given as source.
type project struct {
	language *language
	sources  fileSet
	main     string // relative to the root of sources
	folder   bool   // the bot is all of that root
	args     []string
	imports  string // digests of the Go packages that it uses from elsewhere, once built
}

func (p *project) read(name string) []byte {
	source, _ := os.ReadFile(filepath.Join(p.sources.root, name)) // the build or the digest reports a failure
	return source
}

// isMain reports whether a source in the given language is a program's main file.
func (p *project) isMain(l *language, name string) bool {
	return regexp.MustCompile(l.mainMarker).Match(p.read(name))
}

// runners prefers Python 2 for a script that asks for it.
func (p *project) runners() []string {
	if p.language.name == "Python" {
		if line, _, _ := bytes.Cut(p.read(p.main), []byte("\n")); bytes.HasPrefix(line, []byte("#!")) && bytes.Contains(line, []byte("python2")) {
			return []string{"python2", "python2.7"}
		}
	}
	return p.language.runners
}

// local returns a source's path in a form that no compiler takes for a flag.
func local(name string) string { return "." + string(filepath.Separator) + name }

func startScript(p *project, _ string) []string {
	return []string{filepath.Join(p.sources.root, p.main)}
}

func startJar(p *project, _ string) []string { return append([]string{"-jar"}, startScript(p, "")...) }

func startExecutable(_ *project, out string) []string {
	if runtime.GOOS == "windows" {
		return []string{filepath.Join(out, "bot.exe")}
	}
	return []string{filepath.Join(out, "bot")}
}

// compileC leaves out other programs, and tests, that share the folder.
func compileC(p *project, out string) []string {
	args := []string{"-O2", "-I.", "-o", startExecutable(p, out)[0]}
	for _, name := range p.sources.files {
		if p.language.has(name) && (name == p.main || !p.isMain(p.language, name) && !inTestFolder(name)) {
			args = append(args, local(name))
		}
	}
	return append(args, "-lm", "-pthread")
}

func inTestFolder(name string) bool {
	return slices.ContainsFunc(strings.Split(filepath.ToSlash(filepath.Dir(name)), "/"), func(folder string) bool {
		return strings.EqualFold(strings.TrimSuffix(folder, "s"), "test")
	})
}

// compileJava lets javac find the classes that the main one uses. Latin-1 can
// read any bytes, so a comment in a legacy encoding does not fail the build.
func compileJava(p *project, out string) []string {
	sourcePath := filepath.Dir(p.main)
	for range strings.Count(javaClass(p), ".") {
		sourcePath = filepath.Join(sourcePath, "..")
	}
	encoding := "UTF-8"
	if slices.ContainsFunc(p.sources.files, func(name string) bool { return p.language.has(name) && !utf8.Valid(p.read(name)) }) {
		encoding = "ISO-8859-1"
	}
	return []string{"-nowarn", "-proc:none", "-encoding", encoding, "-Xprefer:source", "-cp", javaClassPath(p, out), "-sourcepath", local(sourcePath), "-d", out, local(p.main)}
}

func startJava(p *project, out string) []string {
	return []string{"-cp", javaClassPath(p, out), javaClass(p)}
}

func javaClassPath(p *project, out string) string {
	for _, name := range p.sources.files {
		if filepath.Ext(name) == ".jar" {
			out += string(os.PathListSeparator) + filepath.Join(p.sources.root, name)
		}
	}
	return out
}

func javaClass(p *project) string {
	if match := regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`).FindSubmatch(p.read(p.main)); match != nil {
		return string(match[1]) + "." + stem(p.main)
	}
	return stem(p.main)
}

func compileGo(p *project, out string) []string {
	return append([]string{"build", "-buildvcs=false", "-o", startExecutable(p, out)[0]}, goPackage(p)...)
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
