package tool

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// Editables returns the folders from which a Python in a virtual environment imports
// what "pip install -e" has installed, if they lie in one of the projects.
// The folder that holds the environment is one.
func Editables(python string, projects ...string) []string {
	environment := filepath.Dir(filepath.Dir(python))
	if !paths.Exists(filepath.Join(environment, "pyvenv.cfg")) {
		return nil
	}
	if holder := paths.Real(filepath.Dir(environment)); snapshot.CheckRoot(holder) == nil {
		projects = append(projects, holder)
	}
	return editablesIn(siteFolders(environment), environment, projects)
}

// AllEditables is like [Editables] for just one project, but also takes a Python that is in
// no virtual environment. It runs that, if it is on PATH.
func (f Finder) AllEditables(ctx context.Context, python, project string) []string {
	const script = `import site; print("\n".join(site.getsitepackages() + [site.getusersitepackages()]))`
	python = f.Look(python)
	environment := filepath.Dir(filepath.Dir(python))
	sites := siteFolders(environment)
	if OnPath(python) && !paths.Exists(filepath.Join(environment, "pyvenv.cfg")) {
		sites = lines(f.ask(ctx, "", nil, python, "-c", script))
	}
	return editablesIn(sites, environment, []string{project})
}

func editablesIn(sites []string, environment string, projects []string) (folders []string) {
	mapping := regexp.MustCompile(`(?m)^MAPPING\b.*`)
	value := regexp.MustCompile(`': '([^']+)'`)
	for _, site := range sites {
		entries, _ := os.ReadDir(site) // Not every platform has each of them.
		for _, entry := range entries {
			name := entry.Name()
			isFinder := strings.HasPrefix(name, "__editable__") && strings.HasSuffix(name, ".py")
			if !entry.Type().IsRegular() || !isFinder && filepath.Ext(name) != ".pth" {
				continue
			}
			text := string(snapshot.Head(filepath.Join(site, name), 64<<10))
			for _, match := range value.FindAllStringSubmatch(mapping.FindString(text), -1) {
				folders = append(folders, filepath.Dir(match[1]))
			}
			if !isFinder {
				folders = append(folders, lines(text)...)
			}
		}
	}
	return slices.DeleteFunc(folders, func(folder string) bool {
		actual := paths.Real(folder)
		return !filepath.IsAbs(folder) || !paths.WithinAny(actual, projects) || paths.Within(actual, paths.Real(environment))
	})
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
}

func siteFolders(environment string) []string {
	folders := []string{filepath.Join(environment, "Lib", "site-packages")}
	versions, _ := os.ReadDir(filepath.Join(environment, "lib")) // Windows has the other layout.
	for _, version := range versions {
		folders = append(folders, filepath.Join(environment, "lib", version.Name(), "site-packages"))
	}
	return folders
}
