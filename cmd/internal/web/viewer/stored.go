package viewer

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// A game's data is stored as a script, whose first line is its stamp. The stamp stands for
// whatever the page shows that is not in the replay, such as the bots' present names.
const (
	stampPrefix = "// "
	gamePrefix  = "\n" + `document.getElementById("data").textContent = "`
	gameSuffix  = "\";\n"
)

// DataPath returns where a folder keeps the data of a game's page. It spreads the games
// over 256 folders, as many hosts and file managers cannot cope with a million files in one.
func DataPath(dir, gameID string) string {
	return filepath.Join(rundir.PagesDir.In(dir), gameID[:2], gameID+".js")
}

// flatDataPath is where the first release put a game's data.
func flatDataPath(dir, gameID string) string {
	return filepath.Join(rundir.PagesDir.In(dir), gameID+".js")
}

// HasGame reports whether a game in a tournament's folder is ready to view: its data is
// there to the end, and has the stamp.
func HasGame(dir, gameID, stamp string) bool {
	file, err := os.Open(DataPath(dir, gameID))
	if err != nil {
		return false
	}
	defer file.Close()
	return holds(file, 0, stampPrefix+stamp+gamePrefix) && endsWith(file, gameSuffix)
}

func endsWith(file *os.File, want string) bool {
	info, err := file.Stat()
	return err == nil && holds(file, info.Size()-int64(len(want)), want)
}

func holds(file io.ReaderAt, offset int64, want string) bool {
	got := make([]byte, len(want))
	_, err := file.ReadAt(got, offset)
	return err == nil && string(got) == want
}

// AddGame makes a game in a tournament's folder ready to view. It needs no draft, because
// [HasGame] knows a file that was cut short. It leaves no older data of the game, which may
// hold a name that has since been given an alias.
func AddGame(dir, gameID, stamp string, g Game) error {
	var data bytes.Buffer
	if err := writePacked(&data, stampPrefix+stamp+gamePrefix, gameSuffix, g.WriteData); err != nil {
		return err
	}
	path := DataPath(dir, gameID)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path, data.Bytes(), 0o666); err != nil {
		return err
	}
	if err := os.Remove(flatDataPath(dir, gameID)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// HasPages reports whether a folder has a report, or the page of any game.
func HasPages(dir string) bool {
	return slices.ContainsFunc([]rundir.File{rundir.ReportFile, rundir.PagesDir}, func(name rundir.File) bool {
		_, err := os.Stat(name.In(dir))
		return err == nil
	})
}
