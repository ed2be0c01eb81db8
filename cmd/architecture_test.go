package cmd

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheArchitectureNamesEveryPackage(t *testing.T) {
	root := os.DirFS("..")
	page, err := fs.ReadFile(root, "docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	var missing []string
	named := foldersInTree(fencedBlock.FindStringSubmatch(string(page))[2])
	err = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !named[path.Dir(name)]:
			missing = append(missing, path.Dir(name))
		}
		return nil
	})
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(named)), func(folder string) bool {
		_, err := fs.Stat(root, folder)
		return err == nil
	})
	if err != nil || len(gone)+len(missing) > 0 {
		t.Errorf("it names %q, which are gone, and lacks %q (%v)", gone, slices.Compact(missing), err)
	}
}

// foldersInTree reads lines that start with folders, indented by two spaces for each level.
func foldersInTree(tree string) map[string]bool {
	folders, parents := map[string]bool{}, []string{}
	for _, line := range regexp.MustCompile(`(?m)^( *)((?:\S+/(?: |$))+)`).FindAllStringSubmatch(tree, -1) {
		parents = parents[:len(line[1])/2]
		names := strings.Fields(line[2])
		for _, name := range names {
			folders[path.Join(path.Join(parents...), name)] = true
		}
		parents = append(parents, names[0])
	}
	return folders
}
