package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A Part is a file or folder that was unpacked apart from its neighbours.
type Part struct {
	Path string // It is alone in a folder, and named as in the archive.
	Err  error  // It says why it is not whole.

	isDir  bool
	writer *writer
}

// UnpackParts unpacks, somewhere below dir, the named entries of one of an archive's
// folders. Each is held to the rules of [Unpack] as if it were an archive of its own,
// so that one which breaks them spoils no other.
func UnpackParts(ctx context.Context, archive string, folder, names []string, dir string) (map[string]*Part, error) {
	parts := map[string]*Part{}
	for i, name := range names {
		parts[name] = &Part{Path: filepath.Join(dir, strconv.Itoa(i), name)}
	}
	err := visitMembers(ctx, archive, func(m Member) {
		m, inside := m.Below(folder)
		if !inside {
			return
		}
		if part := parts[m.Path[0]]; part != nil && part.Err == nil {
			part.Err = part.add(ctx, m)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		if part.Err == nil && part.writer != nil {
			part.Err = part.writer.makeLinks()
		}
	}
	return parts, nil
}

// Below returns the member as seen from a folder, and whether it lies there.
func (m Member) Below(folder []string) (Member, bool) {
	if len(m.Path) <= len(folder) || !slices.Equal(m.Path[:len(folder)], folder) {
		return m, false
	}
	m.Path = m.Path[len(folder):]
	return m, true
}

// add unpacks a member whose path starts with the part's name.
func (p *Part) add(ctx context.Context, m Member) error {
	if m.leadsOut || !filepath.IsLocal(m.Path[0]) {
		return fmt.Errorf("the path %q leads out of it", strings.Join(m.Path, "/"))
	}
	isDir := m.IsDir || len(m.Path) > 1
	dir, name := filepath.Dir(p.Path), m.Path[0]
	if isDir {
		dir, name = p.Path, path.Join(m.Path[1:]...)
	}
	if m.IsDir {
		name = "./" + name + "/"
	}
	switch {
	case p.writer == nil:
		p.isDir = isDir
		p.writer = &writer{ctx: ctx, dir: dir, room: snapshot.MaxBytes, tooLarge: snapshot.ErrTooLarge}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	case !p.isDir || !isDir:
		return errors.New("the archive holds two entries of this name")
	}
	return m.write(p.writer, name)
}

// IsMachineFault reports whether unpacking failed through no fault of the archive.
func IsMachineFault(err error) bool {
	faults := []error{syscall.ENOSPC, syscall.EDQUOT, syscall.EIO, syscall.EROFS, syscall.EMFILE, syscall.ENFILE}
	return slices.ContainsFunc(faults, func(fault error) bool { return errors.Is(err, fault) })
}
