package program

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// Split splits a command line into the words that [Find] takes, as a shell would,
// but without expanding anything.
func Split(line string) ([]string, error) {
	if runtime.GOOS == "windows" {
		line = escapeWindowsPaths(line)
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

// escapeWindowsPaths keeps the separators of paths and of their lists, as in
// "java -cp lib\a.jar;. MyBot", from being read as a shell's syntax.
func escapeWindowsPaths(line string) string {
	var escaped strings.Builder
	var quote rune // It is the one that is open, or 0.
	for _, r := range line {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != '\'' && (r == '\\' || r == ';'):
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// fromCommand finds the bot that a command line starts in the current folder.
// It is named after its script, its Java class, or else its program.
func (f finder) fromCommand(words []string) (*Source, error) {
	dir := paths.Real(f.here)
	if err := f.checkCommand(words, dir); err != nil {
		return nil, err
	}
	l := launch{dir: dir, command: parseWords(words, dir, "")}
	program, script := f.findProgram(words[0], dir), scriptOf(words, dir)
	source := &Source{path: program}
	switch {
	case script != "":
		source.path = paths.Absolute(script, f.here)
		l.root = filepath.Dir(paths.Real(source.path))
	case filepath.Base(words[0]) != words[0] && !isInstalled(program):
		l.root = filepath.Dir(paths.Real(program))
	case isProjectTool(program) && snapshot.CheckRoot(dir) == nil && len(namedPaths(l.command)) == 0:
		l.root = dir
	default:
		l.root = firstCodeFolder(l.command[1:], dir)
	}
	source.name = language.Stem(filepath.Base(source.path))
	if class := javaClass(words); script == "" && source.name == "java" && class != "" {
		source.name, source.path = class, ""
	}
	if l.root == "" {
		l.root, l.variables = dir, parseVariables(f.env, dir)
		source.origin = local{&site{launch: l, contents: new(declaration)}}
		return source, nil
	}
	s, _, err := f.declare(l)
	if err != nil {
		return nil, err
	}
	source.origin = local{s}
	return source, nil
}

// javaClass returns the first of java's arguments that is neither an option nor its path, or "".
func javaClass(words []string) string {
	for i, word := range words[1:] {
		if isPath := words[i] == "-cp" || words[i] == "-p" || strings.HasSuffix(words[i], "path"); !strings.HasPrefix(word, "-") && !isPath {
			return word
		}
	}
	return ""
}

// isProjectTool reports whether a program acts on the project in the current folder.
func isProjectTool(program string) bool {
	tools := []string{"cargo", "npm", "npx", "yarn", "pnpm", "make", "mvn", "gradle", "dotnet", "stack", "cabal", "uv", "poetry", "bundle"}
	return slices.Contains(tools, language.Stem(filepath.Base(program)))
}

// findProgram returns the absolute path of a command's first word, or "". A script
// need not be executable.
func (f finder) findProgram(first, dir string) string {
	if program := f.tools(dir).Look(first); program != "" {
		return program
	}
	if path := paths.Absolute(first, dir); filepath.Base(first) != first && language.HasShebang(path) {
		return path
	}
	return ""
}

// isInstalled reports whether a program is the machine's, and no one bot's.
func isInstalled(program string) bool {
	onPath := tool.OnPath(program) && !language.HasRecipe(program)
	return onPath || inEnvironment(program) || paths.IsSystem(program) || tool.IsRuntime(program) && filepath.Base(filepath.Dir(program)) == "bin"
}

// checkCommand reports a missing program or script. An interpreter would start
// without its script and then fail, which would count as a loss.
func (f finder) checkCommand(words []string, dir string) error {
	first := words[0]
	switch path := paths.Absolute(first, dir); {
	case f.findProgram(first, dir) != "":
	case filepath.Base(first) == first:
		return &tool.MissingError{Name: first}
	case !paths.IsFile(path):
		return mustExist(first, dir)
	case language.CheckSupported(first) != nil:
		return language.CheckSupported(filepath.Base(first))
	default:
		return fmt.Errorf("%s is in no known language, has no #! line and is not executable: run chmod +x on it, or give the command that runs it", first)
	}
	if script := scriptOf(words, dir); script != "" {
		return mustExist(script, dir)
	}
	return nil
}

// A missingFile unwraps to an [*fs.PathError], from which a typo can be guessed.
type missingFile struct{ path string }

func (e missingFile) Error() string { return fmt.Sprintf("there is no file %q", e.path) }

func (e missingFile) Unwrap() error {
	return &fs.PathError{Op: "find", Path: e.path, Err: fs.ErrNotExist}
}

func mustExist(path, dir string) error {
	if !paths.Exists(paths.Absolute(path, dir)) {
		return missingFile{path}
	}
	return nil
}

// scriptOf returns the first argument that looks like code, unless the program
// does itself.
func scriptOf(words []string, dir string) string {
	if language.IsCode(words[0]) && !strings.EqualFold(filepath.Ext(words[0]), ".exe") {
		return ""
	}
	for i, word := range words[1:] {
		isName := slices.Contains([]string{"-m", "-c", "-e"}, words[i])
		exists := paths.IsFile(paths.Absolute(word, dir))
		// In "java org.bot.C", the class only looks like a file.
		certain := language.HasRecipe(word) && !isName && !strings.ContainsAny(word, " :;=*") && filepath.Ext(word) == strings.ToLower(filepath.Ext(word))
		if language.IsCode(word) && !strings.HasPrefix(word, "-") && (exists || certain) {
			return word
		}
	}
	return ""
}

// firstCodeFolder returns the first folder that the arguments name, or that holds
// code which they name, perhaps as a class or a module. It is "" if there is none.
func firstCodeFolder(args []word, dir string) string {
	for _, w := range args {
		for _, p := range w {
			module, _, _ := strings.Cut(p.Text, ".")
			base := filepath.Join(dir, module)
			switch {
			case paths.IsDir(p.Path):
				return p.Path
			case p.Path != "" && (language.IsCode(p.Path) || language.HasShebang(p.Path) || tool.Finder{}.Look(p.Path) != ""):
				return filepath.Dir(p.Path)
			case !filepath.IsLocal(module):
			case paths.IsFile(base + ".class"), paths.IsFile(base + ".py"):
				return paths.Real(filepath.Dir(base))
			case paths.IsDir(base) && snapshot.CheckRoot(paths.Real(base)) == nil:
				return paths.Real(base)
			}
		}
	}
	return ""
}

// namesSomethingIn reports whether a command names anything below dir.
func namesSomethingIn(words []string, dir string) bool {
	for _, w := range parseWords(words, dir, "") {
		for _, p := range w {
			base := filepath.Join(dir, p.Text)
			if p.Path != "" && p.Path != dir && paths.Within(p.Path, dir) || paths.IsFile(base+".class") || paths.IsFile(base+".py") {
				return true
			}
		}
	}
	return false
}
