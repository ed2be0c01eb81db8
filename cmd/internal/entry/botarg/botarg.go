// Package botarg reads the argument that names a bot, and gives bots their names.
package botarg

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/entry/revision"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/program"
)

// A Bot is a resolved bot argument. It has either a Bundled or a Source.
type Bot struct {
	Name    string
	Arg     string // It is an argument that resolves to this bot again.
	Bundled *Bundled
	Source  *program.Source

	Commit *revision.Commit // It is nil unless it is BOT@REV.

	Submitted bool // It is one of a class.
	Untried   bool // It has yet to show that it starts.

	entrant string   // It is set for a league's version.
	named   bool     // NAME= or its class has named it, so Name is final.
	details []string // They are the argument's words, less the file or folder that leads them.
}

// Submitted returns the bot for one of a class.
func Submitted(name string, s *program.Source, untried bool) *Bot {
	return &Bot{Name: name, Arg: s.Path(), Source: s, Submitted: true, Untried: untried, named: true}
}

// Path returns the file or folder that the bot is named after, or "".
func (b *Bot) Path() string {
	if b.Source == nil {
		return ""
	}
	return b.Source.Path()
}

// DropRevisionFromName calls BOT@REV just BOT, unless it was given a name.
func (b *Bot) DropRevisionFromName() {
	if b.Commit != nil && !b.named {
		b.Name = b.Source.Name()
	}
}

// DropVersionFromName calls a league's NAME@N just NAME, unless it was given a name.
func (b *Bot) DropVersionFromName() {
	if b.entrant != "" && !b.named {
		b.Name = b.entrant
	}
}

// Same reports whether two arguments name the same bot.
func (b *Bot) Same(other *Bot) bool {
	return b.Name == other.Name && b.Path() == other.Path() && slices.Equal(b.details, other.details)
}

// Resolve reads a bot argument: a file, folder or archive, a bundled name or a
// command line, each perhaps with arguments, and perhaps after "NAME=" and
// "env VARIABLE=VALUE". It also takes LEAGUE/NAME and LEAGUE/NAME@N, and
// a git revision after the bot's file or folder: BOT@REV.
func Resolve(arg string) (*Bot, error) {
	name, rest := cutName(arg)
	b, err := resolveUnnamed(rest)
	if err != nil {
		return nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	b.Arg = strings.TrimSuffix(arg, rest) + cmp.Or(b.Arg, rest)
	if name != "" {
		b.Name, b.named = name, true
	}
	return b, nil
}

// WithName returns an argument for the same bot under a name, if that can be written.
func WithName(arg, name string) string {
	_, rest := cutName(arg)
	if cut, _ := cutName(name + "=" + rest); cut != name {
		return arg
	}
	return name + "=" + rest
}

func cutName(arg string) (name, rest string) {
	name, rest, found := strings.Cut(arg, "=")
	if !found || name == "" || exists(arg) || strings.ContainsAny(name, " \t/\\'\"") || hasRevisionWithEquals(arg) {
		return "", arg
	}
	return name, rest
}

func resolveUnnamed(arg string) (*Bot, error) {
	words := []string{arg}
	if !exists(arg) {
		if b, err := resolveVersion(arg); b != nil || err != nil {
			return b, err
		}
		if b, err := resolveRevision(arg); b != nil || err != nil {
			return b, err
		}
		var err error
		if words, err = splitLine(arg); err != nil {
			return nil, err
		}
	}
	env, command := program.CutEnv(words)
	first, args := command[0], command[1:]
	name, isBundled := bundledName(first)
	_, lookErr := exec.LookPath(first)
	if exists(first) || !isBundled {
		source, err := program.Find(words...)
		switch {
		case err == nil && exists(first):
			return &Bot{Name: commandName(source, command), Source: source, details: slices.Concat(env, args)}, nil
		case err == nil:
			return &Bot{Name: commandName(source, command), Source: source, details: words}, nil
		case !exists(first) && lookErr != nil:
			return nil, notFound(first)
		case !isBundled || !errors.Is(err, program.ErrNoBot): // In this repository, bots/max2 is a folder but not a program.
			return nil, WithSuggestion(err)
		}
	}
	bundled, err := newBundled(name, args, env)
	if err != nil {
		return nil, err
	}
	return &Bot{Name: bundled.spec.String(), Bundled: bundled, details: env}, nil
}

// WithSuggestion adds to the error for a missing file the name that was probably meant.
func WithSuggestion(err error) error {
	if missing, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w%s", err, text.Suggest(missing.Path, text.Neighbours(missing.Path)))
	}
	return err
}

func notFound(word string) error {
	hint := text.Suggest(word, text.Neighbours(word))
	if hint == "" {
		hint = suggestBundled(word)
	}
	return fmt.Errorf("%q is not a file, a folder, a bundled bot or a program on PATH%s", word, hint)
}

func suggestBundled(word string) string {
	var names []string
	for _, info := range bots.List() {
		names = append(names, info.Name)
	}
	if hint := text.Suggest(filepath.Base(word), names); hint != "" {
		return hint
	}
	return `; "planetwars bots" lists the bundled ones`
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
