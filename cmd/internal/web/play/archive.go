package play

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/cli/output"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// An Archive saves each finished game in a new file. A name that is taken gets a number.
type Archive struct {
	// Path names the first file. If it is empty, a game is named after its players and map,
	// in the current folder.
	Path string
}

// Check reports why a game could not be saved, before any is played.
func (a Archive) Check() error {
	if a.Path == "" {
		if _, err := output.Check(fmt.Sprintf("%s-%d.json", Human, os.Getpid()), output.Replay); err != nil {
			return fmt.Errorf("a game cannot be saved in this folder, so name a file with --replay: %w", err)
		}
		return nil
	}
	if _, err := os.Lstat(a.Path); err == nil {
		return fmt.Errorf("--replay: %s already exists, and a game by hand replaces nothing", a.Path)
	}
	_, err := output.Check(a.Path, output.Replay)
	return err
}

// save returns the file's name.
func (a Archive) save(game *replay.Replay) (string, error) {
	path, err := claim(cmp.Or(a.Path, usualName(game.Result)))
	if err != nil {
		return "", err
	}
	target, err := output.Check(path, output.Replay)
	if err == nil {
		err = target.Write(func(w io.Writer) error { return viewer.WriteReplay(w, game, path) })
	}
	if err != nil {
		return "", errors.Join(err, os.Remove(path))
	}
	return path, nil
}

// usualName returns one such as human-vs-bully-map92.json.
func usualName(r replay.Result) string {
	unsafe := regexp.MustCompile(`[^\pL\pN+]+`)
	plain := func(name string) string {
		return strings.Trim(fmt.Sprintf("%.20s", unsafe.ReplaceAllString(name, "-")), "-")
	}
	return fmt.Sprintf("%s-vs-%s-%s.json", plain(r.Bots[0]), plain(r.Bots[1]), plain(r.Map))
}

// claim makes an empty file at the first that is free of game.json, game-2.json and so on.
func claim(first string) (string, error) {
	ending := regexp.MustCompile(`(?i)(\.\w+)?(\.gz)?$`).FindString(first)
	for n, path := 2, first; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return path, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(first, ending), n, ending)
	}
}

// beaten returns the bots that have lost to the human in the current folder's games.
func (Archive) beaten() (names []string) {
	paths, _ := filepath.Glob("*" + Human + "-*.json") // The pattern is valid.
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			continue
		}
		game, err := replay.Read(file)
		file.Close()
		if err != nil {
			continue
		}
		if r := game.Result; r.Winner != engine.Neutral && r.Bots[r.Winner-1] == Human {
			names = append(names, r.Bots[r.Winner.Opponent()-1])
		}
	}
	return names
}
