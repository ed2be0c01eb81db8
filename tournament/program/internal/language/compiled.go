package language

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/tool"
)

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
	target, flags := []string{local(path.Dir(p.Main))}, []string{"-buildvcs=false"}
	module := p.nearest("go.mod")
	if !p.Folder || module != "go.mod" {
		target = p.sources(func(name string) bool { return p.besideMain(name) && !strings.HasSuffix(name, "_test.go") })
	}
	if path.Dir(module) != "." { // Go looks for its module from where it runs
		flags = append([]string{"-C", local(path.Dir(p.Main))}, flags...)
		for i, name := range target {
			target[i] = local(path.Base(name))
		}
	}
	return Plan{Builds: []Build{{
		Command: slices.Concat([]string{compiler, "build"}, flags, []string{"-o", executable()}, target),
		Primer:  append([]string{compiler, "list", "-e", "-export"}, usualGoPackages...),
		Lister:  slices.Concat([]string{compiler, "list"}, flags, []string{"-deps", "-f", goInputs}, target),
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
		programs, _ := p.cargoPrograms(manifest)
		for _, name := range slices.Sorted(maps.Keys(programs)) {
			if programs[name] == p.Main {
				command = append(command, "--bin="+name)
			}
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
	sources, project := p.sources(keep), p.nearest("*.csproj")
	dotnet, noDotnet := p.Tools.Find(ctx, "dotnet")
	readsResources := func(name string) bool { return matches(`GetManifestResource`, p.Read(path.Clean(name))) }
	if p.Folder && matches(`<EmbeddedResource`, p.Read(project)) && slices.ContainsFunc(sources, readsResources) {
		return Plan{Builds: []Build{dotnetBuild(dotnet, project)}}, noDotnet // No other build would have them.
	}
	if compiler, err := p.Tools.Find(ctx, "mcs"); err == nil {
		if mono, err := p.Tools.Find(ctx, "mono"); err == nil {
			plan.Builds = []Build{{
				Command: append([]string{compiler, "-optimize+", "-warn:0", "-out:" + Out + "/bot.exe"}, sources...),
				Tools:   []string{mono},
				Run:     []string{mono, Out + "/bot.exe"},
			}}
		}
	}
	if noDotnet == nil {
		if project != "" && p.Folder {
			plan.Builds = slices.Insert(plan.Builds, 0, dotnetBuild(dotnet, project))
		}
		build := dotnetBuild(dotnet, ".planetwars/bot.csproj")
		build.Files[".planetwars/bot.csproj"], build.OpenEnded = dotnetProject(sources), false
		plan.Builds = append(plan.Builds, build)
	}
	if len(plan.Builds) == 0 {
		return plan, &tool.MissingError{Name: "dotnet, or Mono's mcs"}
	}
	return plan, nil
}

// dotnetTargets has MSBuild copy a program to a known name, whatever its project calls it.
const dotnetTargets = `<Project><Target Name="PlanetWars" AfterTargets="Build" Condition="Exists('$(ProjectRuntimeConfigFilePath)')">` +
	`<Copy SourceFiles="$(TargetPath);$(ProjectRuntimeConfigFilePath);$(ProjectDepsFilePath)" ` +
	`DestinationFiles="$(OutDir)_bot.dll;$(OutDir)_bot.runtimeconfig.json;$(OutDir)_bot.deps.json"/></Target></Project>`

func dotnetBuild(dotnet, project string) Build {
	return Build{
		Command: []string{
			dotnet, "build", local(project), "--nologo", "--verbosity", "quiet", "--configuration", "Release", "--output", Out,
			"--disable-build-servers", "-p:UseAppHost=false", "-p:RollForward=Major",
			"-p:CustomAfterMicrosoftCommonTargets=" + inRoot(".planetwars/bot.targets"),
		},
		Env:       []string{"DOTNET_CLI_TELEMETRY_OPTOUT=1", "DOTNET_NOLOGO=1", "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1"},
		Files:     map[string]string{".planetwars/bot.targets": dotnetTargets},
		OpenEnded: true,
		Run:       []string{dotnet, Out + "/_bot.dll"},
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
