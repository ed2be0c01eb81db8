package snapshot

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A Stage is a copy of a snapshot in which a program can run. Every path has its
// counterpart there, so relative paths mean what they did.
//
// What surrounds the copy can be filled in with links to the originals. The file
// system notes when a link is followed, which shows what else the program uses.
type Stage struct {
	top   string
	files map[string]File // as last seen in the copy, by original path
	links map[string]bool // by original path: whether following it means anything

	watched map[string][]string // the names of the links that meant something at first, by folder
}

// A Layout says what a stage holds besides the snapshot.
type Layout struct {
	Folders  []string // to create, even if empty
	Surround []string // folders whose other entries get links
	Linked   bool     // the entries that the snapshot skipped get links
	NoCaches bool     // but not caches, which a build would write to
}

// longAgo is the time of access that marks a file or link as unused.
var longAgo = time.Unix(1<<20, 0)

// CanObserve reports whether the file system at dir notes reads and followed
// links. Linux does, unless it is mounted with noatime.
func CanObserve(dir string) bool {
	file, toFile := filepath.Join(dir, "probe"), filepath.Join(dir, "probe-link")
	defer os.Remove(file)
	defer os.Remove(toFile)
	if errors.Join(os.WriteFile(file, []byte("x"), 0o666), os.Chtimes(file, longAgo, time.Now()), link(file, toFile)) != nil {
		return false
	}
	if wasUsed(file) || wasUsed(toFile) {
		return false
	}
	return len(Head(toFile, 1)) == 1 && wasUsed(file) && wasUsed(toFile)
}

// Stage copies the snapshot into the folder top.
func (s *Snapshot) Stage(top string, layout Layout) (*Stage, error) {
	st := &Stage{top: top, files: map[string]File{}, links: map[string]bool{}, watched: map[string][]string{}}
	opened := slices.Collect(maps.Keys(s.opened))
	for _, folder := range slices.Concat(s.Folders(), opened, layout.Folders, layout.Surround) {
		if err := os.MkdirAll(st.Path(folder), 0o777); err != nil {
			return nil, err
		}
	}
	for _, f := range s.Files {
		if err := st.Put(f); err != nil {
			return nil, err
		}
	}
	if !layout.Linked {
		return st, nil
	}

	others := slices.Collect(maps.Keys(s.skipped))
	incomplete := slices.Concat(layout.Surround, opened, s.partialFolders(layout.Surround))
	slices.Sort(incomplete)
	for _, folder := range slices.Compact(incomplete) {
		if s.folders[folder] {
			continue // what is new there is no part of the snapshot
		}
		entries, _ := os.ReadDir(folder) // what cannot be listed is left out
		for _, entry := range entries {
			others = append(others, filepath.Join(folder, entry.Name()))
		}
	}
	for _, path := range others {
		st.addLink(path, layout, s.rules.Omit)
	}
	return st, nil
}

// partialFolders returns the folders that the snapshot has only some files of,
// and that would otherwise have been links: those inside a skipped or surrounding one.
func (s *Snapshot) partialFolders(surround []string) []string {
	linked := slices.AppendSeq(slices.Clone(surround), maps.Keys(s.skipped))
	seen := map[string]bool{}
	for _, path := range slices.AppendSeq(s.Folders(), maps.Keys(s.Files)) {
		for dir := filepath.Dir(path); !seen[dir]; dir = filepath.Dir(dir) {
			seen[dir] = true
		}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(seen)), func(dir string) bool { return !paths.WithinAny(dir, linked) })
}

func (st *Stage) addLink(path string, layout Layout, omitted []string) {
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	kind := KindOf(path, info.Mode())
	if kind == Litter || kind == Cache && layout.NoCaches {
		return
	}
	if link(path, st.Path(path)) != nil {
		return // the copy has that name, or the system makes no links
	}
	// Tools look for their settings in hidden folders all the way up.
	settings := info.IsDir() && strings.HasPrefix(info.Name(), ".") && kind != Cache
	st.links[path] = kind != Foreign && !settings && !slices.Contains(omitted, path) && !paths.IsSystem(path)
	if st.links[path] {
		st.watched[filepath.Dir(path)] = append(st.watched[filepath.Dir(path)], filepath.Base(path))
	}
}

