package archive

import (
	"archive/zip"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/planetwars/planetwars/maps/textfile"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tar"
)

// A Member is a file, folder or link in an archive.
type Member struct {
	// Path has the parts of its name, in UTF-8. A name that starts outside the archive
	// is left whole, as one part.
	Path  []string
	IsDir bool

	// Modified is when it was last changed, or zero if the archive does not say.
	Modified time.Time

	size     int64
	leadsOut bool
	// write unpacks it under another name. It works only during the visit.
	write func(w *writer, name string) error
}

func newMember(name string, mode fs.FileMode) Member {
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

// Fits reports whether an archive unpacks to at most maxBytes on disk, where every file,
// link and folder takes a block besides its content. It writes nothing.
func Fits(ctx context.Context, archive string, maxBytes int64) (bool, error) {
	const block = 4 << 10
	type folder struct {
		parent int
		name   string
	}
	numbers, room := map[folder]int{}, maxBytes
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err := visitMembers(ctx, archive, func(m Member) {
		room -= m.size + block
		parent := 0
		for _, name := range m.Path[:max(0, len(m.Path)-1)] {
			f := folder{parent, name}
			if numbers[f] == 0 {
				numbers[f] = len(numbers) + 1
				room -= block
			}
			parent = numbers[f]
		}
		if room < 0 {
			stop()
		}
	})
	if room < 0 {
		return false, nil
	}
	return err == nil, err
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
		name := zippedName(f)
		if !utf8.ValidString(name) { // The format's own code page is 437. This one has the same letters, and more.
			name, _ = charmap.CodePage850.NewDecoder().String(name) // Every byte has a meaning.
		}
		m := newMember(name, f.Mode())
		m.Modified = zippedTime(f)
		m.size = int64(min(f.UncompressedSize64, snapshot.MaxBytes+1))
		m.write = func(w *writer, name string) error { return w.addZipped(f, name) }
		visit(m)
	}
	return ctx.Err()
}

// zippedTime never gives too early a time. Most zips round theirs down to two seconds, and
// have no zone: a server writes them in UTC or in that of its users.
func zippedTime(f *zip.File) time.Time {
	t := f.Modified
	if t.Year() <= 1980 { // The format's first year stands for none.
		return time.Time{}
	}
	if local := time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local); t.Location() == time.UTC && local.After(t) {
		t = local
	}
	return t.Add(2 * time.Second)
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
		m := newMember(textfile.Decode([]byte(e.name)), e.mode)
		m.Modified = e.modified
		m.size = min(e.size, snapshot.MaxBytes+1)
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
