// Package botarg turns the argument that names a bot into something that can
// be played.
package botarg

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament/process"
	"github.com/planetwars/planetwars/tournament/referee"
)

// A Bot is a resolved bot argument. It can play after [Bot.Prepare].
type Bot struct {
	Name    string
	Arg     string // an argument that resolves to this bot again
	Command process.Command
	Spec    *bots.Spec // nil unless the bot is bundled

	named bool   // by NAME=, so Name is final
	path  string // absolute path of the file or folder that gave Name, if any

	project *project // nil unless the bot is given as source

	// parts finds what the bot is made of, which a single game need not know.
	parts func() ([]part, error)
}

// Player returns the bot as a subprocess or, if inProcess and it is bundled,
// as a Go value.
func (b *Bot) Player(inProcess bool) referee.Player {
	if inProcess && b.Spec != nil {
		return referee.Player{Name: b.Name, New: b.Spec.New}
	}
	return referee.Player{Name: b.Name, Command: b.Command}
}

// Path returns the file or folder that the bot is named after, or "".
func (b *Bot) Path() string { return b.path }

// OwnPath is like Path, but is "" for a program on PATH, which other bots may need.
func (b *Bot) OwnPath() string {
	if program, err := exec.LookPath(filepath.Base(b.path)); err == nil && program == b.path {
		return ""
	}
	return b.path
}

// Same reports whether two arguments, not yet prepared, name the same bot.
func (b *Bot) Same(other *Bot) bool {
	sameArgs := b.project == nil || other.project == nil || slices.Equal(b.project.args, other.project.args)
	return b.Name == other.Name && b.path == other.path && sameArgs &&
		(b.named != other.named || slices.Equal(b.Command.Args, other.Command.Args))
}

// Resolve reads a bot argument: a file or folder, a bundled name or a command
// line, each perhaps with arguments, and perhaps after "NAME=".
func Resolve(arg string) (*Bot, error) {
	name, rest := cutName(arg)
	b, err := resolveUnnamed(rest)
	if err != nil {
		return nil, fmt.Errorf("bot %q: %w", arg, err)
	}
	if b.Arg = arg; name != "" {
		b.Name, b.named = name, true
	}
	return b, nil
}

func cutName(arg string) (name, rest string) {
	name, rest, found := strings.Cut(arg, "=")
	if !found || name == "" || exists(arg) || strings.ContainsAny(name, " \t/\\'\"") {
		return "", arg
	}
	return name, rest
}

func resolveUnnamed(arg string) (*Bot, error) {
	words := []string{arg}
	if !exists(arg) {
		var err error
		if words, err = splitWords(arg); err != nil {
			return nil, err
		}
	}
	first, args := words[0], words[1:]
	info, statErr := os.Stat(first)
	bundled, isBundled := bundledName(first)
	_, lookErr := exec.LookPath(first)
	switch {
	case statErr == nil && !info.IsDir():
		return fromFile(first, args)
	case statErr == nil && (lookErr != nil || len(args) == 0):
		// In this repository, bots/max2 is a folder but not a program.
		if b, err := fromFolder(first, args); !isBundled || !errors.Is(err, errNoProgram) {
			return b, err
		}
		fallthrough
	case isBundled:
		return Bundled(bundled, args...)
	case lookErr == nil:
		return fromCommand(words, "")
	}
	return nil, notFound(first)
}

// splitWords splits a command line as a shell would, without expanding anything.
func splitWords(line string) ([]string, error) {
	if runtime.GOOS == "windows" {
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	parser := shellwords.NewParser()
	words, err := parser.Parse(line)
	switch {
	case err != nil:
		return nil, errors.New("it is no file, and as a command line it has an unclosed quote or an unquoted bracket")
	case parser.Position >= 0:
		return nil, errors.New(`a bot's command runs without a shell; for pipes and redirections use "sh -c '...'"`)
	case len(words) == 0 || words[0] == "":
		return nil, errors.New("the command is empty")
	}
	return words, nil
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
