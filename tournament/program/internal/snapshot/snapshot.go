// Package snapshot fixes a bot's files as they are at one moment, and keeps copies of
// them that way.
package snapshot

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A File is a regular file, or a link to another of the bot's files.
type File struct {
	Path string      // It is absolute, and where the bot expects it.
	Hash string      // It is of the content, and empty in a snapshot that has no store.
	Link string      // It is relative, with slashes. If it is not empty, there is no content.
	Mode fs.FileMode // It has only the permissions.
	Stamp

	Content string // This file holds the content, and must not be changed.
}

// Target returns the path to which a link leads.
func (f File) Target() string { return filepath.Join(filepath.Dir(f.Path), f.Link) }

// Executable reports whether anyone may run the file.
func (f File) Executable() bool { return f.Mode&0o111 != 0 }

// Identity is the same for two files exactly if their contents are.
func (f File) Identity() string {
	switch {
	case f.Link != "":
		return "link:" + f.Link
	case f.Hash == "":
		return HashFile(f.Content)
	}
	return f.Hash
}

// A Stamp changes whenever a file is written.
type Stamp struct {
	Size     int64
	Modified int64 // It is in Unix nanoseconds.
}

// StampOf returns the stamp of a file.
func StampOf(info fs.FileInfo) Stamp { return Stamp{info.Size(), info.ModTime().UnixNano()} }

// StampAt returns the stamp of the file at path, or the zero Stamp if there is none.
func StampAt(path string) Stamp {
	if info, err := os.Stat(path); err == nil {
		return StampOf(info)
	}
	return Stamp{}
}

// A Snapshot is a set of files whose contents no edit can reach.
type Snapshot struct {
	Files        map[string]File // They are keyed by path.
	Environments []string        // These are Python's, which are installed software and so left out.

	folders map[string]bool
	leaving []string // These links were not followed.
	store   *Store
	rules   Rules
}

// New returns an empty snapshot that keeps contents in a store, which any number of
// snapshots may share. Without a store it is only a list of the originals.
func New(store *Store, rules Rules) *Snapshot {
	return &Snapshot{Files: map[string]File{}, folders: map[string]bool{}, store: store, rules: rules}
}

// Clone returns a snapshot that can grow apart from s.
func (s *Snapshot) Clone() *Snapshot {
	c := *s
	c.Files, c.folders = maps.Clone(s.Files), maps.Clone(s.folders)
	return &c
}

// Add takes in the file or folder at path, less the files that s already has.
func (s *Snapshot) Add(ctx context.Context, path string) error { return s.AddAs(ctx, path, path) }

// AddAs is like Add, for something that the bot expects at another path.
func (s *Snapshot) AddAs(ctx context.Context, from, at string) error {
	rules := s.rules
	rules.Flatten = rules.Flatten || from != at
	listing, err := List(ctx, from, rules)
	if err != nil {
		return err
	}
	moved := func(path string) string { return at + strings.TrimPrefix(path, from) }
	files := slices.DeleteFunc(listing.Files, func(f File) bool { return s.hasFile(moved(f.Path)) })
	bytes := s.Bytes()
	for _, f := range files {
		bytes += f.Size
	}
	if len(s.Files)+len(files) > MaxFiles || bytes > MaxBytes && !rules.AnySize {
		return fmt.Errorf("with %s, the bot has %w", from, ErrTooLarge)
	}

	for _, path := range listing.Folders {
		s.folders[moved(path)] = true
	}
	if from == at {
		s.Environments = append(s.Environments, listing.Environments...)
		s.leaving = append(s.leaving, listing.Leaving...)
	}
	for _, f := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := s.AddFile(f, moved(f.Path)); err != nil {
			return err
		}
	}
	for _, target := range listing.Targets {
		if s.Has(target) {
			continue
		}
		if err := s.Add(ctx, target); err != nil {
			return err
		}
	}
	return nil
}

