package botarg

import (
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine/protocol"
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

// Serve plays one game as a bundled bot, with the setup in the environment.
func Serve(ctx context.Context, name string, args []string, r io.Reader, w io.Writer) error {
	known, ok := bundledName(name)
	if !ok {
		return fmt.Errorf("no bundled bot is named %q%s", name, suggestBundled(name))
	}
	spec, err := bots.Parse(known, args...)
	if err != nil {
		return err
	}
	setup, err := protocol.ReadSetup(os.Getenv)
	if err != nil {
		return err
	}
	return protocol.Serve(ctx, spec.New(setup), r, w)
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

// Bundled returns the bundled bot of the given name and flags.
func Bundled(name string, args ...string) (*Bot, error) {
	spec, err := bots.Parse(name, args...)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding this program, to run %s: %w", name, err)
	}
	b := &Bot{Name: spec.String(), Arg: spec.String(), Spec: spec}
	b.Command.Args = append([]string{self, serveArgument}, strings.Fields(spec.String())...)
	return b, nil
}

// BundledWithDigest returns the bundled bot that has the digest, or nil. The
// digest may be untrusted: it can select a bot and its flags, but nothing else.
func BundledWithDigest(digest string) *Bot {
	words := strings.Fields(digest[strings.LastIndex(digest, ":")+1:])
	if len(words) == 0 {
		return nil
	}
	b, err := Bundled(words[0], words[1:]...)
	if err != nil || b.Spec.Digest() != digest {
		return nil
	}
	return b
}
