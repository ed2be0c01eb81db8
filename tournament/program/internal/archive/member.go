package archive

import (
	"archive/tar"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// A Member is a file, folder or link in an archive.
type Member struct {
	// Path has the parts of its name, in UTF-8. A name that starts outside the archive
	// is left whole, as one part.
	Path  []string
	IsDir bool

	leadsOut bool
	// write unpacks it under another name. It works only during the visit.
	write func(w *writer, name string) error
}

func newMember(name string, mode fs.FileMode, legacy *charmap.Charmap) Member {
	if !utf8.ValidString(name) {
		name, _ = legacy.NewDecoder().String(name) // every byte has a meaning
	}
	parts := slices.DeleteFunc(strings.Split(name, "/"), func(part string) bool { return part == "" || part == "." })
	if len(parts) > 0 && (parts[0] == ".." || name[0] == '/') {
		return Member{Path: []string{name}, leadsOut: true}
	}
	return Member{Path: parts, IsDir: mode.IsDir() || strings.HasSuffix(name, "/"), leadsOut: slices.Contains(parts, "..")}
}

// List returns the members of an archive. It fails if any might have been lost.
func List(ctx context.Context, archive string) (members []Member, err error) {
	err = visitMembers(ctx, archive, func(m Member) { members = append(members, m) })
	return members, err
}

func visitMembers(ctx context.Context, archive string, visit func(Member)) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	if isZip(archive) {
		return visitZip(ctx, file, visit)
	}
	return visitTar(ctx, file, visit)
}

func visitZip(ctx context.Context, file *os.File, visit func(Member)) error {
	archive, err := openZip(file)
	if err != nil {
		return err
	}
	for _, f := range archive.File {
		if ctx.Err() != nil {
			break
		}
		// The format's own code page is 437. This one has the same letters, and more.
		m := newMember(zippedName(f), f.Mode(), charmap.CodePage850)
		m.write = func(w *writer, name string) error { return w.addZipped(f, name) }
		visit(m)
	}
	return ctx.Err()
}

func visitTar(ctx context.Context, file *os.File, visit func(Member)) error {
	stream, err := decompress(file)
	if err != nil {
		return err
	}
	for archive := tar.NewReader(stream); ctx.Err() == nil; {
		e, found, err := nextTarEntry(archive)
		if err != nil {
			return err
		}
		if !found {
			return checkEnd(stream)
		}
		m := newMember(e.name, e.mode, charmap.Windows1252)
		m.write = func(w *writer, name string) error {
			e.name = name
			return w.add(e)
		}
		visit(m)
	}
	return ctx.Err()
}

// checkEnd reads past a tar's padding to the checksum of its compression.
func checkEnd(stream io.Reader) error {
	const mostPadding = 1 << 20
	if _, err := io.Copy(io.Discard, io.LimitReader(stream, mostPadding)); err != nil {
		return damaged(err)
	}
	return nil
}
