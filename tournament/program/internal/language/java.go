package language

import (
	"cmp"
	"context"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/maps/textfile"
)

// planJava lets javac find the classes that the main one uses.
func planJava(ctx context.Context, p *Project) (Plan, error) {
	java, err := p.Tools.Find(ctx, "java")
	if err != nil {
		return Plan{}, err
	}
	compiler, err := p.Tools.Find(ctx, "javac")
	files := p.javaInPlainUTF8()
	source := []byte(cmp.Or(files[p.Main], string(p.Read(p.Main))))
	class := javaClass(Stem(p.Main), source)
	main := path.Join(path.Dir(p.Main), class+".java")
	if main != p.Main {
		files[main] = string(source)
	}
	if name := submatch(`(?m)^\s*package\s+([\w.]+)\s*;`, source); name != "" {
		class = name + "." + class
	}
	depth := strings.Count(class, ".")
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
			"-cp", classPath, "-sourcepath", local(sourcePath), "-d", Out, local(main),
		},
		Files: files,
		Run:   []string{java, "-cp", strings.Join(append(libraries, p.javaResources(sourcePath)...), string(os.PathListSeparator)), class},
	}}}, err
}

// javaClass returns the class of a file, which may have been renamed, as to "MyBot (1).java".
func javaClass(stem string, source []byte) string {
	const name, kind = `([\pL\pN_$]+)`, `(?:class|enum|record|interface)\s+`
	stem = submatch(name, []byte(stem))
	if matches(kind+regexp.QuoteMeta(stem)+`[^\pL\pN_$]`, source) {
		return stem
	}
	return cmp.Or(submatch(`(?m)^\s*public\s+(?:final\s+)?`+kind+name, source), stem)
}

func (p *Project) javaBuildFile() string {
	return cmp.Or(p.nearest("pom.xml"), p.nearest("build.gradle*"))
}

// javaResources returns the folders in which a bot finds resources as it runs: those
// of Maven and Gradle, and that of its sources.
func (p *Project) javaResources(sourcePath string) (folders []string) {
	dirs := []string{path.Join(sourcePath, "../resources"), sourcePath}
	setting := regexp.MustCompile(`(?:<directory>(?:\$\{[\w.]+\}/)?|resources[\s.{]*srcDir[^'"\n]*['"])([\w./-]+)`)
	file := p.javaBuildFile()
	for _, match := range setting.FindAllSubmatch(p.Read(file), -1) {
		dirs = append(dirs, path.Join(path.Dir(file), string(match[1])))
	}
	for _, dir := range dirs {
		if dir == "." || slices.ContainsFunc(p.Files(), func(name string) bool { return strings.HasPrefix(name, dir+"/") }) {
			folders = append(folders, inRoot(dir))
		}
	}
	return folders
}

// javaInPlainUTF8 returns the sources whose encoding javac would refuse, decoded.
func (p *Project) javaInPlainUTF8() map[string]string {
	decoded := map[string]string{}
	for _, name := range p.Files() {
		if extension(name) != ".java" {
			continue
		}
		source := p.Read(name)
		if text := textfile.Decode(source); text != string(source) {
			decoded[name] = text
		}
	}
	return decoded
}

func planJar(ctx context.Context, p *Project) (Plan, error) {
	java, err := p.Tools.Find(ctx, "java")
	return Plan{Run: []string{java, "-jar", inRoot(p.Main)}}, err
}
