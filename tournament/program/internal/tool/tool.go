// Package tool finds interpreters and compilers, and where they are installed.
package tool

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Finder finds tools as a bot would that runs in Dir with the extra variables
// in Env. Neither need be trusted: it runs only what is on this process's PATH.
type Finder struct {
	Dir string
	Env []string

	// Exact gives the program behind a version manager's launcher, so that the
	// choice holds in a copy or a sandbox.
	Exact bool

	// AskIn, if not "", is where a version manager is run in place of Dir.
	AskIn string
}

// A MissingError names a tool that is not installed.
type MissingError struct{ Name string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("the program %q is not installed, or not on PATH", e.Name)
}

// Find returns the absolute path of the first of the named tools that is installed.
func (f Finder) Find(ctx context.Context, names ...string) (string, error) {
	for _, name := range names {
		path := f.lookUp(name)
		if commands := windowsPythons(name); commands != nil {
			path = f.firstWorkingPython(ctx, name, commands)
		}
		if path != "" && f.Exact {
			path = f.behind(ctx, path)
		}
		if path != "" {
			return path, nil
		}
	}
	return "", &MissingError{names[0]}
}

// Look returns the absolute path of a program given by name or path, or "". It runs
// nothing, so on Windows a Python that it returns may not be the one that works.
func (f Finder) Look(name string) string {
	for _, command := range windowsPythons(name) {
		if path := f.lookUp(command[0]); path != "" {
			return path
		}
	}
	return f.lookUp(name)
}

func (f Finder) lookUp(name string) string {
	candidates := []string{name}
	if filepath.Base(name) != name {
		candidates = []string{paths.Absolute(name, f.Dir)}
	} else if list, set := f.variable("PATH"); set {
		candidates = nil
		for _, dir := range filepath.SplitList(list) {
			candidates = append(candidates, paths.Absolute(filepath.Join(dir, name), f.Dir))
		}
	}
	for _, candidate := range candidates {
		if path, err := exec.LookPath(candidate); err == nil {
			return paths.Absolute(path, "")
		}
	}
	return ""
}

func (f Finder) variable(name string) (value string, set bool) {
	for _, variable := range slices.Backward(f.Env) {
		if value, set := strings.CutPrefix(variable, name+"="); set {
			return value, true
		}
	}
	return "", false
}

// Python2 finds a Python 2, even one that pyenv has but has not switched on.
func (f Finder) Python2(ctx context.Context) (string, error) {
	f.Exact = true
	path, err := f.Find(ctx, "python2", "python2.7")
	if launcher := f.Look("python2"); err != nil && isShim(launcher) && OnPath(launcher) {
		root := filepath.Dir(filepath.Dir(launcher))
		if installed, _ := filepath.Glob(filepath.Join(root, "versions", "2.7*", "bin", "python2")); len(installed) > 0 {
			return installed[len(installed)-1], nil
		}
	}
	return path, err
}

// OnPath reports whether a program lies in a folder on PATH.
func OnPath(program string) bool {
	return slices.ContainsFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return filepath.IsAbs(dir) && filepath.Clean(dir) == filepath.Dir(program)
	})
}

var runtimes = []string{
	"python", "pypy", "node", "nodejs", "deno", "bun", "java", "javaw", "ruby", "perl", "php", "lua", "luajit",
	"mono", "dotnet", "ocaml", "julia", "sbcl", "go", "cargo", "sh", "bash", "dash", "zsh",
}

// IsRuntime reports whether a program is, by its name, one that runs others' code.
func IsRuntime(program string) bool {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe")
	return slices.Contains(runtimes, strings.TrimRight(name, "0123456789."))
}

func isShim(launcher string) bool { return filepath.Base(filepath.Dir(launcher)) == "shims" }

var versionManagers = []string{"pyenv", "rbenv", "nodenv", "plenv", "phpenv", "goenv", "jenv", "asdf", "mise"}

// behind returns the program that a launcher would start, or "" if it would fail.
func (f Finder) behind(ctx context.Context, launcher string) string {
	if !OnPath(launcher) {
		return launcher
	}
	bin, name := filepath.Split(launcher)
	root := filepath.Dir(filepath.Clean(bin))
	if rustup := filepath.Join(bin, "rustup"); sameFile(launcher, rustup) {
		home := f.ask(ctx, "", nil, rustup, "show", "home")
		return installedIn(home, f.ask(ctx, cmp.Or(f.AskIn, f.Dir), []string{"RUSTUP_AUTO_INSTALL=0"}, rustup, "which", name))
	}
	script := snapshot.Head(launcher, 1<<10)
	for _, manager := range versionManagers {
		mentioned := bytes.Contains(script, []byte(manager)) || filepath.Base(paths.Real(launcher)) == manager
		if !isShim(launcher) || !mentioned {
			continue
		}
		for _, path := range []string{filepath.Join(root, "bin", manager), manager} {
			if path, err := exec.LookPath(path); err == nil {
				return installedIn(root, f.ask(ctx, cmp.Or(f.AskIn, f.Dir), []string{strings.ToUpper(manager) + "_ROOT=" + root}, path, "which", name))
			}
		}
	}
	if strings.HasPrefix(name, "python") && bytes.HasPrefix(script, []byte("#!")) {
		if path := f.ask(ctx, "", nil, launcher, "-c", "import sys; print(sys.executable)"); filepath.IsAbs(path) && paths.IsFile(path) {
			return path
		}
	}
	return launcher
}

// installedIn returns program unless a bot's settings have led the manager astray.
func installedIn(root, program string) string {
	if program != "" && (paths.Within(program, root) || OnPath(program)) {
		return filepath.Clean(program)
	}
	return ""
}

// ask returns the line that a command prints, or "" if it fails. Of the bot's
// variables it passes only those that choose a version.
func (f Finder) ask(ctx context.Context, dir string, env []string, args ...string) string {
	const patience = time.Minute
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for _, variable := range f.Env {
		name, value, _ := strings.Cut(variable, "=")
		if (strings.HasSuffix(name, "_VERSION") || name == "RUSTUP_TOOLCHAIN") && isPlain(name+value, ":") {
			env = append(env, variable)
		}
	}
	var answer strings.Builder
	if process.Run(ctx, process.Command{Args: args, Dir: dir, Env: env}, 0, &answer, io.Discard) != nil {
		return ""
	}
	return strings.TrimSpace(answer.String())
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// commonTools are what a script or a Makefile is likely to call.
var commonTools = []string{"python3", "python", "node", "java", "ruby", "perl", "php", "lua", "mono", "dotnet", "go", "cargo", "gcc", "g++"}

// Common returns the usual interpreters and compilers that are installed, in
// their order on PATH.
func (f Finder) Common(ctx context.Context) (tools []string) {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	position := map[string]int{}
	for _, name := range commonTools {
		if path, err := f.Find(ctx, name); err == nil {
			tools = append(tools, path)
			position[path] = slices.Index(dirs, filepath.Dir(f.Look(name)))
		}
	}
	slices.SortStableFunc(tools, func(a, b string) int { return position[a] - position[b] })
	return tools
}

// Version changes when a tool is upgraded, without the cost of running it.
func Version(path string) string { return fmt.Sprint(paths.Real(path), snapshot.StampAt(path)) }
