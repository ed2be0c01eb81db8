package program

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
)

// A packed bot is an archive, or a class's loose file.
type packed struct {
	finder
	file string
	args []string
}

// open gives the bot a folder of its own in scratch, and finds it there.
func (p packed) open(ctx context.Context, scratch *scratch) (*site, error) {
	top, err := scratch.folder("unpacked")
	if err != nil {
		return nil, err
	}
	name := filepath.Base(p.file)
	stem, isArchive := archive.Cut(name)
	dir, known := filepath.Join(top, stem), p.file
	if err := os.Mkdir(dir, 0o777); err != nil {
		return nil, err
	}
	if isArchive {
		err = archive.Unpack(ctx, p.file, dir)
	} else {
		known, err = filepath.Dir(p.file), archive.CopyLoose(p.file, filepath.Join(dir, name))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	s, err := p.findIn(dir)
	if err != nil {
		return nil, archive.Reword(err, dir, p.file)
	}
	s.aliases = []string{dir, known}
	return s, nil
}

func (p packed) findIn(dir string) (*site, error) {
	if !archive.Is(p.file) && len(p.class.run) == 0 {
		s, _, err := p.declare(launch{root: dir, dir: dir, main: filepath.Base(p.file), folder: true})
		return s, err
	}
	found, err := p.inFolder(dir, p.args)
	if err != nil {
		return nil, err
	}
	switch found := found.(type) {
	case *site:
		return found, nil
	case local:
		return found.site, nil
	}
	return nil, ErrNoBot // It is only another archive.
}