// AddFile takes in one file of a [Listing], which the bot expects at the given path.
func (s *Snapshot) AddFile(f File, at string) error {
	f.Content = f.Path
	if f.Link == "" && s.store != nil {
		source, err := os.Open(f.Path)
		if outOfReach(err) {
			return nil
		} else if err != nil {
			return err
		}
		defer source.Close()
		// A log may be growing faster than it can be read.
		if f.Hash, f.Content, err = s.store.add(io.LimitReader(source, f.Size)); err != nil {
			return fmt.Errorf("copying %s: %w", f.Path, err)
		}
	}
	f.Path = at
	s.Files[at] = f
	return nil
}

// Replace gives a file other content, or adds one.
func (s *Snapshot) Replace(path, content string, store *Store) error {
	f := File{Path: path, Mode: 0o644, Stamp: Stamp{int64(len(content)), time.Now().UnixNano()}}
	var err error
	f.Hash, f.Content, err = store.add(strings.NewReader(content))
	s.Files[path] = f
	return err
}

func hashOf(content io.Reader) (string, error) {
	hash := sha256.New()
	_, err := io.Copy(hash, content)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// HashFile returns the hash of a regular file's content, or "" if it cannot be read.
func HashFile(path string) string {
	if !paths.IsFile(path) {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash, err := hashOf(file)
	if err != nil {
		return ""
	}
	return hash
}

// DropLeavingLinks removes the links that [Rules.Confine] did not follow, unless s has
// gained what they lead to. It returns the paths of those that it removed.
func (s *Snapshot) DropLeavingLinks() (dropped []string) {
	for _, path := range s.leaving {
		if link, found := s.Files[path]; found && !s.Has(link.Target()) {
			delete(s.Files, path)
			dropped = append(dropped, path)
		}
	}
	return dropped
}

// Remove drops the files that match.
func (s *Snapshot) Remove(match func(File) bool) {
	maps.DeleteFunc(s.Files, func(_ string, f File) bool { return match(f) })
}

func (s *Snapshot) hasFile(path string) bool {
	_, found := s.Files[path]
	return found
}

// Has reports whether s holds the file, or the whole folder, at path.
func (s *Snapshot) Has(path string) bool { return s.hasFile(path) || s.folders[path] }

// Sorted returns the files in order of path.
func (s *Snapshot) Sorted() []File {
	return slices.SortedFunc(maps.Values(s.Files), func(a, b File) int { return strings.Compare(a.Path, b.Path) })
}

// Folders returns the folders that were taken in, in order.
func (s *Snapshot) Folders() []string { return slices.Sorted(maps.Keys(s.folders)) }

// Bytes returns the size of all the files.
func (s *Snapshot) Bytes() (total int64) {
	for _, f := range s.Files {
		total += f.Size
	}
	return total
}

// Read returns up to n bytes from the start of a file, or none if s lacks it.
func (s *Snapshot) Read(path string, n int64) []byte {
	f := s.Files[path]
	if f.Link != "" {
		f = s.Files[f.Target()]
	}
	return Head(f.Content, n)
}

// CopyTo writes the file at path, which must not exist.
func (f File) CopyTo(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if f.Link != "" {
		return os.Symlink(filepath.FromSlash(f.Link), path)
	}
	source, err := os.Open(f.Content)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := write(path, source, f.Mode); err != nil {
		return err
	}
	if runtime.GOOS != "windows" { // There, a file that cannot be written cannot be synced.
		err = os.Chmod(path, f.Mode)
	}
	return errors.Join(err, os.Chtimes(path, time.Time{}, time.Unix(0, f.Modified)))
}

// WriteNew creates a file that must not exist.
func WriteNew(path string, content io.Reader, executable bool) error {
	if executable {
		return write(path, content, 0o777)
	}
	return write(path, content, 0o666)
}

func write(path string, content io.Reader, mode fs.FileMode) error {
	if mode&0o111 != 0 {
		defer holdForks()()
	}
	target, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, content)
	return errors.Join(err, target.Close())
}

// AddFolder takes in a folder, without anything that it holds.
func (s *Snapshot) AddFolder(path string) { s.folders[path] = true }
