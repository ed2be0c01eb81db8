package program

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/planetwars/planetwars/tournament/program/internal/cache"
	"github.com/planetwars/planetwars/tournament/program/internal/paths"
	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// A memory carries a bot's state from one game to the next.
type memory interface {
	// load puts the state in a fresh copy's root.
	load(root string) error
	// save takes it from a root in which a game has been played.
	save(root *os.Root, maxBytes int64) error
}

type noMemory struct{}

func (noMemory) load(string) error          { return nil }
func (noMemory) save(*os.Root, int64) error { return nil }

// Learns reports whether the bot names files that it keeps from one game to the next.
func (p *Program) Learns() bool { return len(p.site.state) > 0 }

// Learner is like [Program.Player] for one game of a bot that learns, after it has played so
// many. Its games must not overlap. The folder dir, or one of the program's if that is "",
// keeps its state under the number of games, so a game that is played again starts alike.
func (p *Program) Learner(name, dir string, played int) referee.Player {
	return p.playerWith(name, &folderMemory{program: p, dir: dir, played: played})
}

type folderMemory struct {
	program *Program
	dir     string
	played  int
}

func (m *folderMemory) after(games int) string { return filepath.Join(m.dir, strconv.Itoa(games)) }

// latest removes all states but the one to start from, and returns that or "". It is a later
// one only if games have been lost, as by a power cut.
func (m *folderMemory) latest() (dir string, err error) {
	entries, _ := os.ReadDir(m.dir) // There may be none yet.
	var counts []int
	for _, e := range entries {
		if count, err := strconv.Atoi(e.Name()); err == nil && m.played > 0 {
			counts = append(counts, count)
		}
	}
	slices.Sort(counts)
	if next, _ := slices.BinarySearch(counts, m.played+1); counts != nil {
		dir = m.after(counts[max(0, next-1)])
	}
	for _, e := range entries {
		if path := filepath.Join(m.dir, e.Name()); path != dir {
			err = errors.Join(err, cache.RemoveAll(path))
		}
	}
	return dir, err
}

func (m *folderMemory) load(root string) (err error) {
	if m.dir == "" {
		if m.dir, err = m.program.ownState(); err != nil {
			return err
		}
	}
	from, err := m.latest()
	if from == "" || err != nil {
		return err
	}
	err = m.eachFile(os.DirFS(root), func(name string, _ fs.FileInfo) error { return os.Remove(filepath.Join(root, name)) })
	if err != nil {
		return err
	}
	state, err := os.OpenRoot(from)
	if err != nil {
		return err
	}
	defer state.Close()
	_, err = m.copy(state, root, snapshot.MaxBytes)
	return err
}

func (m *folderMemory) save(root *os.Root, maxBytes int64) error {
	draft, to := filepath.Join(m.dir, "draft"), m.after(m.played+1)
	if err := os.MkdirAll(draft, 0o700); err != nil {
		return err
	}
	written, err := m.copy(root, draft, maxBytes)
	if err != nil {
		return fmt.Errorf("keeping the state of %s: %w", m.program.source.name, err)
	}
	return errors.Join(safefile.Sync(written...), cache.RemoveAll(to), os.Rename(draft, to))
}

// copy copies the files of the state, and returns their new paths.
func (m *folderMemory) copy(from *os.Root, to string, room int64) (written []string, err error) {
	err = m.eachFile(from.FS(), func(name string, info fs.FileInfo) error {
		if room -= info.Size(); room < 0 || len(written) == snapshot.MaxFiles {
			return fmt.Errorf("it has %w", snapshot.ErrTooLarge)
		}
		file, err := from.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // It may have become a pipe.
		if err != nil {
			return err
		}
		defer file.Close()
		path := filepath.Join(to, name)
		written = append(written, path)
		return errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), snapshot.WriteNew(path, io.LimitReader(file, info.Size()), false))
	})
	return written, err
}

func (m *folderMemory) eachFile(root fs.FS, use func(name string, info fs.FileInfo) error) error {
	return fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !paths.Match(m.program.site.state, name) {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		return use(name, info)
	})
}
