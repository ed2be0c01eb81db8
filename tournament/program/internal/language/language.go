// Package language holds a short recipe for building and running each kind of
// source, and picks the main file of a folder.
//
// A build file breaks a tie: Cargo's default-run, start or main in package.json, start in
// deno.json, Maven's or Gradle's main class, or a .csproj's StartupObject. If it names another
// program than the rules here do, that is a tie. So is a winner in a starter kit's folder when
// there is a program outside it.
package language

import (
	"context"
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// These stand for folders in a plan's commands.
const (
	Root    = "\x00root"    // It is the bot's own, in which a build runs.
	Out     = "\x00out"     // It keeps what a build makes.
	Scratch = "\x00scratch" // It is thrown away after a build, and *.d files there list what that read.
)

// A recipe says how to recognise, build and run one language.
type recipe struct {
	name       string
	extensions []string
	mainMarker string   // It is a pattern that only a program's main file matches.
	runners    []string // These programs run a script, in order of preference.

	// plan is for anything but a plain script.
	plan func(context.Context, *Project) (Plan, error)
	// compiled means that a main file always matches mainMarker.
	compiled bool
}

const cMain = `\bint\s+main\s*\(`

var recipes []recipe

// The plans refer back to the table, so it cannot be the variable's initial value.
func init() {
	recipes = []recipe{
		{name: "Python", extensions: []string{".py"}, mainMarker: `__main__|sys\.stdin|\b(raw_)?input\(`, plan: planPython},
		{name: "JavaScript", extensions: []string{".js", ".mjs", ".cjs"}, mainMarker: `process\.stdin`, runners: []string{"node", "nodejs"}},
		{name: "TypeScript", extensions: []string{".ts", ".mts", ".cts"}, mainMarker: `\.stdin`, plan: planTypeScript},
		{name: "Ruby", extensions: []string{".rb"}, mainMarker: `STDIN|\$stdin|\bgets\b`, runners: []string{"ruby"}},
		{name: "Perl", extensions: []string{".pl"}, mainMarker: `<STDIN>|<>`, plan: planPerl},
		{name: "PHP", extensions: []string{".php"}, mainMarker: `STDIN|php://stdin`, runners: []string{"php"}},
		{name: "Lua", extensions: []string{".lua"}, mainMarker: `io\.(read|lines|stdin)`, runners: []string{"lua", "lua5.4", "lua5.3", "lua5.2", "lua5.1", "luajit"}},
		{name: "OCaml", extensions: []string{".ml"}, mainMarker: `stdin|read_line`, runners: []string{"ocaml"}},
		{name: "shell", extensions: []string{".sh"}, runners: []string{"bash", "sh"}},
		{name: "Java", extensions: []string{".java"}, mainMarker: `\bvoid\s+main\s*\(`, plan: planJava, compiled: true},
		{name: "Java archive", extensions: []string{".jar"}, plan: planJar},
		{name: "C++", extensions: []string{".cc", ".cpp", ".cxx"}, mainMarker: cMain, plan: planCPlusPlus, compiled: true},
		{name: "C", extensions: []string{".c"}, mainMarker: cMain, plan: planC, compiled: true},
		{name: "Go", extensions: []string{".go"}, mainMarker: `(?m)^func main\(\)`, plan: planGo, compiled: true},
		{name: "Rust", extensions: []string{".rs"}, mainMarker: `\bfn\s+main\s*\(`, plan: planRust, compiled: true},
		{name: "C#", extensions: []string{".cs"}, mainMarker: `\bMain\s*\(|(?m)^(\S.*)?Console\.(In\b|ReadLine)`, plan: planCSharp, compiled: true},
	}
}

// unsupported names languages that have no recipe, so that a bot in one is
// explained and not passed over for a helper script.
var unsupported = map[string]string{
	".hs": "Haskell", ".lisp": "Lisp", ".scm": "Scheme", ".rkt": "Racket", ".clj": "Clojure", ".kt": "Kotlin", ".scala": "Scala",
	".groovy": "Groovy", ".swift": "Swift", ".zig": "Zig", ".nim": "Nim", ".jl": "Julia", ".dart": "Dart", ".fs": "F#",
	".ex": "Elixir", ".exs": "Elixir", ".erl": "Erlang", ".pas": "Pascal", ".tcl": "Tcl", ".r": "R", ".cr": "Crystal",
}

// otherCode are the extensions of code that is never a main file.
var otherCode = []string{".h", ".hh", ".hpp", ".hxx", ".inc", ".pm", ".pyc", ".class", ".exe", ".dll", ".csproj"}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func (r recipe) has(name string) bool { return slices.Contains(r.extensions, extension(name)) }

func recipeFor(name string) (recipe, bool) {
	if i := slices.IndexFunc(recipes, func(r recipe) bool { return r.has(name) }); i >= 0 {
		return recipes[i], true
	}
	return recipe{}, false
}

// HasRecipe reports whether a file is in a language that [Project.Plan] knows.
func HasRecipe(name string) bool {
	_, found := recipeFor(name)
	return found
}

// IsCode reports whether a file is, by its extension, a program or part of one.
func IsCode(name string) bool {
	return HasRecipe(name) || unsupported[extension(name)] != "" || slices.Contains(otherCode, extension(name)) || isBatch(name)
}

// isBatch reports whether a file is a script for cmd.exe, on a system that has that.
func isBatch(name string) bool {
	return runtime.GOOS == "windows" && (extension(name) == ".bat" || extension(name) == ".cmd")
}

// Stem returns a name without its folder or the extension of code.
func Stem(name string) string {
	if name = path.Base(name); IsCode(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

// A Project is a bot given as source. Its names are relative to its root, with
// slashes.
type Project struct {
	Main   string
	Folder bool // The bot was named by its folder, so all the sources there are its own.
	Tools  tool.Finder

	Files func() []string          // They are in order.
	Read  func(name string) []byte // It returns the start of a file, or nothing if that is missing.
}

// A Plan says how to start a bot.
type Plan struct {
	Run    []string // It is the command, if no build is needed or none succeeds.
	Builds []Build  // They are tried in order, until one succeeds.
	Advice string   // It says what to do if none does, or "".
	Depth  int      // It says how many folders above the root the build needs by name.
}

// A Build is one way to build a bot.
type Build struct {
	Command  []string
	Env      []string
	Dialects []string          // They are flags to add to it, one at a time, until it succeeds.
	Tools    []string          // They are what it needs besides its first word.
	Files    map[string]string // They are files to add or replace, for the build alone.
	InTree   bool              // What it makes belongs among the sources, not in Out.

	// OpenEnded means that the bot's own code runs in it, and may read any variable.
	OpenEnded bool

	// Run is the command that starts what it makes. If nil, it is to make one
	// executable; if empty, the bot's own command starts it.
	Run []string

	// Primer, if not nil, is a command that fills ~/.cache with what every such build
	// would otherwise make anew in the sandbox. It needs nothing of the bot's.
	Primer []string
	// Lister, if not nil, is a command that prints what the build read, a path a line.
	Lister []string
	// After, if not nil, says whether this is worth trying after such a failure.
	After func(message string) bool
	// Tolerates, if not nil, says whether a failure with this message is harmless.
	Tolerates func(message string) bool
}

// Programs returns all the installed programs that the build needs.
func (b Build) Programs() []string { return append([]string{b.Command[0]}, b.Tools...) }

// Plan returns how to start the project's main file.
func (p *Project) Plan(ctx context.Context) (Plan, error) {
	if slices.Contains(makefiles, p.Main) {
		build, err := p.makeBuild(ctx, nil)
		return Plan{Builds: []Build{build}}, err
	}
	plan, err := p.planMain(ctx)
	plan.Advice = p.unfollowedBuild()
	if !p.usesMakefile() {
		return plan, err
	}
	// The Makefile may be meant for another system, so the recipe stays in reserve.
	build, makeErr := p.makeBuild(ctx, plan.Run)
	if makeErr != nil {
		return plan, err
	}
	plan.Builds = append([]Build{build}, plan.Builds...)
	return plan, nil
}

// unfollowedBuild returns advice if the project has a build file that no recipe runs.
func (p *Project) unfollowedBuild() string {
	for _, b := range []struct{ file, build, run string }{
		{"pom.xml", "mvn -q -f %s package", "java -jar %s/target/NAME.jar"},
		{"build.gradle*", "gradle -p %s installDist", "%s/build/install/NAME/bin/NAME"},
		{"CMakeLists.txt", "cd %s && cmake . && cmake --build .", "%s/NAME"},
		{"[Mm]akefile", "make -C %s", "%s/NAME"},
	} {
		if file := p.nearest(b.file); file != "" && !p.usesMakefile() {
			return file + " was not run; to use it, " + advice(fmt.Sprintf(b.build, path.Dir(file)), fmt.Sprintf(b.run, path.Dir(file)))
		}
	}
	return ""
}

func advice(build, run string) string {
	return fmt.Sprintf("add a %s with lines such as: build = %q and run = %q", SettingsFile, build, run)
}

func (p *Project) planMain(ctx context.Context) (Plan, error) {
	r, found := recipeFor(p.Main)
	var plan Plan
	var err error
	switch {
	case r.plan != nil:
		plan, err = r.plan(ctx, p)
	case found:
		plan, err = p.planScript(ctx, r.runners)
	default:
		plan, err = p.planWithoutRecipe(ctx)
	}
	if missing, ok := errors.AsType[*tool.MissingError](err); ok && found {
		err = fmt.Errorf("%s: a %s bot needs %s, which is not installed or not on PATH", p.Main, r.name, missing.Name)
	}
	return plan, err
}

// planWithoutRecipe runs a script by its #! line, and anything else as it is.
func (p *Project) planWithoutRecipe(ctx context.Context) (Plan, error) {
	if line, found := ReadShebang(p.Read(p.Main)); found {
		interpreter, err := line.Command(ctx, p.Tools, p.Main)
		return Plan{Run: p.scriptCommand(interpreter)}, err
	}
	return Plan{Run: []string{inRoot(p.Main)}}, CheckSupported(p.Main)
}

// CheckSupported explains a file in a language that has no recipe.
func CheckSupported(name string) error {
	if language := unsupported[extension(name)]; language != "" {
		return fmt.Errorf("%s needs a %s toolchain, which has no built-in recipe: give the build and run commands in a %s in its folder", name, language, SettingsFile)
	}
	return nil
}

// sources returns the main file and those in its language that are neither tests
// nor other programs, and that keep accepts.
func (p *Project) sources(keep func(name string) bool) (names []string) {
	r, _ := recipeFor(p.Main)
	for _, name := range p.Files() {
		if name == p.Main || r.has(name) && !inFolder(name, neverFolders) && keep(name) && !matches(r.mainMarker, p.Read(name)) {
			names = append(names, local(name))
		}
	}
	return names
}

func anywhere(string) bool { return true }

func (p *Project) besideMain(name string) bool { return path.Dir(name) == path.Dir(p.Main) }

// nearest returns the first file that matches a pattern in the main file's folder
// or one above it, or "".
func (p *Project) nearest(pattern string) string {
	for dir := path.Dir(p.Main); ; dir = path.Dir(dir) {
		for _, name := range p.Files() {
			if matched, _ := path.Match(pattern, path.Base(name)); matched && path.Dir(name) == dir {
				return name
			}
		}
		if dir == "." {
			return ""
		}
	}
}

// local returns a source's name in a form that no compiler takes for a flag.
func local(name string) string { return "./" + name }

func inRoot(name string) string { return Root + "/" + name }

// executable is what a compiler is asked to make.
func executable() string {
	if runtime.GOOS == "windows" {
		return Out + "/bot.exe"
	}
	return Out + "/bot"
}

// ShapesBuild reports whether a file may change a build just by being there.
func ShapesBuild(name string) bool {
	settings := []string{"go.mod", "go.work", "modules.txt", "Cargo.toml", "Cargo.lock", "config.toml", "package.json"}
	return IsCode(name) || strings.HasPrefix(path.Base(name), "tsconfig") || slices.Contains(settings, path.Base(name)) || slices.Contains([]string{".s", ".mk", ".props"}, extension(name))
}
