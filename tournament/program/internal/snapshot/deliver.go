package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
	"unicode"

	"github.com/planetwars/planetwars/tournament/program/internal/paths"
)

// A Courier carries what a bot writes in a stage to where the bot would have
// written it without one.
type Courier struct {
	stage *Stage
	left  map[string]Stamp // each original, as we last wrote it
	guard func(path string) (Stamp, bool)
}

// NewCourier returns a courier for a stage. To protect an author's edit, guard
// returns the stamp that an original must still have to be overwritten, and whether
// it needs one.
func NewCourier(stage *Stage, guard func(path string) (Stamp, bool)) *Courier {
	return &Courier{stage: stage, left: map[string]Stamp{}, guard: guard}
}

// Deliver brings the original of a file from [Stage.Written] up to date. Of a
// file that has only grown it appends the rest, so that bots can share a log.
func (c *Courier) Deliver(f File) error {
	copied, err := os.Open(f.Content)
	if outOfReach(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer copied.Close()
	before := c.stage.files[f.Path]
	original := StampAt(f.Path)
	edited := c.wasEdited(f.Path, original)
	_, replacedLink := c.stage.links[f.Path]
	switch {
	case original != Stamp{} && !replacedLink && extends(copied, f, before):
		err = appendTo(f.Path, io.NewSectionReader(copied, before.Size, f.Size-before.Size))
	case !edited:
		err = replace(f.Path, io.NewSectionReader(copied, 0, f.Size), f.Executable)
	}
	// Where the bot could not have written, nothing is lost.
	if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) {
		return fmt.Errorf("saving what the bot wrote: %w", err)
	}
	if !edited && err == nil {
		c.left[f.Path] = StampAt(f.Path)
	}
	delete(c.stage.links, f.Path)
	// A write in the same tick of the clock would leave the stamp as it is.
	if time.Since(time.Unix(0, f.Modified)) < coarsestTick {
		f.Modified = 0
	}
	c.stage.files[f.Path] = f
	return nil
}

// Skip leaves a file undelivered, and out of [Stage.Written] until it changes again.
func (c *Courier) Skip(f File) { c.stage.files[f.Path] = f }

// coarsestTick is the resolution of FAT's times.
const coarsestTick = 2 * time.Second

// extends reports whether a file starts with all that it held before. A new file
// does only if it and the original look like two parts of one log.
func extends(copied io.ReaderAt, now, before File) bool {
	if before.Hash == "" {
		const enough = 512
		ours, theirs := Head(now.Content, enough), Head(now.Path, enough)
		firstLine, _, whole := bytes.Cut(ours, []byte("\n"))
		isDocument := bytes.IndexAny(ours, "{[<") == 0 || !bytes.ContainsFunc(firstLine, unicode.IsLetter)
		return whole && !isDocument && bytes.IndexByte(ours, 0) < 0 && !bytes.HasPrefix(theirs, firstLine)
	}
	start, err := hashOf(io.NewSectionReader(copied, 0, before.Size))
	return err == nil && now.Size >= before.Size && start == before.Hash
}

func (c *Courier) wasEdited(path string, now Stamp) bool {
	want, guarded := c.guard(path)
	return guarded && now != Stamp{} && now != want && now != c.left[path]
}

func appendTo(path string, rest io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, rest)
	return errors.Join(err, file.Close())
}

// replace writes a file in one step, so that an interruption cannot cost what a
// bot has learnt.
func replace(path string, content io.Reader, executable bool) error {
	path = paths.Real(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(path), fmt.Sprintf(".#planetwars-%d-%d", os.Getpid(), time.Now().UnixNano())) // litter, if it stays
	defer os.Remove(draft)
	if err := WriteNew(draft, content, executable); err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = os.Chmod(draft, old.Mode().Perm()) // not every file system has modes
	}
	return os.Rename(draft, path)
}

// Owns reports whether an original is as a delivery left it, with no edit before.
func (c *Courier) Owns(path string) bool { return c.left[path] == StampAt(path) }
