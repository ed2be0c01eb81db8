package snapshot

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A Copy is a snapshot laid out for a program to run in. Every path has its counterpart
// there, so relative paths mean what they did.
type Copy struct {
	Mirror
	entries map[string]*entry // They are keyed by original path.
	order   []*entry          // Each folder comes before what it holds.
	tops    []*entry          // There is one for each volume.
}

// An entry is a file or a folder of a copy.
type entry struct {
	File
	isFolder bool
	children []*entry
	at       string
	mark     mark // It is as it was laid out, and zero until then.
}

// A mark changes whenever a file or folder does. It is zero for one that is missing.
type mark struct {
	Stamp
	mode    uint32
	changed int64
}

// longAgo is the time of a copy's folders, so that a change shows however soon it comes.
var longAgo = time.Unix(1<<30, 0)

// Copy lays the snapshot out in the empty folder top, with any further folders.
func (s *Snapshot) Copy(top string, folders ...string) (*Copy, error) {
	c := &Copy{Mirror: Mirror(top), entries: map[string]*entry{}}
	for _, f := range s.Files {
		c.add(&entry{File: f})
	}
	for _, path := range s.Environments {
		c.add(&entry{File: File{Path: path, Link: path}})
	}
	for _, path := range slices.Concat(s.Folders(), folders) {
		c.add(&entry{File: File{Path: path}, isFolder: true})
	}
	for _, path := range slices.Sorted(maps.Keys(c.entries)) {
		e, parent := c.entries[path], c.entries[filepath.Dir(path)]
		if c.order = append(c.order, e); parent == e {
			c.tops = append(c.tops, e)
		} else {
			parent.children = append(parent.children, e)
		}
	}
	return c, c.fill()
}

// add also adds the folders above an entry.
func (c *Copy) add(e *entry) {
	for c.entries[e.Path] == nil {
		e.at = c.Path(e.Path)
		c.entries[e.Path] = e
		e = &entry{File: File{Path: filepath.Dir(e.Path)}, isFolder: true}
	}
}

// fill makes the entries that have no mark.
func (c *Copy) fill() error {
	for _, e := range c.order {
		if e.mark != (mark{}) {
			continue
		}
		var err error
		if e.isFolder {
			err = os.MkdirAll(e.at, 0o700)
		} else {
			err = e.CopyTo(e.at)
		}
		if isEnvironment := e.Link == e.Path; err != nil && !isEnvironment { // Windows may make no links.
			return fmt.Errorf("copying the bot: %w", err)
		}
		e.mark = markAt(e.at)
	}
	for _, e := range c.order {
		if e.isFolder && markAt(e.at).Modified != longAgo.UnixNano() {
			if err := os.Chtimes(e.at, time.Time{}, longAgo); err != nil {
				return err
			}
			e.mark = markAt(e.at)
		}
	}
	return nil
}

// Changed returns the original paths of what has been written, added or removed. It passes
// over the bytecode that Python keeps, which only saves time.
func (c *Copy) Changed() (changed []string) {
	var visit func(e *entry, now mark)
	visit = func(e *entry, now mark) {
		if now != e.mark && (!e.isFolder || now.mode != e.mark.mode) { // A folder may now lead anywhere.
			changed = append(changed, e.Path)
			return
		}
		if now != e.mark {
			for _, name := range namesIn(e.at) {
				if path := filepath.Join(e.Path, name); c.entries[path] == nil && name != "__pycache__" {
					changed = append(changed, path)
				}
			}
		}
		for i, now := range marksIn(e.at, e.children) {
			visit(e.children[i], now)
		}
	}
	for _, e := range c.tops {
		visit(e, markAt(e.at))
	}
	return changed
}

// Reset undoes every change, and copies again only the files that have one.
func (c *Copy) Reset() error {
	changed := c.Changed()
	if changed == nil {
		return nil
	}
	var errs []error
	for _, path := range changed {
		errs = append(errs, cache.RemoveAll(c.Path(path)))
		c.entries[path].forget()
	}
	return errors.Join(append(errs, c.fill())...)
}

// forget marks an entry, which may be nil, and all that it holds as missing.
func (e *entry) forget() {
	if e != nil {
		e.mark = mark{}
		for _, child := range e.children {
			child.forget()
		}
	}
}

// Neighbours returns the originals below top that lie beside the copy's entries, and are not
// among them. The deepest come first.
func (c *Copy) Neighbours(top string) (neighbours []string) {
	for _, e := range slices.Backward(c.order) {
		if !e.isFolder || !paths.Within(e.Path, top) {
			continue
		}
		for _, name := range namesIn(e.Path) {
			if path := filepath.Join(e.Path, name); c.entries[path] == nil && !IsLitter(name) {
				neighbours = append(neighbours, path)
			}
		}
	}
	return neighbours
}

// Link puts links to neighbours in the copy, until it is reset.
func (c *Copy) Link(neighbours []string) error {
	for _, path := range neighbours {
		if err := os.Symlink(path, c.Path(path)); err != nil && !errors.Is(err, os.ErrExist) {
			return err
		}
	}
	return nil
}

func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // A program cannot list it either.
	for _, e := range entries {
		names = append(names, e.Name())
	}
	return names
}
