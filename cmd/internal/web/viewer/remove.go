package viewer

import (
	"errors"
	"io/fs"
	"os"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// RemoveGame removes the pages of a folder that tell of a game: its own, and the report.
func RemoveGame(dir, gameID string) error {
	for _, path := range []string{rundir.ReportFile.In(dir), DataPath(dir, gameID), flatDataPath(dir, gameID)} {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
