package dataset

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/history"
	"github.com/planetwars/planetwars/tournament"
)

// A File is written under another name, and gets its own only once it is whole. A device
// or a pipe is written directly.
type File struct {
	*os.File
	target string // "" if it is written directly
}

// Create refuses a path at which a dataset would replace an input, or part of any run.
func Create(path string, inputs []Input) (*File, error) {
	existing, err := os.Stat(path)
	if err == nil && !existing.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &File{File: file}, err
	}
	target := realPath(path)
	for _, in := range inputs {
		if info, err := os.Stat(in.Path); err == nil && os.SameFile(info, existing) {
			return nil, fmt.Errorf("writing to %s would overwrite %s, which this command also uses", path, in.Path)
		}
	}
	if folder := runThatOwns(target); folder != "" {
		return nil, fmt.Errorf("%s would be among the files of the run in %s; write elsewhere, or to a name such as turns.parquet at its top", path, folder)
	}
	draft := filepath.Join(filepath.Dir(target), ".planetwars-"+rand.Text()+".partial")
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if cause, failed := errors.AsType[*fs.PathError](err); failed {
		return nil, fmt.Errorf("cannot write %s: %w", path, cause.Err)
	}
	if existing != nil {
		_ = file.Chmod(existing.Mode().Perm()) // not every file system has permissions
	}
	return &File{file, target}, err
}

// runThatOwns returns the folder of a run that has, or may come to have, a file at a path.
func runThatOwns(path string) string {
	for entry := path; entry != filepath.Dir(entry); entry = filepath.Dir(entry) {
		dir, name := filepath.Dir(entry), strings.ToLower(filepath.Base(entry))
		isReserved := slices.Contains([]string{"replays", "bots", "uploads", "games.jsonl", "maps.jsonl", history.File}, name)
		if !isReserved && (entry != path || isDatasetName(name)) {
			continue
		}
		if _, err := tournament.OpenArchive(dir); err == nil {
			return dir
		}
	}
	return ""
}

func isDatasetName(name string) bool {
	extension := filepath.Ext(strings.TrimSuffix(name, ".gz"))
	return extension == ".parquet" || extension == ".jsonl"
}

// Commit closes the file, and puts it in its place.
func (f *File) Commit() error {
	if f.target == "" {
		return f.Close()
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), f.target)
}

// Discard leaves whatever had the file's name as it was. After [File.Commit] it does nothing.
func (f *File) Discard() {
	f.Close()
	if f.target != "" {
		os.Remove(f.Name())
	}
}
