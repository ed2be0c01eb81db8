// Package archive unpacks zip and tar archives that may be hostile.
package archive

import (
	"archive/zip"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/program/internal/tar"
)

var extensions = []string{".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2"}

// Cut returns a file's name without the extension of an archive, and whether it
// had one.
func Cut(name string) (stem string, found bool) {
	for _, extension := range extensions {
		if end := len(name) - len(extension); end > 0 && strings.EqualFold(name[end:], extension) {
			return name[:end], true
		}
	}
	return name, false
}

// Stem returns the name of a folder, or of the one that an archive stands for.
func Stem(path string) string {
	name, _ := Cut(filepath.Base(path))
	return name
}

// Is reports whether a file is named as an archive.
func Is(name string) bool {
	_, found := Cut(name)
	return found
}

// Unpack writes the contents of an archive into the empty folder dir. It refuses
// a path or link that leads out of dir, and more than a bot's limits. The content
// decides the format, because students rename files.
func Unpack(ctx context.Context, archive, dir string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	if isZip(archive) {
		return unpackZip(ctx, file, dir)
	}
	stream, err := decompress(file)
	if err != nil {
		return err
	}
	return UnpackTar(ctx, stream, dir, snapshot.MaxBytes, snapshot.ErrTooLarge)
}

func isZip(archive string) bool { return string(snapshot.Head(archive, 2)) == "PK" }

// decompress returns the plain stream of a tar archive.
func decompress(file io.Reader) (io.Reader, error) {
	input := bufio.NewReader(file)
	magic, _ := input.Peek(3) // A short file fails as a tar.
	switch {
	case bytes.HasPrefix(magic, []byte("BZh")):
		return bzip2.NewReader(input), nil
	case bytes.HasPrefix(magic, []byte{0x1f, 0x8b}):
		stream, err := gzip.NewReader(input)
		if err != nil {
			return nil, damaged(err)
		}
		return stream, nil
	}
	return input, nil
}

func damaged(err error) error {
	return fmt.Errorf("it is damaged, or not a zip or tar archive: %w", err)
}

func openZip(file *os.File) (*zip.Reader, error) {
	archive, err := zip.NewReader(file, snapshot.StampAt(file.Name()).Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // The writer names that path.
		return nil, damaged(err)
	}
	return archive, nil
}

func unpackZip(ctx context.Context, file *os.File, dir string) error {
	archive, err := openZip(file)
	if err != nil {
		return err
	}
	w := &writer{ctx: ctx, dir: dir, room: snapshot.MaxBytes, tooLarge: snapshot.ErrTooLarge}
	// The reader holds each file to its stated size, so a bomb shows at once.
	var total uint64
	for _, f := range archive.File {
		total += min(f.UncompressedSize64, snapshot.MaxBytes+1)
	}
	if total > snapshot.MaxBytes || len(archive.File) > snapshot.MaxFiles {
		return w.overflow()
	}
	for _, f := range archive.File {
		if err := w.addZipped(f, zippedName(f)); err != nil {
			return err
		}
	}
	return w.makeLinks()
}

