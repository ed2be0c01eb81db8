package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/tournament/program/internal/archive"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// unpack gives an archive or a loose file a folder of its own in scratch, and
// finds the bot there.
func (s *Source) unpack(ctx context.Context, scratch string) error {
	file := s.path
	if s.main != "" { // the archive is all that a folder holds
		file = filepath.Join(s.root, s.main)
		if !paths.Within(paths.Real(file), s.root) {
			return fmt.Errorf("%s is a link that leads out of the bot's folder", s.main)
		}
	}
	name := filepath.Base(file)
	stem, isArchive := archive.Cut(name)
	dir := filepath.Join(scratch, stem)
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	var err error
	if isArchive {
		err = archive.Unpack(ctx, file, dir)
	} else {
		err = copyLoose(file, filepath.Join(dir, name))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}

	args := texts(s.command)
	s.packed, s.launch = false, launch{detached: true}
	s.unpacked.dir, s.unpacked.origin = dir, file
	if !isArchive {
		s.unpacked.origin = filepath.Dir(file)
	}
	if !isArchive && s.template == nil {
		s.root, s.dir, s.main, s.folder = dir, dir, name, true
		return nil
	}
	if err := s.findInFolder(dir, args); err != nil {
		return errors.New(strings.ReplaceAll(err.Error(), dir, file))
	}
	return nil
}

func copyLoose(from, to string) error {
	if snapshot.StampAt(from).Size > snapshot.MaxBytes {
		return fmt.Errorf("it holds %w", snapshot.ErrTooLarge)
	}
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	return snapshot.WriteNew(to, file, hasShebang(from) || isBinary(from))
}
