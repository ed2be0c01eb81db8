package class

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/program/class/internal/platform"
	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/language"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// findPlain is like findEntry, but does not let one student's bot play for a whole class.
func (in *intake) findPlain(ctx context.Context, name, entry string) (*program.Source, error) {
	if path, err := in.locate(entry); err == nil && holdsClass(ctx, path) {
		return nil, errors.New("it holds the hand-ins of several students: name it as a class of its own")
	}
	return in.findEntry(ctx, name, entry)
}

// findEntry finds the bot that one entry is.
func (in *intake) findEntry(ctx context.Context, name, entry string) (*program.Source, error) {
	path, err := in.locate(entry)
	if err != nil {
		return nil, err
	}
	return in.findAt(ctx, name, path, filepath.Dir(path))
}

// findAt finds the bot at a path below dir, which is where its entry can be read.
func (in *intake) findAt(ctx context.Context, name, path, dir string) (*program.Source, error) {
	if in.parts == nil {
		return in.assignment.Find(name, path)
	}
	s, _, err := in.assignment.FindInScratch(ctx, name, path, dir, in.top)
	return s, err
}

// findHandIn finds the bot that a student's entries make.
func (in *intake) findHandIn(ctx context.Context, h *platform.HandIn) (*program.Source, error) {
	if len(h.Uploads) == 0 {
		return nil, fmt.Errorf("text or a link was handed in, and no file: see %s", h.Typed[0])
	}
	folder := slices.IndexFunc(h.Uploads, func(u platform.Upload) bool { return u.IsDir })
	switch {
	case folder < 0:
		return in.findInFiles(ctx, h)
	case len(h.Uploads) > 1:
		return nil, fmt.Errorf("the folder %s is not all that was handed in: put the rest in it, or remove it", h.Uploads[folder].Name)
	case h.Platform == platform.GitHub:
		return in.findEntry(ctx, h.Student, h.Uploads[0].Name)
	}
	path, err := in.locate(h.Uploads[0].Name)
	if err != nil {
		return nil, err
	}
	return in.findAt(ctx, h.Student, botIn(path), filepath.Dir(path))
}

// findInFiles gives a student's loose files a folder, and their own names back.
func (in *intake) findInFiles(ctx context.Context, h *platform.HandIn) (*program.Source, error) {
	files := map[platform.Upload]string{}
	for _, u := range h.Uploads {
		path, err := in.locate(u.Name)
		if err == nil && !paths.IsFile(path) {
			err = errors.New("it is neither a file nor a folder")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", u.Name, err)
		}
		files[u] = path
	}
	const mostSearched = 1 << 20
	names, err := h.FileNames(func(u platform.Upload) []byte { return snapshot.Head(files[u], mostSearched) })
	if err != nil {
		return nil, err
	}
	dir, err := in.assignment.Scratch()
	if err != nil {
		return nil, err
	}
	known := filepath.Join(in.top, h.Student)
	for i, u := range h.Uploads {
		if err := archive.CopyLoose(files[u], filepath.Join(dir, names[i])); err != nil {
			return nil, fmt.Errorf("%s: %w", u.Name, archive.Reword(err, dir, known))
		}
	}

	path := botIn(dir)
	if len(names) == 1 {
		path = filepath.Join(dir, names[0])
	}
	s, main, err := in.assignment.FindInScratch(ctx, h.Student, path, dir, known)
	if err != nil {
		return nil, err
	}
	leader := slices.IndexFunc(names, func(name string) bool { return name == main || name == filepath.Base(s.Path()) })
	return s.WithPath(filepath.Join(in.top, h.Uploads[max(leader, 0)].Name)), nil
}

// botIn returns the folder of a student's uploads, or the one file there that is the
// bot: an archive with no code beside it, or a lone executable.
func botIn(dir string) string {
	entries, _ := os.ReadDir(dir) // The walk reports a failure.
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool { return snapshot.IsHidden(e.Name()) })
	var programs []string
	for _, e := range entries {
		path := filepath.Join(dir, e.Name())
		if !e.Type().IsRegular() || e.Name() == language.SettingsFile {
			return dir
		}
		if archive.Is(path) || language.IsCode(path) || language.HasShebang(path) || language.IsBinary(path) {
			programs = append(programs, path)
		}
	}
	if len(programs) == 1 && (archive.Is(programs[0]) || len(entries) == 1 && language.IsBinary(programs[0])) {
		return programs[0]
	}
	return dir
}

// leadingEntry returns the entry that a hand-in is named after: the one that plays, or
// failing that the first.
func leadingEntry(h *platform.HandIn, bot *program.Source) string {
	if len(h.Uploads) == 0 {
		return h.Typed[0]
	}
	if bot != nil && len(h.Uploads) > 1 {
		return filepath.Base(bot.Path())
	}
	return h.Uploads[0].Name
}
