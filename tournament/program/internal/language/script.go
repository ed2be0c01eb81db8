package language

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// A Shebang is a script's #! line.
type Shebang struct {
	interpreter string // It is a path, or a name to find on PATH.
	args        []string
}

// ReadShebang returns the #! line at the start of a file, if there is one.
func ReadShebang(start []byte) (Shebang, bool) {
	line, _, _ := bytes.Cut(start, []byte("\n"))
	rest, found := strings.CutPrefix(textfile.Decode(line), "#!")
	words := strings.Fields(rest)
	if !found || len(words) == 0 || strings.HasPrefix(words[0], "[") { // #![...] is Rust
		return Shebang{}, false
	}
	if path.Base(words[0]) == "env" {
		command := words[1:]
		if len(command) > 0 && command[0] == "-S" {
			command = command[1:]
		}
		if len(command) > 0 && !strings.HasPrefix(command[0], "-") && !strings.Contains(command[0], "=") {
			words = command
		}
	}
	return Shebang{words[0], words[1:]}, true
}

// Command returns the words that go before the script's path. An interpreter that
// its author had elsewhere is looked for on PATH.
func (s Shebang) Command(ctx context.Context, tools tool.Finder, script string) ([]string, error) {
	names := []string{s.interpreter, s.name()}
	if s.name() == "python" {
		names = append(names, "python3")
	}
	interpreter, err := tools.Find(ctx, names...)
	if strings.HasPrefix(s.name(), "python2") && (err != nil || !path.IsAbs(s.interpreter) || tools.Look(s.interpreter) == "") {
		interpreter, err = tools.Python2(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: its interpreter is missing: its #! line names %s, which is not installed", script, s.interpreter)
	}
	return append([]string{interpreter}, s.args...), nil
}

func (s Shebang) name() string { return path.Base(s.interpreter) }

// isCustomary reports whether the line names one of the runners in the way that
// people write out of habit, and so makes no choice.
func (s Shebang) isCustomary(runners []string) bool {
	return slices.Contains(runners, s.name()) && slices.Contains([]string{".", "/usr/bin", "/usr/local/bin"}, path.Dir(s.interpreter))
}

// planScript runs the main file with the interpreter that its #! line chooses, if
// that is installed, or else with the first of the runners that is.
func (p *Project) planScript(ctx context.Context, runners []string) (Plan, error) {
	line, found := ReadShebang(p.Read(p.Main))
	if found && (!line.isCustomary(runners) || extension(p.Main) == ".sh") {
		if command, err := line.Command(ctx, p.Tools, p.Main); err == nil {
			return Plan{Run: p.scriptCommand(command)}, nil
		}
	}
	runner, err := p.Tools.Find(ctx, runners...)
	if err != nil {
		return Plan{}, err
	}
	if !line.isCustomary(runners) {
		line.args = nil
	}
	return Plan{Run: p.scriptCommand(append([]string{runner}, line.args...))}, nil
}

// scriptCommand returns the command by which an interpreter runs the main file. A shell
// would take the carriage returns of Windows for parts of words.
func (p *Project) scriptCommand(interpreter []string) []string {
	isShell := len(interpreter) > 0 && slices.Contains([]string{"sh", "bash", "dash", "zsh"}, path.Base(interpreter[0]))
	if isShell && matches(`^.*\r\n`, p.Read(p.Main)) {
		interpreter = append(interpreter, "-c", `eval "$(tr -d '\r' <"$0")"`)
	}
	return append(interpreter, inRoot(p.Main))
}

// planPerl looks last for modules beside the script, much as Perl did before 5.26. With
// -I they would come first, and a bot's Config.pm would hide Perl's own.
func planPerl(ctx context.Context, p *Project) (Plan, error) {
	plan, err := p.planScript(ctx, []string{"perl"})
	if err == nil && strings.HasPrefix(filepath.Base(plan.Run[0]), "perl") {
		plan.Run = slices.Insert(plan.Run, 1, `-Mstrict (); BEGIN { push @INC, $0 =~ m{(.*)[/\\]} }`)
	}
	return plan, err
}

// planTypeScript prefers a program that runs TypeScript as it is.
func planTypeScript(ctx context.Context, p *Project) (Plan, error) {
	if _, found := ReadShebang(p.Read(p.Main)); found {
		if plan, err := p.planScript(ctx, []string{"node"}); err == nil && path.Base(plan.Run[0]) != "node" {
			return plan, nil
		}
	}
	for _, runner := range [][]string{{"tsx"}, {"bun"}, {"deno", "run", "--allow-all", "--unstable-sloppy-imports"}} {
		if program, err := p.Tools.Find(ctx, runner[0]); err == nil {
			return Plan{Run: slices.Concat([]string{program}, runner[1:], []string{inRoot(p.Main)})}, nil
		}
	}
	compiler, err := p.Tools.Find(ctx, "tsc")
	if err != nil {
		return Plan{}, &tool.MissingError{Name: "one of tsx, bun, deno and tsc"}
	}
	node, err := p.Tools.Find(ctx, "node", "nodejs")
	script := strings.TrimSuffix(p.Main, "ts") + "js"
	// The output lies beside its source, where the other runners run that. The project's
	// other options are tried first, though this compiler or Node.js may refuse them.
	const own, plain = ".planetwars-own.json", ".planetwars-plain.json"
	settings := fmt.Sprintf(`"files": [%q], "include": [], "compilerOptions": {"target": "es2022", "module": "nodenext", `+
		`"moduleResolution": "nodenext", "skipLibCheck": true, "outDir": null, "outFile": null, "rootDir": null, `+
		`"noEmit": false, "noEmitOnError": false, "emitDeclarationOnly": false}}`, p.Main)
	files, dialects := map[string]string{plain: "{" + settings}, []string{plain}
	if base := p.nearest("tsconfig.json"); base != "" {
		files[own], dialects = fmt.Sprintf(`{"extends": %q, %s`, local(base), settings), []string{own, plain}
	}
	return Plan{Builds: []Build{{
		Command:  []string{compiler, "--pretty", "false", "--project"},
		Dialects: dialects,
		Files:    files,
		Tools:    []string{node},
		InTree:   true,
		Run:      []string{node, inRoot(script)},
		// As under the other runners, types are not checked. TS1xxx is syntax.
		Tolerates: func(message string) bool {
			return strings.Contains(message, "error TS") && !regexp.MustCompile(`error TS(1\d{3}|5\d{3}|6\d{3}):`).MatchString(message)
		},
	}}}, err
}

func hasTypeScript(tools tool.Finder) bool {
	return slices.ContainsFunc([]string{"tsx", "bun", "deno", "tsc"}, func(name string) bool { return tools.Look(name) != "" })
}

// IsScript reports whether a file is in a language that needs no compiler.
func IsScript(name string) bool {
	r, found := recipeFor(name)
	return found && !r.compiled
}