// zippedName mends the backslashes that some Windows programs write.
func zippedName(f *zip.File) string { return strings.ReplaceAll(f.Name, `\`, "/") }

func (w *writer) addZipped(f *zip.File, name string) error {
	const encrypted, longestLink = 0x1, 4096
	if f.Flags&encrypted != 0 {
		return errors.New("it needs a password")
	}
	content, err := f.Open()
	if err != nil {
		return damaged(err)
	}
	defer content.Close()
	e := entry{name: name, mode: f.Mode(), size: int64(min(f.UncompressedSize64, snapshot.MaxBytes+1)), content: content}
	if strings.HasSuffix(e.name, "/") {
		e.mode = fs.ModeDir
	}
	if e.mode&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, longestLink))
		if err != nil {
			return damaged(err)
		}
		e.link = string(target)
	}
	return w.add(e)
}

// UnpackTar is like [Unpack] for a plain tar stream. Past maxBytes, its error
// wraps tooLarge.
func UnpackTar(ctx context.Context, stream io.Reader, dir string, maxBytes int64, tooLarge error) error {
	w := &writer{ctx: ctx, dir: dir, room: maxBytes, tooLarge: tooLarge}
	for archive := tar.NewReader(stream); ; {
		e, found, err := nextTarEntry(archive)
		if err != nil {
			return err
		}
		if !found {
			return w.makeLinks()
		}
		if err := w.add(e); err != nil {
			return err
		}
	}
}

// nextTarEntry returns an entry whose content can be read until the next call.
func nextTarEntry(archive *tar.Reader) (_ entry, found bool, _ error) {
	header, err := archive.Next()
	if errors.Is(err, io.EOF) {
		return entry{}, false, nil
	} else if err != nil {
		return entry{}, false, damaged(err)
	}
	e := entry{name: header.Name, mode: header.Mode, size: header.Size, content: archive, link: header.Link, modified: header.Modified.Add(time.Second)}
	if isHardLink := e.link != "" && e.mode.IsRegular(); isHardLink { // Its target is given from the top.
		e.link = paths.Relative(filepath.FromSlash(e.link), filepath.FromSlash(path.Dir(e.name)))
	}
	return e, true, nil
}

type entry struct {
	name    string // Its separator is a slash.
	mode    fs.FileMode
	size    int64
	content io.Reader
	link    string

	modified time.Time // It is rounded up.
}

type writer struct {
	ctx      context.Context
	dir      string
	room     int64
	tooLarge error
	entries  int
	links    []entry // They are made last, so that nothing is written through one.
}

func (w *writer) overflow() error { return fmt.Errorf("it unpacks to %w", w.tooLarge) }

func (w *writer) add(e entry) error {
	w.entries++
	w.room -= e.size
	switch {
	case w.ctx.Err() != nil:
		return w.ctx.Err()
	case w.room < 0 || w.entries > snapshot.MaxFiles:
		return w.overflow()
	case !filepath.IsLocal(filepath.FromSlash(e.name)):
		return fmt.Errorf("the path %q leads out of it", e.name)
	}
	target := filepath.Join(w.dir, e.name)
	switch {
	case e.link != "":
		w.links = append(w.links, e)
		return nil
	case e.mode.IsDir():
		return os.MkdirAll(target, 0o777)
	case !e.mode.IsRegular():
		return nil // It is a device or a pipe.
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	_ = os.Remove(target) // A later entry replaces an earlier one.
	content := bufio.NewReader(e.content)
	start, _ := content.Peek(4) // The copy reports a failure.
	// An archive made on Windows has no modes.
	runnable := bytes.HasPrefix(start, []byte("#!")) || bytes.Equal(start, []byte("\x7fELF"))
	if err := snapshot.WriteNew(target, content, runnable || e.mode&0o111 != 0); err != nil {
		return fmt.Errorf("unpacking %q: %w", e.name, err)
	}
	return nil
}

// makeLinks trusts no link's text, for a chain of harmless ones can lead out: it
// makes each through an [os.Root], and then looks where each leads.
func (w *writer) makeLinks() error {
	root, err := os.OpenRoot(w.dir)
	if err != nil {
		return err
	}
	defer root.Close()
	leadsOut := func(e entry) error { return fmt.Errorf("the link %q leads out of it", e.name) }
	var made []entry
	for _, e := range w.links {
		if w.inEnvironment(e.name) {
			continue
		}
		if filepath.IsAbs(e.link) || !filepath.IsLocal(filepath.Join(filepath.Dir(e.name), e.link)) {
			return leadsOut(e)
		}
		if err := errors.Join(root.MkdirAll(filepath.Dir(e.name), 0o777), root.Symlink(e.link, e.name)); err != nil {
			return fmt.Errorf("unpacking %q: %w", e.name, err)
		}
		made = append(made, e)
	}
	for _, e := range made {
		if _, err := root.Stat(e.name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return leadsOut(e)
		}
	}
	return nil
}

// inEnvironment matches the links to its interpreter that a Python virtual
// environment has. Students pack one by mistake, and it is no part of the bot.
func (w *writer) inEnvironment(name string) bool {
	return paths.Exists(filepath.Join(w.dir, path.Dir(path.Dir(name)), "pyvenv.cfg"))
}
