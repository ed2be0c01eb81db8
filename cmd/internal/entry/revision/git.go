package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

var errNoGit = errors.New("a revision needs git, which is not installed or not on PATH")

// A git runs commands that only read one repository.
type git struct {
	dir     string
	options []string // They go before the command.
	env     []string
	input   string
}

// passive keeps git from starting the programs that a repository's settings name, and from
// writing beside its index. A command that writes an index or files needs [disarm] too.
var passive = []string{
	"-c", "core.hooksPath=" + os.DevNull,
	"-c", "core.fsmonitor=",
	"-c", "core.splitIndex=false",
	"-c", "core.sparseCheckout=false",
}

// A refusal is what git said as it failed.
type refusal string

func (r refusal) Error() string { return "git: " + string(r) }

// run returns a command's output, less the last line's end.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", slices.Concat(passive, g.options, args)...)
	command.Dir = g.dir
	command.Env = append(environment(), g.env...)
	command.Stdin = strings.NewReader(g.input)
	output, err := command.Output()
	exit, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", errNoGit
	case exited && len(exit.Stderr) > 0:
		return "", refusal(strings.TrimPrefix(strings.TrimSpace(string(exit.Stderr)), "fatal: "))
	case exited: // An ExitError would become this program's own exit status.
		return "", refusal(exit.String())
	case err != nil:
		return "", fmt.Errorf("running git: %w", err)
	}
	return strings.TrimSuffix(string(output), "\n"), nil
}

// list is like run, for a command that ends each item with a NUL.
func (g git) list(ctx context.Context, args ...string) ([]string, error) {
	output, err := g.run(ctx, args...)
	items := strings.Split(output, "\x00")
	return items[:len(items)-1], err
}

// environment drops the variables by which a hook points git at its own repository and
// index. It also forbids the downloads that a partial clone would make.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		kept := []string{"GIT_CONFIG_", "GIT_EXEC_PATH=", "GIT_CEILING_DIRECTORIES=", "GIT_DISCOVERY_"}
		hasPrefix := func(prefix string) bool { return strings.HasPrefix(variable, prefix) }
		return hasPrefix("GIT_") && !slices.ContainsFunc(kept, hasPrefix)
	})
	return append(env, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_NO_REPLACE_OBJECTS=1", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
}
