package language

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// A declaration is what a build file says about its project's program.
type declaration struct {
	files []string // They are the program: its source, and perhaps what is made from that.
	weak  bool     // It only settles a tie.
	err   error    // It starts the program in a way that no recipe does.
}

// declared returns the build file nearest the main file, and what that says.
func (p *Project) declared() (file string, d declaration) {
	switch r, _ := recipeFor(p.Main); r.name {
	case "JavaScript", "TypeScript":
		file = cmp.Or(p.nearest("package.json"), p.nearest("deno.json"))
		d = p.declaredScript(file)
	case "Rust":
		file = p.nearest("Cargo.toml")
		if sources, preferred := p.cargoPrograms(file); preferred != "" && sources[preferred] != "" {
			d.files = []string{sources[preferred]}
		}
	case "Java":
		file = p.javaBuildFile()
		class := submatch(`(?i)main-?class(?:Name|\.set)?[\s"'=:(>\]]+([\w.]+)`, p.Read(file))
		d.files = p.endingIn(file, strings.ReplaceAll(class, ".", "/")+".java")
	case "C#": // The dotnet command obeys its project whichever file is chosen.
		file = p.nearest("*.csproj")
		d.files, d.weak = p.endingIn(file, submatch(`<StartupObject>(?:\w+\.)*(\w+)`, p.Read(file))+".cs"), true
	}
	return file, d
}

// governs reports whether a file lies in a build file's folder, or below it.
func governs(buildFile, name string) bool {
	dir, _ := path.Split(buildFile)
	return strings.HasPrefix(name, dir)
}

// submatch returns what a pattern's first group matches, or "".
func submatch(pattern string, text []byte) string {
	if match := regexp.MustCompile(pattern).FindSubmatch(text); match != nil {
		return string(match[1])
	}
	return ""
}

// endingIn returns the file of a build file's project whose path ends so, if there is just one.
func (p *Project) endingIn(buildFile, end string) []string {
	found := slices.DeleteFunc(slices.Clone(p.Files()), func(name string) bool {
		return !governs(buildFile, name) || !strings.HasSuffix("/"+name, "/"+end) || inFolder(name, neverFolders)
	})
	if len(found) != 1 {
		return nil
	}
	return found
}

// declaredScript reads a start script, or failing that "main", which may name a library.
func (p *Project) declaredScript(manifest string) (d declaration) {
	var says struct {
		Main           string
		Scripts, Tasks struct{ Start string }
	}
	_ = json.Unmarshal(p.Read(manifest), &says) // What cannot be read says nothing.
	start := regexp.MustCompile(`(?:^|&& *)(?:npx )?(?:node|tsx|ts-node|bun|deno) (?:[^&|;]* )??([\w./-]+\.[cm]?[jt]s)( [\w ./=-]*)?$`).
		FindStringSubmatch(says.Scripts.Start + says.Tasks.Start)
	if start != nil {
		says.Main = start[1]
	}
	script := path.Join(path.Dir(manifest), says.Main)
	// JavaScript in an outDir stands for its source, under whatever rootDir.
	for rest := path.Clean(says.Main); strings.HasSuffix(rest, "js") && d.files == nil; _, rest, _ = strings.Cut(rest, "/") {
		d.files = p.endingIn(manifest, strings.TrimSuffix(rest, "js")+"ts")
	}
	if HasRecipe(script) && slices.Contains(p.Files(), script) {
		d.files = append(d.files, script)
	}
	if len(d.files) == 0 {
		return d
	}
	if start != nil && strings.TrimSpace(start[2]) != "" {
		d.err = fmt.Errorf(`%s starts the bot with arguments: add a %s with the line: run = "%s%s"`, manifest, SettingsFile, d.files[0], start[2])
	}
	d.weak = start == nil && !matches(`\.stdin`, p.Read(d.files[0]))
	return d
}

// cargoPrograms returns the sources of a package's programs by their names, and the
// name of its default one, if any.
func (p *Project) cargoPrograms(manifest string) (sources map[string]string, preferred string) {
	var says struct {
		Package struct {
			Name       string
			DefaultRun string `toml:"default-run"`
			Autobins   *bool
		}
		Bin []struct {
			Name, Path string
			Features   []string `toml:"required-features"`
		}
	}
	_ = toml.Unmarshal(p.Read(manifest), &says) // Cargo explains a mistake
	dir, _ := path.Split(manifest)
	usual := map[string]string{}
	layout := regexp.MustCompile(`^` + regexp.QuoteMeta(dir) + `src/(?:main|bin/([^/]+)(?:/main)?)\.rs$`)
	for _, name := range p.Files() {
		if match := layout.FindStringSubmatch(name); match != nil {
			usual[cmp.Or(match[1], says.Package.Name)] = name
		}
	}
	sources = map[string]string{}
	if auto := says.Package.Autobins; auto == nil || *auto {
		sources = usual
	}
	for _, bin := range says.Bin {
		source := usual[bin.Name]
		if bin.Path != "" {
			source = path.Join(dir, bin.Path)
		}
		maps.DeleteFunc(sources, func(_, other string) bool { return other == source })
		if len(bin.Features) == 0 {
			sources[bin.Name] = source
		}
	}
	return sources, says.Package.DefaultRun
}
