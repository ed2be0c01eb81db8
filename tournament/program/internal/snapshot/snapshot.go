// Package snapshot fixes a bot's files as they are at one moment, lays out copies
// of them, and tells what a program did to such a copy.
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
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A File is a regular file, or a link to another of the bot's files.
type File struct {
	Path       string // absolute: where the bot expects it
	Hash       string // of its content
	Link       string // relative, with slashes; if not empty, there is no content
	Executable bool
	Stamp

	Content string // the file that holds the content, which must not be changed
}

// Identity is the same for two files exactly if their contents are.
func (f File) Identity() string {
	if f.Link != "" {
		return "link:" + f.Link
	}
	return f.Hash
}

// A Stamp changes whenever a file is written.
type Stamp struct {
	Size     int64
	Modified int64 // in Unix nanoseconds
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
	Files   map[string]File // by path
	folders map[string]bool
	skipped map[string]bool
	opened  map[string]bool // caches whose entries may be added one by one

	store *Store // if nil, no contents are kept
	rules Rules
}

// New returns an empty snapshot that keeps contents in a store, which any number
// of snapshots may share. Without a store it only takes hashes.
func New(store *Store, rules Rules) *Snapshot {
	return &Snapshot{
		Files: map[string]File{}, folders: map[string]bool{}, skipped: map[string]bool{}, opened: map[string]bool{},
		store: store, rules: rules,
	}
}

// Clone returns a snapshot that can grow apart from s.
func (s *Snapshot) Clone() *Snapshot {
	c := *s
	c.Files, c.folders, c.skipped, c.opened = maps.Clone(s.Files), maps.Clone(s.folders), maps.Clone(s.skipped), maps.Clone(s.opened)
	return &c
}

// Add takes in the file or folder at path, less the files that s already has.
func (s *Snapshot) Add(ctx context.Context, path string) error { return s.AddAs(ctx, path, path) }

// AddAs is like Add, for something that the bot expects at another path.
func (s *Snapshot) AddAs(ctx context.Context, from, at string) error {
	rules := s.rules
	rules.Flatten = from != at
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
	if len(s.Files)+len(files) > MaxFiles || bytes > MaxBytes {
		return fmt.Errorf("with %s, the bot has %w", from, ErrTooLarge)
	}

	for _, path := range listing.Folders {
		s.folders[moved(path)] = true
	}
	for _, path := range listing.Skipped {
		if from == at {
			s.skipped[path] = true
		}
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
	if f.Link == "" {
		source, err := os.Open(f.Path)
		if outOfReach(err) {
			return nil
		} else if err != nil {
			return err
		}
		defer source.Close()
		// A log may be growing faster than it can be read.
		if f.Hash, f.Content, err = s.keep(io.LimitReader(source, f.Size)); err != nil {
			return fmt.Errorf("copying %s: %w", f.Path, err)
		}
	}
	f.Path = at
	s.Files[at] = f
	return nil
}

// Replace gives a file other content, or adds one.
func (s *Snapshot) Replace(path, content string) error {
	f := File{Path: path, Stamp: Stamp{int64(len(content)), time.Now().UnixNano()}}
	var err error
	f.Hash, f.Content, err = s.keep(strings.NewReader(content))
	s.Files[path] = f
	return err
}

func (s *Snapshot) keep(content io.Reader) (hash, path string, err error) {
	if s.store == nil {
		hash, err = hashOf(content)
		return hash, "", err
	}
	return s.store.add(content)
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
	return hashStart(path, math.MaxInt64)
}

func hashStart(path string, n int64) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash, err := hashOf(io.LimitReader(file, n))
	if err != nil {
		return ""
	}
	return hash
}

// Reach takes in something that a program was seen to use. Of a cache, or a folder
// that is too large, it takes nothing yet: the next [Stage] shows which entries are used.
func (s *Snapshot) Reach(ctx context.Context, path string) error {
	info, err := os.Stat(path)
	switch {
	case outOfReach(err):
		return nil
	case err != nil:
		return err
	case info.IsDir() && (KindOf(path, info.Mode()) == Cache || s.opened[filepath.Dir(path)]):
		s.opened[path] = true
		return nil
	}
	if err := CheckRoot(paths.Real(path)); err != nil {
		return fmt.Errorf("it uses files in %s; %w", path, err)
	}
	err = s.Add(ctx, path)
	if errors.Is(err, ErrTooLarge) && info.IsDir() {
		s.opened[path] = true
		return nil
	}
	return err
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
		f = s.Files[filepath.Join(filepath.Dir(path), f.Link)]
	}
	return Head(f.Content, n)
}

// Digest identifies the file at path, or the names and contents of those below it.
func (s *Snapshot) Digest(path string) string {
	if f, found := s.Files[path]; found {
		return f.Identity()
	}
	hash := sha256.New()
	for _, f := range s.Sorted() {
		if paths.Within(f.Path, path) {
			fmt.Fprintf(hash, "%q %q\n", paths.Relative(f.Path, path), f.Identity())
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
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
	if err := WriteNew(path, source, f.Executable); err != nil {
		return err
	}
	return os.Chtimes(path, longAgo, time.Unix(0, f.Modified))
}

// WriteNew creates a file that must not exist.
func WriteNew(path string, content io.Reader, executable bool) error {
	mode := fs.FileMode(0o666)
	if executable {
		mode = 0o777
		defer holdForks()()
	}
	target, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, content)
	return errors.Join(err, target.Close())
}

// Differs reports whether root has a regular file of that name with other content
// than f. Whoever writes there need not be trusted.
func Differs(root *os.Root, name string, f File) bool {
	info, err := root.Lstat(name)
	if err != nil || !info.Mode().IsRegular() || StampOf(info) == f.Stamp {
		return false
	}
	file, err := root.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a pipe
	if err != nil {
		return false
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return false
	}
	hash, err := hashOf(io.LimitReader(file, f.Size+1))
	return err == nil && hash != f.Hash
}

// AddFolder takes in a folder, without anything that it holds.
func (s *Snapshot) AddFolder(path string) { s.folders[path] = true }
