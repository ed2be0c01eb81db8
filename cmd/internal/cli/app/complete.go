package app

import (
	"cmp"
	"embed"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/maps"
)

// completeFlag is how a shell's script asks: PROGRAM --complete=WORD EARLIER..., where
// WORD is under the cursor. Users keep copies of those scripts, so this must not change.
const completeFlag = "--complete="

//go:embed completion
var completionScripts embed.FS

// CompletionScript returns the script with which a shell asks for completions.
func CompletionScript(shell string) ([]byte, error) {
	return completionScripts.ReadFile("completion/" + shell + ".txt")
}

// A completion is what may stand at one place on a command line.
type completion struct {
	words []string
	files bool // The shell lists those itself.
}

// writeCompletion prints "files" or "words", and then a line for each word that the
// partial one could become.
func writeCompletion(w io.Writer, a *cli.App, earlier []string, partial string) error {
	place := findPlace(a, earlier)
	name, _, hasValue := strings.Cut(partial, "=")
	var prefix string
	if hasValue { // It is --flag=VALUE or NAME=BOT.
		prefix = name + "="
	}
	var c completion
	switch {
	case place.awaiting != nil:
		c = completeValue(place.awaiting)
	case place.pastFlags || !strings.HasPrefix(partial, "-"):
		c = place.completeArgument()
	case hasValue:
		flag, _ := findFlag(place.flags, name)
		c = completeValue(flag)
	default:
		c = place.completeFlag()
	}

	lines := []string{"words"}
	if c.files {
		lines[0] = "files"
	}
	for _, word := range c.words {
		if strings.HasPrefix(prefix+word, partial) {
			lines = append(lines, prefix+word)
		}
	}
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

// A place is where some words leave a command line.
type place struct {
	commands  []*cli.Command
	flags     []cli.Flag
	usage     []string // It has the command's arguments, as its help names them.
	arguments int      // So many have been given.
	awaiting  cli.Flag // This flag's value comes next, if it is not nil.
	pastFlags bool     // There has been a "--".
}

func findPlace(a *cli.App, words []string) place {
	p := place{commands: a.Commands, flags: a.Flags, usage: strings.Fields(a.ArgsUsage)}
	for _, word := range words {
		switch {
		case p.awaiting != nil:
			p.awaiting = nil
		case word == "--":
			p.pastFlags = true
		case isFlag(word) && !p.pastFlags:
			flag, _ := findFlag(p.flags, word) // It is nil if it is unknown, or has its value.
			if _, isBool := flag.(*cli.BoolFlag); !isBool {
				p.awaiting = flag
			}
		case len(p.commands) > 0:
			c, err := findCommand(p.commands, word)
			if err != nil {
				return place{}
			}
			p = place{commands: c.Subcommands, flags: append(slices.Clip(c.Flags), cli.HelpFlag), usage: strings.Fields(c.ArgsUsage)}
		default:
			p.arguments++
		}
	}
	return p
}

func (p place) completeFlag() (c completion) {
	for _, flag := range p.flags {
		if visible, ok := flag.(cli.VisibleFlag); ok && visible.IsVisible() {
			c.words = append(c.words, "--"+flag.Names()[0])
		}
	}
	return c
}

func (p place) completeArgument() (c completion) {
	for _, command := range p.commands {
		if !command.Hidden {
			c.words = append(c.words, command.Name)
		}
	}
	if len(p.usage) == 0 {
		return c
	}
	return completePlaceholder(p.usage[min(p.arguments, len(p.usage)-1)])
}

// completeValue reads a flag's help, so that the two cannot disagree. That names the
// value in backquotes, and may list the choices, as in "its `FORMAT`: a, b or c".
func completeValue(flag cli.Flag) completion {
	documented, ok := flag.(cli.DocGenerationFlag)
	if !ok {
		return completion{}
	}
	_, usage, _ := strings.Cut(documented.GetUsage(), "`")
	placeholder, usage, _ := strings.Cut(usage, "`")
	switch placeholder {
	case "FORMAT", "LANGUAGE", "RESULT", "WHICH":
		_, choices, _ := strings.Cut(usage, ": ")
		choices, _, _ = strings.Cut(choices, ";")
		return completion{words: strings.Split(strings.ReplaceAll(choices, " or ", ", "), ", ")}
	case "N", "T", "TIME", "SIZE", "ELO", "URL", "ADDRESS", "NAME", "NAME=TIME":
		return completion{}
	}
	return completePlaceholder(cmp.Or(placeholder, "FILE"))
}

// completePlaceholder takes a word of a usage line, such as "[BOT...]" or "this|that".
func completePlaceholder(placeholder string) completion {
	switch placeholder = strings.Trim(placeholder, "[].12"); placeholder {
	case "BOT", "NEW", "OLD":
		c := completion{files: true}
		for _, bot := range bots.List() {
			c.words = append(c.words, bot.Name)
		}
		return c
	case "MAP", "MAPS", "POSITION":
		return completion{words: maps.Names(), files: true}
	case strings.ToLower(placeholder):
		return completion{words: strings.Split(placeholder, "|")}
	}
	return completion{files: true}
}
