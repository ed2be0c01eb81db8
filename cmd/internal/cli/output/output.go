// Package output writes the files that a user names.
//
// An output replaces only an empty file or an earlier output of its kind, and never an
// input or a run's own file. A write that fails leaves the earlier file.
//
// A file gets its name only once it is whole, except that a log can be read during its game, and
// Ctrl-C keeps it. Only kill -9 leaves a hidden draft. A replaced file keeps its permissions, and
// a symbolic link is followed. Devices, pipes and /dev/stdout are written directly.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A Target is a place that has been found fit for an output.
type Target struct {
	path     string      // A regular file's is absolute and has no links.
	earlier  fs.FileInfo // It is nil unless a regular file is replaced.
	isStream bool        // It is a device, a pipe or an open descriptor, and is written directly.
	standard *os.File    // It is stdout or stderr, if it is one of those.
}

// Check returns the target at a path, or why an output may not go there. It changes
// nothing, so call it before the work. The inputs are all else that the command names.
func Check(path string, kind Kind, inputs ...string) (*Target, error) {
	info, err := os.Stat(path)
	switch {
	case path == "":
		return nil, fmt.Errorf("%s needs a file's name", kind.noun)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, err
	case err == nil && info.IsDir(), os.IsPathSeparator(path[len(path)-1]):
		return nil, fmt.Errorf("%s is a folder, and %s needs a file's name", path, kind.noun)
	case err == nil && !info.Mode().IsRegular():
		return &Target{path: path, isStream: true}, nil
	}
	t := &Target{path: safefile.RealPath(path), earlier: info}
	if err := t.checkUnused(path, inputs); err != nil {
		return nil, err
	}
	// The shell has opened these, and has already emptied them if that was wanted.
	for _, standard := range []*os.File{os.Stdout, os.Stderr} {
		if isOpenAs(info, standard) {
			return &Target{isStream: true, standard: standard}, kind.checkName(path)
		}
	}
	if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/") {
		return &Target{path: path, isStream: true}, err
	}
	if info != nil {
		if err := kind.checkEarlier(path, info.Size()); err != nil {
			return nil, err
		}
	}
	if err := kind.checkName(path); err != nil {
		return nil, err
	}
	return t, t.checkFolder(kind)
}

func isOpenAs(info fs.FileInfo, file *os.File) bool {
	open, _ := file.Stat()
	return os.SameFile(info, open)
}

func (t *Target) checkUnused(name string, inputs []string) error {
	for _, input := range inputs {
		info, err := os.Stat(input)
		if os.SameFile(info, t.earlier) || err != nil && t.earlier == nil && input != "" && safefile.RealPath(input) == t.path {
			return fmt.Errorf("writing to %s would overwrite %s, which this command also uses", name, input)
		}
	}
	if isOpenAs(t.earlier, os.Stdin) {
		return fmt.Errorf("writing to %s would overwrite this command's standard input", name)
	}
	if dir := rundir.Owner(t.path); dir != "" {
		return fmt.Errorf("%s would be among the files of the run in %s; choose another name", name, dir)
	}
	return nil
}

// checkFolder tries making a draft. A log needs none, and reports its folder when opened.
func (t *Target) checkFolder(kind Kind) error {
	if kind.noun == Log.noun {
		return nil
	}
	draft, err := safefile.NewDraft(t.path, 0o600)
	if err == nil {
		draft.Discard()
	}
	return err
}

// Stream gives the target what write produces, or else leaves it as it was. A command
// that may die of a signal would leave the draft, and so uses [Target.Write].
func (t *Target) Stream(write func(io.Writer) error) error {
	if t.standard != nil {
		return write(t.standard)
	}
	if t.isStream {
		file, err := os.OpenFile(t.path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	draft, err := safefile.NewDraft(t.path, t.perm())
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := write(draft); err != nil {
		return err
	}
	if t.earlier != nil { // A new file has nothing to lose in a power cut, so it does not wait for the disk.
		_ = draft.Chmod(t.perm()) // Not every file system has permissions.
		if err := draft.Sync(); err != nil {
			return err
		}
	}
	return draft.Commit()
}

func (t *Target) perm() fs.FileMode {
	if t.earlier == nil {
		return 0o666
	}
	return t.earlier.Mode().Perm()
}

// Write is like [Target.Stream], but opens no file until write has returned.
func (t *Target) Write(write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	return t.Stream(func(w io.Writer) error {
		_, err := data.WriteTo(w)
		return err
	})
}

// CheckOrStdout is like [Check], but takes "" and "-" for stdout.
func CheckOrStdout(path string, kind Kind, inputs ...string) (*Target, error) {
	if path == "" || path == "-" {
		return &Target{isStream: true, standard: os.Stdout}, nil
	}
	return Check(path, kind, inputs...)
}

// IsStdout reports whether the target is the command's own standard output.
func (t *Target) IsStdout() bool {
	info, _ := os.Stat(t.path)
	return t.standard == os.Stdout || isOpenAs(info, os.Stdout)
}

// WriteNew writes a file that people go on to edit, such as a map. It refuses to replace one
// with other contents.
func WriteNew(path string, data []byte) error {
	switch old, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
		t := &Target{path: safefile.RealPath(path)}
		return t.Stream(func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	case err == nil && !bytes.Equal(old, data):
		return fmt.Errorf("%s already exists, with other contents", path)
	default:
		return err
	}
}
