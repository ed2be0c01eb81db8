// Package sandbox confines a command with bubblewrap, on Linux. docs/classes.md
// says what that does and does not protect.
package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/tournament/process"
)

// A Sandbox wraps commands.
type Sandbox struct {
	bwrap  string
	hidden []string // with links resolved
}

// A View is what a command sees besides the system's runtimes.
type View struct {
	Copies  []Copy
	Tools   []string // programs, shown together with their installations
	Outputs string   // if not empty, a real folder: writable in a build, else read-only
	Build   bool
}

// A Copy gives the command a private, writable copy of a folder.
type Copy struct{ From, At string }

// New returns a sandbox that has been seen to work. The hidden paths stay out
// of view even if they lie among the system's runtimes.
func New(ctx context.Context, hidden []string) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("--sandbox needs Linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("--sandbox needs bubblewrap 0.7 or later, and bwrap is not on PATH: install your distribution's bubblewrap package")
	}
	s := &Sandbox{bwrap: bwrap}
	for _, path := range hidden {
		if path != "" {
			s.hidden = append(s.hidden, resolve(path))
		}
	}
	probe := s.Wrap(process.Command{Args: []string{"/bin/sh", "-c", ":"}, Dir: "/"}, View{})
	if output, err := exec.CommandContext(ctx, probe.Args[0], probe.Args[1:]...).CombinedOutput(); err != nil {
		return nil, fmt.Errorf("--sandbox cannot be had here (it needs bubblewrap 0.7 and user namespaces): %w: %s", err, bytes.TrimSpace(output))
	}
	return s, nil
}

// Hides reports whether a file of the bot at own must be kept from it, because
// it lies in a hidden path other than own and the folders around own.
func (s *Sandbox) Hides(file, own string) bool {
	file, own = resolve(file), resolve(own)
	return slices.ContainsFunc(s.hidden, func(hidden string) bool { return within(file, hidden) && !within(own, hidden) })
}

// The size of each private file system. Compilers need more than bots.
const (
	scratchBytes      = 256 << 20
	buildScratchBytes = 2 << 30
	copiesDir         = "/.originals/"
)

// copyScript fills the private copies, given as pairs before "--", and then
// becomes the command.
const copyScript = `while [ "$1" != -- ]; do /bin/cp -R "$1/." "$2" || exit; shift 2; done; shift; exec "$@"`

// Wrap returns a command that runs c in the sandbox. Everything in the view
// keeps its path, so the arguments need no change.
func (s *Sandbox) Wrap(c process.Command, v View) process.Command {
	size := strconv.FormatInt(scratchBytes, 10)
	if v.Build {
		size = strconv.FormatInt(buildScratchBytes, 10)
	}
	scratch := func(path string) []string { return []string{"--size", size, "--tmpfs", path} }
	dir, _ := filepath.Abs(c.Dir) // "" is the current folder
	args := slices.Concat(
		[]string{s.bwrap, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"},
		scratch("/dev/shm"), scratch("/tmp"), s.runtimes(v.Tools),
	)

	// Outer folders come first, or they would cover the inner ones.
	copies, script := slices.Clone(v.Copies), []string{"/bin/sh", "-c", copyScript, "sh"}
	slices.SortStableFunc(copies, func(a, b Copy) int { return strings.Compare(a.At, b.At) })
	for i, folder := range copies {
		original := copiesDir + strconv.Itoa(i)
		args = slices.Concat(args, []string{"--ro-bind", folder.From, original}, scratch(folder.At))
		script = append(script, original, folder.At)
	}
	if bind := "--ro-bind"; v.Outputs != "" {
		if v.Build {
			bind = "--bind"
		}
		args = append(args, bind, v.Outputs, v.Outputs)
	}
	args = append(args, "--dir", dir, "--chdir", dir, "--remount-ro", "/dev", "--remount-ro", "/", "--")
	return process.Command{
		Args:     slices.Concat(args, script, []string{"--"}, c.Args),
		Env:      append(environment(v.Tools), c.Env...),
		ClearEnv: true,
	}
}

func environment(tools []string) []string {
	var path []string
	for _, tool := range tools {
		path = append(path, filepath.Dir(tool))
	}
	return []string{"PATH=" + strings.Join(append(path, "/usr/local/bin", "/usr/bin", "/bin"), ":"), "HOME=/tmp", "LANG=C.UTF-8"}
}

// systemPaths are the runtimes and the settings that they cannot start without.
var systemPaths = []string{
	"/usr", "/bin", "/sbin", "/lib*",
	"/etc/alternatives", "/etc/ld.so.*", "/etc/localtime", "/etc/java*", "/etc/python*", "/etc/mono", "/etc/crypto-policies",
}

// runtimes returns the arguments that show the system and the tools.
func (s *Sandbox) runtimes(tools []string) (args []string) {
	var shown []string
	show := func(path string) {
		if !slices.ContainsFunc(shown, func(outer string) bool { return within(path, outer) }) {
			shown, args = append(shown, path), append(args, "--ro-bind-try", path, path)
		}
	}
	for _, pattern := range systemPaths {
		paths, _ := filepath.Glob(pattern) // the patterns are valid
		for _, path := range paths {
			show(path)
		}
	}
	for _, tool := range tools {
		show(installation(resolve(tool)))
		show(installation(tool))
	}
	for _, path := range shown {
		for _, hidden := range s.hidden {
			info, err := os.Stat(hidden)
			inside, _ := filepath.Rel(resolve(path), hidden)
			if err != nil || !filepath.IsLocal(inside) || s.insideHidden(hidden) {
				continue
			}
			if at := filepath.Join(path, inside); info.IsDir() {
				args = append(args, "--size", "4096", "--tmpfs", at)
			} else {
				args = append(args, "--ro-bind", os.DevNull, at)
			}
		}
	}
	return args
}

func (s *Sandbox) insideHidden(path string) bool {
	return slices.ContainsFunc(s.hidden, func(outer string) bool { return outer != path && within(path, outer) })
}

// installation returns the folder that a program was installed in, such as that
// of a version manager or a virtual environment, or else just the program.
func installation(program string) string {
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	home, _ := os.UserHomeDir() // without one, there is none to protect
	holds := func(name string) bool {
		_, err := os.Stat(filepath.Join(prefix, name))
		return err == nil
	}
	switch personal := prefix == "/" || within(home, prefix) || filepath.Base(prefix) == ".local"; {
	case personal || filepath.Base(bin) != "bin" && filepath.Base(bin) != "shims":
		return program
	case holds("lib") || holds("libexec") || holds("versions"):
		return prefix
	}
	return program
}

func within(path, folder string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// resolve returns a path's absolute form, without links if it exists.
func resolve(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}