// Put copies a file into the stage, in place of any link or file that is in its way.
func (st *Stage) Put(f File) error {
	for _, path := range append(paths.Ancestors(f.Path), f.Path) {
		_, isLink := st.links[path]
		_, isFile := st.files[path]
		if !isLink && !isFile {
			continue
		}
		delete(st.links, path)
		delete(st.files, path)
		if err := os.Remove(st.Path(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	copied := st.Path(f.Path)
	if err := f.CopyTo(copied); err != nil {
		return err
	}
	if f.Link == "" {
		f.Stamp = StampAt(copied) // a file system may round the time
	}
	st.files[f.Path] = f
	return nil
}

// Share puts a link to the original in place of a file that a program writes. No
// program may be running in the stage.
func (st *Stage) Share(original string) error {
	copied := st.Path(original)
	if st.behindLink(original) {
		return nil
	}
	if target, _ := os.Readlink(copied); target == original {
		st.links[original] = false
		return nil
	}
	if !paths.IsDir(filepath.Dir(original)) || !paths.IsDir(filepath.Dir(copied)) {
		return nil // the program will make the folder
	}
	draft := copied + ".#link"
	if link(original, draft) != nil {
		return nil // the system makes no links, so the copy stays
	}
	delete(st.files, original)
	st.links[original] = false
	return os.Rename(draft, copied)
}

func (st *Stage) behindLink(original string) bool {
	return slices.ContainsFunc(paths.Ancestors(original), func(folder string) bool {
		_, isLink := st.links[folder]
		return isLink
	})
}

// Path returns the counterpart of an absolute path.
func (st *Stage) Path(original string) string { return Mirror(st.top).Path(original) }

// Top returns the folder that holds the stage.
func (st *Stage) Top() string { return st.top }

// Followed returns the originals, in order, of the links that have been followed
// since the last call.
func (st *Stage) Followed() (originals []string) {
	for folder, names := range st.watched {
		for _, name := range usedIn(st.Path(folder), names) {
			path := filepath.Join(folder, name)
			if !st.links[path] {
				continue
			}
			st.links[path] = false
			// A program may have put a file of its own there.
			if info, err := os.Lstat(st.Path(path)); err == nil && info.Mode()&fs.ModeSymlink != 0 {
				originals = append(originals, path)
			}
		}
	}
	slices.Sort(originals)
	return originals
}

// WasRead reports whether the copy of a file has been read.
func (st *Stage) WasRead(original string) bool { return wasUsed(st.Path(original)) }

// Touched returns the regular files that are new or have a new stamp, each with
// its copy as its Content, and no hash.
func (st *Stage) Touched() (touched []File, err error) {
	err = filepath.WalkDir(st.top, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case outOfReach(err) && path != st.top:
			return nil
		case err != nil:
			return err
		case entry.IsDir() && entry.Name() == "__pycache__":
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		info, err := entry.Info()
		if err != nil {
			return nil // it has just vanished
		}
		f := File{Path: Mirror(st.top).Original(path), Executable: info.Mode()&0o111 != 0, Stamp: StampOf(info), Content: path}
		if seen, known := st.files[f.Path]; !known || seen.Stamp != f.Stamp {
			touched = append(touched, f)
		}
		return nil
	})
	return touched, err
}

// Written is like Touched, but adds hashes, and leaves out files whose content is
// what it was.
func (st *Stage) Written() (written []File, err error) {
	touched, err := st.Touched()
	for _, f := range touched {
		f.Hash = hashStart(f.Content, f.Size)
		if f.Hash != "" && f.Hash != st.files[f.Path].Hash {
			written = append(written, f)
		}
	}
	return written, err
}

// LinksTo returns the originals, in order, of the links through which the given
// paths would be reached.
func (st *Stage) LinksTo(originals []string) (linked []string) {
	for path := range st.links {
		if slices.ContainsFunc(originals, func(original string) bool { return paths.Within(original, path) }) {
			linked = append(linked, path)
		}
	}
	slices.Sort(linked)
	return linked
}
