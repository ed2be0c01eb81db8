package tool

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

var compilers = []string{"gcc", "g++", "cc", "c++", "clang", "clang++", "make", "gmake", "rustc", "javac", "mcs", "tsc", "tsx"}

func isKnown(program string) bool {
	return IsRuntime(program) || slices.Contains(compilers, filepath.Base(program))
}

// IsToolchain reports whether a program is one that a sandboxed bot may ask for: the
// system's, a known runtime or compiler, or one on PATH with an installation of its
// own. A lone executable elsewhere may be a secret, or a stronger bot.
func IsToolchain(program string) bool {
	actual := paths.Real(program)
	return paths.IsSystem(actual) || isKnown(program) && isKnown(actual) || OnPath(program) && (isKnown(program) || prefixOf(actual) != actual)
}

// Installation returns the files and folders that a program needs besides the
// system's. A bot can name any program, so only a runtime, a compiler or a program
// on PATH brings the folder that it was installed in.
func Installation(program string) (needed []string) {
	const maxLinks = 16
	trusted := OnPath(program)
	for step, links := program, 0; step != "" && links < maxLinks; step, links = linkTarget(step), links+1 {
		if !trusted && !isKnown(step) {
			needed = append(needed, step)
			continue
		}
		prefix := prefixOf(step)
		needed = append(needed, prefix)
		if base := baseInterpreter(prefix); base != "" {
			needed = append(needed, prefixOf(base))
		}
	}
	if strings.HasPrefix(filepath.Base(program), "python") {
		needed = append(needed, userPackages()...)
	}
	return needed
}

// linkTarget returns the next step of a link, or "". It resolves the target's folder as
// the system does: cleaned as text, "link/.." would lead somewhere else.
func linkTarget(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return ""
	}
	if !filepath.IsAbs(target) {
		target = paths.Real(filepath.Dir(path)) + string(filepath.Separator) + target
	}
	dir, name := filepath.Split(target)
	actual, err := filepath.EvalSymlinks(dir)
	switch {
	case err != nil:
		return ""
	case paths.Real(dir) == actual: // The link will ask for it by this name.
		return filepath.Join(dir, name)
	}
	return filepath.Join(actual, name)
}

// prefixOf returns the folder that a program was installed in, such as a version
// manager's or a virtual environment, or else just the program.
func prefixOf(program string) string {
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	holds := func(dir, name string) bool { return paths.Exists(filepath.Join(dir, name)) }
	home, _ := os.UserHomeDir() // Without one, there is none to protect.
	personal := func(dir string) bool {
		return snapshot.CheckRoot(paths.Real(dir)) != nil || paths.Within(home, dir) || filepath.Base(dir) == ".local"
	}
	switch {
	case filepath.Base(program) == "dotnet" && holds(bin, "host") && !personal(bin):
		return bin
	case personal(prefix) || filepath.Base(bin) != "bin" && !isShim(program):
		return program
	case holds(prefix, "lib") || holds(prefix, "libexec") || holds(prefix, "versions") || holds(prefix, "pyvenv.cfg"):
		return prefix
	}
	return program
}

// baseInterpreter returns the Python that a virtual environment was made from, or "".
func baseInterpreter(prefix string) string {
	settings := filepath.Join(prefix, "pyvenv.cfg")
	if !paths.IsFile(settings) {
		return ""
	}
	for line := range strings.Lines(string(snapshot.Head(settings, 4<<10))) {
		name, value, _ := strings.Cut(line, "=")
		python := filepath.Join(strings.TrimSpace(value), "python3")
		if strings.TrimSpace(name) == "home" && filepath.IsAbs(python) && paths.IsFile(python) {
			return python
		}
	}
	return ""
}

// UserBase returns the folder under which "pip install --user" puts packages.
func UserBase() string {
	if base := os.Getenv("PYTHONUSERBASE"); base != "" {
		return base
	}
	home, _ := os.UserHomeDir() // Without one, the folder is not found.
	return filepath.Join(home, ".local")
}

func userPackages() []string {
	dirs, _ := filepath.Glob(filepath.Join(UserBase(), "lib", "python*", "site-packages"))
	return dirs
}
