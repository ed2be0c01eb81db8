// Package sandbox confines a command with bubblewrap, on Linux. docs/classes.md
// says what that does and does not protect.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"

	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// The limits of the sandbox.
const (
	maxProcesses      = 256
	maxThreads        = 2048
	scratchBytes      = 256 << 20 // Each private file system has so much, beyond the bot's files.
	buildScratchBytes = 1 << 30

	// LargeFile is the size from which a file is better shown read-only than
	// copied for every game.
	LargeFile = 64 << 20
)

const privatePasswd = "/tmp/.passwd"

// UserCache is where a command in the sandbox looks for ~/.cache.
const UserCache = "/tmp/.cache"

// A Sandbox wraps commands.
type Sandbox struct {
	bwrap     string
	lacksSize bool     // Bubblewrap has no --size.
	hidden    []string // Their links are resolved.
	prelude   string   // These shell commands come before any other.
}

// A View is what a command sees besides the system's runtimes.
type View struct {
	Own      string   // The bot was named by this file or folder.
	Copies   []Bind   // It gets a private, writable copy of these folders.
	Bytes    int64    // This is their size.
	ReadOnly []Bind   // It can only read these files and folders.
	Tools    []string // These programs are shown with their installations, and put on PATH.
	Build    bool
}

// A Bind shows a file or folder at another path.
type Bind struct{ From, At string }

// New returns a sandbox that has been seen to work. The hidden paths stay out
// of view even if they lie among the system's runtimes.
func New(ctx context.Context, hidden []string) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("it needs Linux")
	}
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, errors.New("it needs bubblewrap, and bwrap is not on PATH: install your distribution's bubblewrap package")
	}
	s := &Sandbox{bwrap: bwrap}
	for _, path := range hidden {
		s.hidden = append(s.hidden, paths.Real(path))
	}
	// Some runtimes hang or fail if their user has no name.
	s.prelude = fmt.Sprintf("echo bot:x:%d:%d::/tmp:/bin/sh >%s; ", os.Getuid(), os.Getgid(), privatePasswd)
	if countsThreadsApart() {
		// Shells disagree on the option's letter.
		s.prelude += fmt.Sprintf("{ ulimit -u %[1]d || ulimit -p %[1]d; } 2>/dev/null; ", maxThreads)
	}
	if err := s.probe(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

// countsThreadsApart is true from Linux 5.14. Before, a limit on threads counts
// all of the user's, outside the sandbox too.
func countsThreadsApart() bool {
	var major, minor int
	_, err := fmt.Sscanf(string(snapshot.Head("/proc/sys/kernel/osrelease", 64)), "%d.%d", &major, &minor)
	return err == nil && (major > 5 || major == 5 && minor >= 14)
}

// Hides reports whether a file must be kept from the bot at own, because it lies
// in a hidden path other than own and the folders around own.
func (s *Sandbox) Hides(file, own string) bool {
	file, own = paths.Real(file), paths.Real(own)
	return slices.ContainsFunc(s.hidden, func(hidden string) bool { return paths.Within(file, hidden) && !paths.Within(own, hidden) })
}

// copyScript fills the private copies, given as pairs before "--".
const copyScript = `while [ "$1" != -- ]; do /bin/cp -Rp "$1/." "$2" || exit; shift 2; done; shift; `

// buildScript gives a build no real folder to fill. It sends all its messages to
// stderr, and then on stdout a tar of the files that it made.
const buildScript = `: >/tmp/.began; sleep 0.02; "$@" >&2; status=$?; ` +
	`find . -type f -cnewer /tmp/.began -print0 | tar --null --hard-dereference -T - -cf - || exit; exit $status`

// Wrap returns a command that runs c in the sandbox. Everything in the view
// keeps its path, so the arguments need no change.
func (s *Sandbox) Wrap(c process.Command, v View) process.Command {
	script := s.prelude + copyScript + `exec "$@"`
	if v.Build {
		script = s.prelude + copyScript + buildScript
	}
	shell := []string{"/bin/sh", "-c", script, "sh"}
	for i, folder := range v.Copies {
		shell = append(shell, originalOf(i), folder.At)
	}
	mounts, sizes := s.mountArguments(s.mounts(v, c.Dir))
	bwrap := slices.Concat(
		[]string{s.bwrap, "--unshare-all", "--cap-drop", "ALL", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"},
		s.identity(),
		mounts,
		[]string{"--symlink", privatePasswd, "/etc/passwd"},
		[]string{"--dir", c.Dir, "--chdir", c.Dir, "--remount-ro", "/dev", "--remount-ro", "/", "--"},
		shell, []string{"--"}, withVariables(c),
	)
	return process.Command{
		Args:         withScratch(sizes, bwrap),
		Env:          environment(v.Tools),
		ClearEnv:     true,
		MaxProcesses: maxProcesses,
		Container:    true, // This gives it a session; --new-session would put its child out of reach.
	}
}

// identity returns the arguments that give a bot this user's ids, where bubblewrap
// itself runs as the root of [withScratch]'s namespace.
func (s *Sandbox) identity() []string {
	if !s.lacksSize {
		return nil
	}
	return []string{"--unshare-user", "--uid", strconv.Itoa(os.Getuid()), "--gid", strconv.Itoa(os.Getgid())}
}

// withVariables sets a command's own variables inside the sandbox. Outside, one
// such as LD_PRELOAD would act on bubblewrap itself.
func withVariables(c process.Command) []string {
	if len(c.Env) == 0 {
		return c.Args
	}
	// The shell keeps env from taking a program whose path has "=" for a variable.
	return slices.Concat([]string{"/usr/bin/env", "--"}, c.Env, []string{"/bin/sh", "-c", `exec "$@"`, "sh"}, c.Args)
}

func originalOf(copyIndex int) string { return "/.originals/" + strconv.Itoa(copyIndex) }
