package language

import (
	"context"
	"path"
	"regexp"
	"slices"
	"strings"
)

// cppStandards are newest first, under the names that the most compilers know.
var cppStandards = []string{"-std=gnu++26", "-std=gnu++2b", "-std=gnu++2a", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++98"}

func planC(ctx context.Context, p *Project) (Plan, error) {
	compiler, err := p.Tools.Find(ctx, "gcc", "clang", "cc")
	return p.planCFamily(compiler, nil), err
}

func planCPlusPlus(ctx context.Context, p *Project) (Plan, error) {
	compiler, err := p.Tools.Find(ctx, "g++", "clang++", "c++")
	return p.planCFamily(compiler, cppStandards), err
}

// planCFamily builds a folder from all its sources. The neighbours of a single
// file may belong to other bots, so it first tries those whose headers it includes.
func (p *Project) planCFamily(compiler string, standards []string) (plan Plan) {
	var sourceSets [][]string
	if p.Folder {
		sourceSets = [][]string{p.sources(anywhere)}
	} else {
		included := p.includedStems()
		sourceSets = slices.CompactFunc([][]string{
			p.sources(func(name string) bool { return included[withoutExtension(name)] }),
			p.sources(func(name string) bool { return included[withoutExtension(name)] || included[path.Dir(name)+"/"] }),
			p.sources(func(name string) bool { return p.besideMain(name) || included[path.Dir(name)+"/"] }),
		}, slices.Equal)
	}
	for i, sources := range sourceSets {
		build := Build{
			Command:  slices.Concat([]string{compiler, "-O2", "-I.", "-o", executable()}, sources, []string{"-w", "-lm", "-pthread"}),
			Dialects: standards,
			Run:      []string{executable()},
		}
		if i > 0 {
			build.After = lacksDefinitions
		}
		plan.Builds = append(plan.Builds, build)
	}
	return plan
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// includedStems returns the headers that the main file includes, directly or
// through their sources, without extensions; and their subfolders, with a slash.
func (p *Project) includedStems() map[string]bool {
	include := regexp.MustCompile(`(?m)^\s*#\s*include\s*["<]([^">]+)[">]`)
	stems, read := map[string]bool{}, map[string]bool{p.Main: true}
	for queue := []string{p.Main}; len(queue) > 0; queue = queue[1:] {
		for _, match := range include.FindAllSubmatch(p.Read(queue[0]), -1) {
			for _, header := range []string{path.Join(path.Dir(queue[0]), string(match[1])), path.Clean(string(match[1]))} {
				if read[header] || !slices.Contains(p.Files(), header) {
					continue
				}
				read[header] = true
				queue = append(queue, header)
				if r, _ := recipeFor(header); r.compiled {
					continue // A source that is included must not be compiled as well.
				}
				stem := withoutExtension(header)
				stems[stem] = true
				stems[path.Dir(header)+"/"] = path.Dir(header) != "."
				queue = append(queue, stem+".c", stem+".cc", stem+".cpp", stem+".cxx")
			}
		}
	}
	return stems
}

func lacksDefinitions(message string) bool {
	return strings.Contains(message, "undefined reference") || strings.Contains(strings.ToLower(message), "undefined symbol")
}

// OtherDialectMayHelp is false for a failure to link or to find a file.
func OtherDialectMayHelp(message string) bool {
	return !regexp.MustCompile(`ld returned|linker command failed|No such file|file not found`).MatchString(message)
}

// UnknownDialect reports whether a compiler refused a standard or edition that
// is newer than itself, which says nothing about the source.
func UnknownDialect(message string) bool {
	return regexp.MustCompile("(unrecognized command.line option|invalid value).*-std=|argument for `--edition`").MatchString(message)
}

var makefiles = []string{"GNUmakefile", "makefile", "Makefile"}

// usesMakefile is false for languages in which a Makefile is seldom the build.
func (p *Project) usesMakefile() bool {
	r, _ := recipeFor(p.Main)
	return p.Folder && slices.Contains([]string{"C", "C++", "OCaml", "shell", ""}, r.name) && p.makefile() != ""
}

// makefile returns the name of the root's Makefile, or "".
func (p *Project) makefile() string {
	for _, name := range makefiles {
		if slices.Contains(p.Files(), name) {
			return name
		}
	}
	return ""
}

// makeBuild remakes everything, as the folder's object files may be stale. A
// script that is the main file still starts the bot.
func (p *Project) makeBuild(ctx context.Context, run []string) (Build, error) {
	program, err := p.Tools.Find(ctx, "make", "gmake")
	if extension(p.Main) == ".ml" {
		run = nil
	}
	return Build{Command: []string{program, "--always-make"}, Tools: p.Tools.Common(ctx), InTree: true, OpenEnded: true, Run: run}, err
}
