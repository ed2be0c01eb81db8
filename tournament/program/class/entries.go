package class

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class/internal/platform"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// An intake is a class that is being opened.
type intake struct {
	Class
	top     string                   // It is the absolute path of the entries' folder, which may lead into an archive.
	entries []platform.Entry         // They are in order of name.
	parts   map[string]*archive.Part // They are the entries as unpacked, and nil unless the class is an archive.

	assignment *program.Assignment
}

// locate returns where an entry can be read.
func (in *intake) locate(entry string) (string, error) {
	if part := in.parts[entry]; part != nil {
		return part.Path, archive.Reword(part.Err, filepath.Dir(part.Path), in.top)
	}
	return filepath.Join(in.top, entry), nil
}

func (in *intake) entryPaths() (all []string) {
	for _, e := range in.entries {
		all = append(all, filepath.Join(in.top, e.Name))
	}
	return all
}

func (in *intake) readEntries(ctx context.Context) error {
	in.top = paths.Absolute(in.Dir, "")
	if !paths.IsFile(in.Dir) {
		return in.readFolder()
	}
	if err := in.readArchive(ctx); err != nil {
		return fmt.Errorf("%s: %w", in.Dir, err)
	}
	return nil
}

func (in *intake) readFolder() error {
	if _, err := os.ReadDir(in.Dir); err != nil {
		return err
	}
	var excluded []string
	for _, path := range slices.Concat(in.With, in.Exclude) {
		excluded = append(excluded, paths.Real(path))
	}
	list := func(folder []string) []platform.Entry {
		return listFolder(filepath.Join(in.top, filepath.Join(folder...)), excluded)
	}
	folder, _ := findPlatform(archive.Stem(in.top), list)
	in.entries = list(folder)
	in.top = filepath.Join(in.top, filepath.Join(folder...))
	return nil
}

func listFolder(dir string, excluded []string) (entries []platform.Entry) {
	found, _ := os.ReadDir(dir) // The walk reports a bot's folder that cannot be read.
	for _, e := range found {
		if path := filepath.Join(dir, e.Name()); isEntry(e.Name()) && !slices.Contains(excluded, paths.Real(path)) {
			entries = append(entries, platform.Entry{Name: e.Name(), IsDir: paths.IsDir(path), IsClone: paths.Exists(filepath.Join(path, ".git"))})
		}
	}
	return entries
}

func (in *intake) readArchive(ctx context.Context) error {
	members, err := archive.List(ctx, in.Dir)
	if err != nil {
		return err
	}
	list := func(folder []string) []platform.Entry { return listMembers(members, folder) }
	folder, found := findPlatform(archive.Stem(in.top), list)
	if top := list(nil); !found && isLoneFolder(top) {
		folder = []string{top[0].Name}
	}
	in.entries = list(folder)
	in.top = filepath.Join(in.top, filepath.Join(folder...))

	var names []string
	for _, e := range in.entries {
		names = append(names, e.Name)
	}
	dir, err := in.assignment.Scratch()
	if err != nil {
		return err
	}
	in.parts, err = archive.UnpackParts(ctx, in.Dir, folder, names, dir)
	return err
}

func listMembers(members []archive.Member, folder []string) (entries []platform.Entry) {
	byName := map[string]platform.Entry{}
	for _, m := range members {
		m, inside := m.Below(folder)
		if !inside || !isEntry(m.Path[0]) {
			continue
		}
		e := byName[m.Path[0]]
		e.Name = m.Path[0]
		e.IsDir = e.IsDir || m.IsDir || len(m.Path) > 1
		e.IsClone = e.IsClone || len(m.Path) > 1 && m.Path[1] == ".git"
		if !m.IsDir && m.Modified.After(e.Modified) {
			e.Modified = m.Modified
		}
		byName[e.Name] = e
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		entries = append(entries, byName[name])
	}
	return entries
}

// isEntry is false for what is hidden. A path that leads out of an archive is not, nor
// is the name of a student who has a dot for a first name.
func isEntry(name string) bool {
	return !snapshot.IsHidden(name) || !filepath.IsLocal(name) || platform.IsMoodle(name) && !snapshot.IsLitter(name)
}

// findPlatform looks for a platform's layout at the top of a class, and then in each
// folder that is all that its parent holds. list returns the entries of a folder.
func findPlatform(name string, list func(folder []string) []platform.Entry) (folder []string, found bool) {
	const deepest = 8 // A link may lead to its own folder.
	for range deepest {
		entries := list(folder)
		if handIns, _ := platform.Recognise(name, entries, nil); len(handIns) > 0 {
			return folder, true
		}
		if !isLoneFolder(entries) {
			break
		}
		name = entries[0].Name
		folder = append(folder, name)
	}
	return nil, false
}

// holdsClass reports whether a folder or a zip has nothing but the hand-ins of several
// students from Canvas or Moodle. Neither gives out a tar, which is slow to list.
func holdsClass(ctx context.Context, path string) bool {
	var entries []platform.Entry
	if paths.IsDir(path) {
		entries = listFolder(path, nil)
	} else if paths.IsFile(path) && strings.EqualFold(filepath.Ext(path), ".zip") {
		members, _ := archive.List(ctx, path) // Unpacking it reports a failure.
		entries = listMembers(members, nil)
	}
	handIns, plain := platform.Recognise("", entries, nil)
	isAnother := func(h *platform.HandIn) bool { return h.Platform != platform.GitHub && h.Student != handIns[0].Student }
	return len(plain) == 0 && slices.ContainsFunc(handIns, isAnother)
}

func isLoneFolder(entries []platform.Entry) bool {
	return len(entries) == 1 && entries[0].IsDir && !entries[0].IsClone && filepath.IsLocal(entries[0].Name)
}

// entry returns the one of a name, which must be there.
func (in *intake) entry(name string) platform.Entry {
	i, _ := slices.BinarySearchFunc(in.entries, name, func(e platform.Entry, name string) int { return strings.Compare(e.Name, name) })
	return in.entries[i]
}
