package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/secret"
)

// A word is one argument of a command, split where it names files, as
// "--weights=w.json", a class path and a shell's script do.
type word []piece

// A piece is text that may name a file or folder to be copied with the bot.
type piece struct {
	Text string `json:"text"`
	Path string `json:"path,omitempty"` // It is what the piece names: absolute, but in a record relative to the root.
	// Direct means that Text would lead to the original even from a copy, as an
	// absolute path does, and so must be replaced.
	Direct bool `json:"direct,omitempty"`
}

// parseWords splits the words of a command that runs in dir. If folder is not
// empty, "{}" stands for it.
func parseWords(args []string, dir, folder string) []word {
	words := make([]word, len(args))
	for i, arg := range args {
		words[i] = parseWord(arg, dir, folder)
	}
	return words
}

// parseVariables is like parseWords, but copies nothing for a variable that says
// where the machine's own things are.
func parseVariables(env []string, dir string) (words []word) {
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		machines := slices.Contains([]string{"PATH", "LD_LIBRARY_PATH", "TMPDIR", "TEMP", "TMP", "VIRTUAL_ENV"}, name)
		if machines || strings.HasSuffix(name, "HOME") || strings.HasSuffix(name, "ROOT") {
			words = append(words, word{{Text: variable}})
		} else {
			words = append(words, append(word{{Text: name + "="}}, parseWord(value, dir, "")...))
		}
	}
	return words
}

func plainWords(args []string) []word {
	words := make([]word, len(args))
	for i, arg := range args {
		words[i] = word{{Text: arg}}
	}
	return words
}

const separators = " \t\n=,;&|()<>'\"" + string(os.PathListSeparator)

func parseWord(arg, dir, folder string) (w word) {
	expand := func(text string) string {
		if folder == "" {
			return text
		}
		return strings.ReplaceAll(text, "{}", folder)
	}
	for rest := arg; rest != ""; {
		// The longest reading wins, for a name may have a separator in it.
		if p := parsePiece(expand(rest), dir); p.Path != "" {
			return append(w, p)
		}
		end := strings.IndexAny(rest, separators)
		if end < 0 {
			end = len(rest)
		}
		end = max(end, 1)
		text := rest[:end]
		whole := parsePiece(expand(text), dir)
		parent, pattern := filepath.Split(whole.Text)
		tail, inFolder := strings.CutPrefix(text, "{}")
		switch {
		case whole.Path == "" && inFolder && folder != "":
			w = append(w, piece{Text: folder, Path: folder, Direct: true}, piece{Text: tail})
		case whole.Path == "" && len(parent) > 1 && strings.Contains(pattern, "*"): // It is as in a class path.
			w = append(w, parsePiece(parent[:len(parent)-1], dir), piece{Text: whole.Text[len(parent)-1:]})
		default:
			w = append(w, whole)
		}
		rest = rest[end:]
	}
	return w
}

// parsePiece leaves as plain text whatever is the machine's or no bot's to copy.
func parsePiece(text, dir string) piece {
	given := paths.Absolute(text, dir)
	actual := paths.Real(given)
	info, err := os.Stat(actual)
	if err != nil || paths.IsSystem(given) || paths.IsSystem(actual) && !info.IsDir() || isInstalled(given) && filepath.IsAbs(text) {
		return piece{Text: text}
	}
	if snapshot.KindOf(actual, info.Mode()) == snapshot.Foreign || snapshot.CheckRoot(actual) != nil || inEnvironment(given) {
		return piece{Text: text}
	}
	return piece{Text: text, Path: actual, Direct: filepath.IsAbs(text) || given != actual}
}

// inEnvironment reports whether a path lies in the programs of a Python environment.
func inEnvironment(path string) bool { return snapshot.IsEnvironment(filepath.Dir(filepath.Dir(path))) }

// render returns the word for a bot whose files are where place says.
func (w word) render(place func(path string) string) string {
	var b strings.Builder
	for _, p := range w {
		if p.Direct {
			b.WriteString(place(p.Path))
		} else {
			b.WriteString(p.Text)
		}
	}
	return b.String()
}

// texts returns the words as they were given.
func texts(words []word) []string {
	args := make([]string, len(words))
	for i, w := range words {
		for _, p := range w {
			args[i] += p.Text
		}
	}
	return args
}

// quote returns a command as people would write it in an argument, less its secrets.
func quote(args []string) string {
	args = secret.RedactWords(args)
	for i, arg := range args {
		if strings.ContainsAny(arg, " \t") {
			args[i] = "'" + arg + "'"
		}
	}
	return `"` + strings.Join(args, " ") + `"`
}

// mapPaths returns a copy of the words in which each path is converted. A piece whose
// path becomes "" is plain text.
func mapPaths(words []word, convert func(string) string) []word {
	converted := make([]word, len(words))
	for i, w := range words {
		for _, p := range w {
			if p.Path != "" {
				p.Path = convert(p.Path)
				p.Direct = p.Direct && p.Path != ""
			}
			converted[i] = append(converted[i], p)
		}
	}
	return converted
}

// namedPaths returns what the words name, in order.
func namedPaths(words []word) (named []string) {
	for _, w := range words {
		for _, p := range w {
			if p.Path != "" {
				named = append(named, p.Path)
			}
		}
	}
	return named
}
