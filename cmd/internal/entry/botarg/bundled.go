package botarg

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

// serveArgument, as a command's first argument, turns it into a bundled bot.
const serveArgument = "--serve-bundled-bot"

// ServeIfAsked plays a bundled bot and exits, if this process was started to
// be one. Each command calls it first, because a bundled bot runs as a
// subprocess by starting the same program again.
func ServeIfAsked() {
	if len(os.Args) < 3 || os.Args[1] != serveArgument {
		return
	}
	if err := Serve(context.Background(), os.Args[2], os.Args[3:], os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	os.Exit(0)
}

// Serve plays as a bundled bot; see [bots.Spec.Serve].
func Serve(ctx context.Context, name string, args []string, r io.Reader, w io.Writer) error {
	known, ok := bundledName(name)
	if !ok {
		return fmt.Errorf("no bundled bot is named %q%s", name, suggestBundled(name))
	}
	spec, err := bots.Parse(known, args...)
	if err != nil {
		return err
	}
	return spec.Serve(ctx, r, w)
}

// bundledName recognises "max2" and "bots/max2", in any letter case.
func bundledName(word string) (name string, ok bool) {
	word = strings.TrimPrefix(path.Clean(strings.ToLower(filepath.ToSlash(word))), "bots/")
	for _, info := range bots.List() {
		if info.Name == word {
			return word, true
		}
	}
	return "", false
}

// BundledNamed returns the bundled bot that has a name in a replay, such as "max2 --depth 2#2".
// Unlike an argument, such a name never leads to a program.
func BundledNamed(name string) (spec *bots.Spec, found bool) {
	name, _, _ = strings.Cut(name, "#")
	first, flags, _ := strings.Cut(name, " ")
	spec, err := bots.Parse(first, strings.Fields(flags)...)
	return spec, err == nil && spec.String() == name
}

// A Bundled is a bundled bot with its flags.
type Bundled struct {
	spec    *bots.Spec
	command process.Command
	words   []string // They are its name and flags, if those hold placeholders.
}

func newBundled(name string, args, env []string) (*Bundled, error) {
	spec, err := bots.Parse(name, args...)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding this program, to run %s: %w", name, err)
	}
	command := process.Command{Args: append([]string{self, serveArgument}, strings.Fields(spec.String())...), Env: env}
	command.Plain = name != "champion" // The champion's threads and garbage collector wait on timers.
	return &Bundled{spec: spec, command: command}, nil
}

// Player returns the bot as a subprocess or, if inProcess, as a Go value.
func (b *Bundled) Player(name string, inProcess bool) referee.Player {
	player := referee.Player{Name: name}
	switch {
	case len(b.overrides()) > 0:
		player.Command = b.command
	case inProcess:
		player.New = b.spec.New
	default:
		player.Command, player.Reuse = b.command, referee.TrustedReuse
	}
	if b.words != nil {
		player.Vary = func(values referee.Params) (referee.Player, error) {
			filled, err := b.fill(values)
			if err != nil {
				return referee.Player{}, err
			}
			return filled.Player(name, inProcess), nil
		}
	}
	return player
}

// Digest identifies how the bot plays.
func (b *Bundled) Digest() string {
	digest := b.spec.Digest()
	if b.words != nil {
		digest = b.templateDigest()
	}
	return strings.Join(append([]string{digest}, b.overrides()...), " ")
}

// overrides returns the only variables that change how a bundled bot plays: those
// that replace a game's setup.
func (b *Bundled) overrides() []string {
	return slices.DeleteFunc(slices.Clone(b.command.Env), func(variable string) bool { return !strings.HasPrefix(variable, "PLANETWARS_") })
}

// BundledWithDigest returns the bundled bot that has the digest, or nil. The
// digest may be untrusted: it can select a bot and its flags, but nothing else.
func BundledWithDigest(digest string) *Bundled {
	words := strings.Fields(digest[strings.LastIndex(digest, ":")+1:])
	if len(words) == 0 {
		return nil
	}
	construct := newBundled
	if len(referee.Placeholders(digest)) > 0 {
		construct = newTemplate
	}
	b, err := construct(words[0], words[1:], nil)
	if err != nil || b.Digest() != digest {
		return nil
	}
	return b
}
