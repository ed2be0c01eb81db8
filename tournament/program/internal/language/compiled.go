package language

import (
	"bytes"
	"context"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

// planJava lets javac find the classes that the main one uses.
func planJava(ctx context.Context, p *Project) (Plan, error) {
	java, err := p.Tools.Find(ctx, "java")
	if err != nil {
		return Plan{}, err
	}
	compiler, err := p.Tools.Find(ctx, "javac")
	class, depth := Stem(p.Main), 0
	source := bytes.TrimPrefix(p.Read(p.Main), byteOrderMark)
	if match := regexp.MustCompile(`(?m)^\s*package\s+([\w.]+)\s*;`).FindSubmatch(source); match != nil {
		class = string(match[1]) + "." + class
		depth = strings.Count(class, ".")
	}
	sourcePath := path.Join(path.Dir(p.Main), strings.Repeat("../", depth))

	libraries := []string{Out}
	for _, name := range p.Files() {
		if extension(name) == ".jar" && (p.Folder || p.besideMain(name)) {
			libraries = append(libraries, inRoot(name))
		}
	}
	classPath := strings.Join(libraries, string(os.PathListSeparator))
	return Plan{Depth: depth, Builds: []Build{{
		Command: []string{
			compiler, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-Xprefer:source",
			"-cp", classPath, "-sourcepath", local(sourcePath), "-d", Out, local(p.Main),
		},
		Files: p.javaInPlainUTF8(),
		Run:   []string{java, "-cp", classPath, class},
	}}}, err
}

// javaInPlainUTF8 returns the sources that javac would refuse, mended. Latin-1 can
// read any bytes, so a comment in a legacy encoding does not fail the build.
func (p *Project) javaInPlainUTF8() map[string]string {
	mended := map[string]string{}
	for _, name := range p.Files() {
		if extension(name) != ".java" {
			continue
		}
		source := p.Read(name)
		if rest, marked := bytes.CutPrefix(source, byteOrderMark); marked {
			mended[name] = string(rest)
		} else if !utf8.Valid(source) {
			var text strings.Builder
			for _, b := range source {
				text.WriteRune(rune(b))
			}
			mended[name] = text.String()
		}
	}
	return mended
}

func planJar(ctx context.Context, p *Project) (Plan, error) {
	java, err := p.Tools.Find(ctx, "java")
	return Plan{Run: []string{java, "-jar", inRoot(p.Main)}}, err
}

// goInputs lists the packages that no go.sum pins.
const goInputs = `{{if not (or .Standard (and .Module .Module.Sum))}}{{$dir := .Dir}}{{$dir}}` +
	`{{range .EmbedFiles}}{{"\n"}}{{$dir}}/{{.}}{{end}}{{end}}`

// usualGoPackages are compiled once for all sandboxed builds. An older Go lacks some.
var usualGoPackages = []string{
	"bufio", "cmp", "container/heap", "container/list", "context", "encoding/json", "flag", "fmt", "log", "maps",
	"math/rand", "math/rand/v2", "slices", "sort",
}

// planGo names the main package by its folder in a module, else by its files.
func planGo(ctx context.Context, p *Project) (Plan, error) {
	compiler, err := p.Tools.Find(ctx, "go")
	target := []string{local(path.Dir(p.Main))}
	if !p.Folder || !slices.Contains(p.Files(), "go.mod") {
		target = p.sources(func(name string) bool { return p.besideMain(name) && !strings.HasSuffix(name, "_test.go") })
	}
	return Plan{Builds: []Build{{
		Command: append([]string{compiler, "build", "-buildvcs=false", "-o", executable()}, target...),
		Primer:  append([]string{compiler, "list", "-e", "-export"}, usualGoPackages...),
		Lister:  append([]string{compiler, "list", "-buildvcs=false", "-deps", "-f", goInputs}, target...),
		Run:     []string{executable()},
	}}}, err
}

func planRust(ctx context.Context, p *Project) (Plan, error) {
	compiler, err := p.Tools.Find(ctx, "rustc")
	if manifest := p.nearest("Cargo.toml"); manifest != "" {
		cargo, err := p.Tools.Find(ctx, "cargo")
		command := []string{cargo, "install", "--quiet", "--no-track", "--path", local(path.Dir(manifest)), "--root", Out, "--target-dir", Scratch}
		if p.nearest("Cargo.lock") != "" {
			command = append(command, "--locked")
		}
		return Plan{Builds: []Build{{Command: command, Tools: []string{compiler}, OpenEnded: true}}}, err
	}
	emit := "--emit=link=" + executable() + ",dep-info=" + Scratch + "/bot.d"
	return Plan{Builds: []Build{{
		Command:  []string{compiler, "-O", "--cap-lints=allow", "--crate-name=bot", emit, local(p.Main)},
		Dialects: []string{"--edition=2021", "--edition=2024", "--edition=2015"},
		Run:      []string{executable()},
	}}}, err
}

// planCSharp uses .NET for a project file or where there is no Mono.
func planCSharp(ctx context.Context, p *Project) (plan Plan, err error) {
	keep := p.besideMain
	if p.Folder {
		keep = func(name string) bool { return !inFolder(name, []string{"obj", "bin"}) }
	}
	sources := p.sources(keep)
	if compiler, err := p.Tools.Find(ctx, "mcs"); err == nil {
		if mono, err := p.Tools.Find(ctx, "mono"); err == nil {
			plan.Builds = []Build{{
				Command: append([]string{compiler, "-optimize+", "-warn:0", "-out:" + Out + "/bot.exe"}, sources...),
				Tools:   []string{mono},
				Run:     []string{mono, Out + "/bot.exe"},
			}}
		}
	}
	if dotnet, err := p.Tools.Find(ctx, "dotnet"); err == nil {
		if project := p.nearest("*.csproj"); project != "" && p.Folder {
			plan.Builds = slices.Insert(plan.Builds, 0, dotnetBuild(dotnet, project))
		}
		build := dotnetBuild(dotnet, ".planetwars/bot.csproj")
		build.Files = map[string]string{".planetwars/bot.csproj": dotnetProject(sources)}
		plan.Builds = append(plan.Builds, build)
	}
	if len(plan.Builds) == 0 {
		return plan, &tool.MissingError{Name: "dotnet, or Mono's mcs"}
	}
	return plan, nil
}

func dotnetBuild(dotnet, project string) Build {
	return Build{
		Command: []string{
			dotnet, "build", local(project), "--nologo", "--verbosity", "quiet", "--configuration", "Release", "--output", Out,
			"--disable-build-servers", "-p:UseAppHost=false", "-p:RollForward=Major",
		},
		Env: []string{"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1"},
		Run: []string{dotnet, Out + "/" + withoutExtension(path.Base(project)) + ".dll"},
	}
}

func dotnetProject(sources []string) string {
	escaper := strings.NewReplacer("&", "&amp;", `"`, "&quot;", "<", "&lt;", ";", "%3B")
	var items strings.Builder
	for _, name := range sources {
		items.WriteString(`<Compile Include="../` + escaper.Replace(name) + `"/>`)
	}
	return `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><OutputType>Exe</OutputType>` +
		`<TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>` +
		`<ImplicitUsings>enable</ImplicitUsings><InvariantGlobalization>true</InvariantGlobalization>` +
		`</PropertyGroup><ItemGroup>` + items.String() + `</ItemGroup></Project>`
}
