package program

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// The limits of a parcel, besides those of any bot.
const (
	maxLabel      = 64 << 20
	maxNamedPaths = 1000 // Each of those in its command is compared with every file.
)

// Receive is like [Workspace.Prepare] for the stream of a [Parcel], which need not be
// trusted. Nothing is built or run unless the version has the given digest, and the
// workspace has a sandbox.
func (w *Workspace) Receive(ctx context.Context, digest string, parcel io.Reader) (*Program, error) {
	if !w.options.Sandbox {
		return nil, errors.New("a bot from another machine needs a workspace that has a sandbox")
	}
	p, err := w.Prepare(ctx, &Source{name: "the fetched bot", origin: received{digest, parcel}})
	if err != nil {
		return nil, err
	}
	if err := p.record.checkDigest(digest); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

// A received bot is the stream of a parcel.
type received struct {
	digest string
	stream io.Reader
}

func (r received) open(ctx context.Context, scratch *scratch) (*site, error) {
	dir, err := scratch.folder("received")
	if err != nil {
		return nil, err
	}
	if err := unpackParcel(ctx, r.stream, r.digest, dir); err != nil {
		return nil, err
	}
	return finder{}.kept(dir, nil)
}

// unpackParcel makes the empty folder dir a kept version.
func unpackParcel(ctx context.Context, parcel io.Reader, digest, dir string) error {
	var l label
	decoder := json.NewDecoder(io.LimitReader(parcel, maxLabel))
	if err := decoder.Decode(&l); err != nil {
		return fmt.Errorf("its record is damaged, or larger than %d MiB: %w", maxLabel>>20, err)
	}
	r, err := parseRecord(l.Record, "its record")
	if err != nil {
		return err
	}
	if err := r.checkForeign(l.Stamps); err != nil {
		return err
	}
	if err := r.checkDigest(digest); err != nil {
		return err
	}
	if err := r.layOut(ctx, dir, l.Stamps, io.MultiReader(decoder.Buffered(), parcel)); err != nil {
		return err
	}
	r.Origin = ""
	r.Names = nil
	return r.write(dir)
}

func (r *record) checkDigest(want string) error {
	if got := r.digest(); got != want {
		return fmt.Errorf("its content is that of another version, %s", got)
	}
	return nil
}

// checkForeign refuses a record that is too large, or that names anything but its own
// files. It does not look at the disk, so its errors tell nothing of this machine.
func (r *record) checkForeign(stamps []stamp) error {
	isMain := func(e entry) bool { return e.Path == r.Main }
	switch {
	case r.UsesRoot:
		return errors.New("it names its original folder, which another machine does not have")
	case len(r.Fixed) > 0:
		return fmt.Errorf("it needs %q, which is not among its files", slices.Min(slices.Collect(maps.Keys(r.Fixed))))
	case len(stamps) != len(r.Files):
		return errors.New("its record is damaged: it does not give the size of each file")
	case len(r.Files) > snapshot.MaxFiles || len(r.Folders) > snapshot.MaxFiles || !fitsLimit(stamps):
		return fmt.Errorf("it has %w", snapshot.ErrTooLarge)
	case len(namedPaths(r.words())) > maxNamedPaths:
		return fmt.Errorf("its command names more than %d files", maxNamedPaths)
	case r.Main != "" && !slices.ContainsFunc(r.Files, isMain):
		return fmt.Errorf("its main file %q is not among its files", r.Main)
	}
	return r.checkPaths()
}

func fitsLimit(stamps []stamp) bool {
	room := int64(snapshot.MaxBytes)
	for _, s := range stamps {
		if s.Size < 0 || s.Size > room {
			return false
		}
		room -= s.Size
	}
	return true
}

// checkPaths goes by the text of the paths. That is enough for links too: a clean one
// climbs only at its start, from a folder that [record.layOut] has made.
func (r *record) checkPaths() error {
	if !staysInside(".", r.Root) {
		return fmt.Errorf("the path %q leads out of it", r.Root)
	}
	names := slices.Concat([]string{r.Dir}, r.Folders, namedPaths(r.words()))
	for _, e := range r.Files {
		names = append(names, e.Path)
	}
	for _, name := range names {
		if !staysInside(r.Root, name) {
			return fmt.Errorf("the path %q leads out of it", name)
		}
	}
	for _, e := range r.Files {
		if e.Link != "" && !staysInside(path.Dir(path.Join(r.Root, e.Path)), e.Link) {
			return fmt.Errorf("the link %q leads out of it", e.Path)
		}
	}
	return nil
}

// staysInside reports whether name is a clean relative path that, taken from a folder
// below the top, does not climb above the top.
func staysInside(folder, name string) bool {
	return name == path.Clean(name) && !path.IsAbs(name) && filepath.IsLocal(path.Join(folder, name))
}

// layOut makes all the folders first. So nothing is written through a link, here or in
// a stage: one with anything below it finds its name taken.
func (r *record) layOut(ctx context.Context, dir string, stamps []stamp, contents io.Reader) error {
	folders := append([]string{"."}, r.Folders...)
	for _, e := range r.Files {
		folders = append(folders, path.Join(e.Path, ".."))
	}
	for _, folder := range folders {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := os.MkdirAll(r.place(dir, folder), 0o777); err != nil {
			return err
		}
	}
	for i, e := range r.Files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := e.create(r.place(dir, e.Path), stamps[i], contents); err != nil {
			return fmt.Errorf("unpacking %q: %w", e.Path, err)
		}
	}
	return nil
}

// create makes a file that must not exist, from the next of the contents.
func (e entry) create(target string, s stamp, contents io.Reader) error {
	if e.Link != "" {
		return os.Symlink(e.Link, target)
	}
	hash := sha256.New()
	content := io.TeeReader(io.LimitReader(contents, s.Size), hash)
	if err := snapshot.WriteNew(target, content, e.Executable); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != e.SHA256 {
		return errors.New("its content is not what the record says")
	}
	return os.Chtimes(target, time.Time{}, time.Unix(0, s.Modified))
}
