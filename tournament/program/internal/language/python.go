package language

import (
	"bytes"
	"context"
	"path"
	"regexp"
	"strings"
	"sync"
)

// planPython leaves Python 2 source to Python 3 if there is nothing better, as
// the error then says what is wrong.
func planPython(ctx context.Context, p *Project) (Plan, error) {
	line, found := ReadShebang(p.Read(p.Main))
	if strings.HasPrefix(line.name(), "python2") {
		command, err := line.Command(ctx, p.Tools, p.Main)
		return Plan{Run: append(command, inRoot(p.Main))}, err
	}
	chosen := found && line.interpreter != "python" && !line.isCustomary([]string{"python"})
	if !chosen && p.isPython2() {
		if python2, err := p.Tools.Python2(ctx); err == nil {
			return Plan{Run: []string{python2, inRoot(p.Main)}}, nil
		}
	}
	if found && !strings.HasPrefix(line.name(), "py") { // It is a mistake, or a prologue that Python skips.
		python, err := p.Tools.Find(ctx, "python3", "python")
		return Plan{Run: []string{python, inRoot(p.Main)}}, err
	}
	return p.planScript(ctx, []string{"python3", "python"})
}

type pythonPatterns struct{ text, imports, only2, only3, rawInput, ported *regexp.Regexp }

var python = sync.OnceValue(func() pythonPatterns {
	return pythonPatterns{
		text:     regexp.MustCompile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'`),
		imports:  regexp.MustCompile(`(?m)^(?:from|import) +([\w.]+)`),
		only2:    regexp.MustCompile(`(?m)(^|[:;])[ \t]*(print([ \t]+\w|[ \t]*"|[ \t]*>>)|except +[\w.]+ *, *\w+ *:|raise +[\w.]+ *, *["\w])`),
		only3:    regexp.MustCompile(`\bf"|\) *->|\bflush *= *True|\bnonlocal |:=`),
		rawInput: regexp.MustCompile(`\braw_input *\(`),
		ported:   regexp.MustCompile(`raw_input *=|def raw_input|NameError|version_info|\bsix\b|\bpast\b|builtins|[^_]input *\(|\.stdin`),
	}
})

// isPython2 reports whether the main file, or a module beside it that it imports
// at once, cannot run under Python 3, and none of them needs Python 3.
func (p *Project) isPython2() bool {
	patterns := python()
	var all []byte
	mixedTabs := false
	seen := map[string]bool{p.Main: true}
	for queue := []string{p.Main}; len(queue) > 0; queue = queue[1:] {
		code := patterns.text.ReplaceAllFunc(p.Read(queue[0]), func(text []byte) []byte {
			if text[0] == '#' {
				return nil
			}
			return []byte(`""`)
		})
		all = append(append(all, code...), '\n')
		mixedTabs = mixedTabs || dependsOnTabWidth(string(code))
		for _, match := range patterns.imports.FindAllSubmatch(code, -1) {
			module := path.Join(path.Dir(p.Main), strings.ReplaceAll(string(match[1]), ".", "/")+".py")
			if !seen[module] {
				seen[module] = true
				queue = append(queue, module)
			}
		}
	}
	needsRawInput := bytes.Contains(all, []byte("raw_input")) && patterns.rawInput.Match(all) && !patterns.ported.Match(all)
	return (mixedTabs || needsRawInput || patterns.only2.Match(all)) && !patterns.only3.Match(all)
}

// dependsOnTabWidth reports the indentation that Python 3 refuses with a TabError:
// blocks that nest one way if a tab is eight columns, and another if it is one.
func dependsOnTabWidth(code string) bool {
	type indent struct{ wide, narrow int }
	blocks := []indent{{}}
	brackets, continued := 0, false
	for line := range strings.Lines(code) {
		text := strings.TrimSpace(line)
		if text != "" && brackets <= 0 && !continued {
			var here indent
			for _, c := range line[:len(line)-len(strings.TrimLeft(line, " \t"))] {
				here.narrow++
				here.wide++
				if c == '\t' {
					here.wide = (here.wide + 7) / 8 * 8
				}
			}
			for here.wide < blocks[len(blocks)-1].wide {
				blocks = blocks[:len(blocks)-1]
			}
			outer := blocks[len(blocks)-1]
			if here.wide == outer.wide && here.narrow != outer.narrow || here.wide > outer.wide && here.narrow <= outer.narrow {
				return true
			}
			if here.wide > outer.wide {
				blocks = append(blocks, here)
			}
		}
		for _, pair := range []string{"()", "[]", "{}"} {
			brackets += strings.Count(text, pair[:1]) - strings.Count(text, pair[1:])
		}
		continued = strings.HasSuffix(text, `\`)
	}
	return false
}
