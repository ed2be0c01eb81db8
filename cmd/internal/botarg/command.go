package botarg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/text"
)

// scriptExtensions mark the word of a command line that is the bot itself.
var scriptExtensions = []string{".py", ".pyc", ".js", ".mjs", ".cjs", ".ts", ".rb", ".jar", ".java", ".go", ".sh", ".pl", ".php", ".lua", ".lisp", ".exe", ".dll"}

// fromCommand returns the bot that a command line starts in dir, where ""
// is the current folder. It is named after its script, or else its program.
func fromCommand(words []string, dir string) (*Bot, error) {
	program, err := findProgram(words[0], dir)
	if err != nil {
		return nil, err
	}
	b := &Bot{path: program, parts: func() ([]part, error) { return commandParts(words, program) }}
	b.Command.Args, b.Command.Dir = append([]string{program}, words[1:]...), dir
	if script := scriptOf(words); script != "" {
		// An interpreter would start and then fail, which would count as a loss.
		if b.path = locate(script, dir); !exists(b.path) {
			return nil, fmt.Errorf("there is no file %q%s", script, text.Suggest(script, text.Neighbours(script)))
		}
	}
	b.Name = stem(b.path)
	if class := words[len(words)-1]; b.path == program && b.Name == "java" && len(words) > 1 {
		b.Name, b.path = class, ""
	}
	return b, nil
}

// scriptOf returns the first argument that looks like a script, unless the
// program is one itself.
func scriptOf(words []string) string {
	if isScript(words[0]) && !strings.EqualFold(filepath.Ext(words[0]), ".exe") {
		return ""
	}
	for _, word := range words[1:] {
		if isScript(word) && !strings.HasPrefix(word, "-") && (exists(word) || !strings.ContainsAny(word, " :;=*")) {
			return word
		}
	}
	return ""
}

func isScript(word string) bool {
	return slices.Contains(scriptExtensions, strings.ToLower(filepath.Ext(word)))
}

// findProgram returns the absolute path of a command's first word.
func findProgram(word, dir string) (string, error) {
	path := word
	if filepath.Base(word) != word {
		path = locate(word, dir)
	}
	program, err := exec.LookPath(path)
	switch {
	case err == nil:
		return filepath.Abs(program)
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("%s is not executable: run chmod +x on it, or give the command that runs it", word)
	case errors.Is(err, exec.ErrNotFound), errors.Is(err, os.ErrNotExist):
		return "", fmt.Errorf("the program %q is not installed, or not on PATH", word)
	}
	return "", err
}

// locate returns the absolute form of a path that is relative to dir.
func locate(path, dir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// stem returns a file's name without its folder or the extension of code.
func stem(path string) string {
	name := filepath.Base(path)
	if extension := filepath.Ext(name); family(name) != "" {
		return strings.TrimSuffix(name, extension)
	}
	return name
}
