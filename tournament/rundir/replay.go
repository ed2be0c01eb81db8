package rundir

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/safefile"
)

const replaySuffix = ".json.gz"

// ReplayPath returns where a folder keeps a game's replay, if it keeps replays.
func ReplayPath(dir, gameID string) string {
	return filepath.Join(ReplaysDir.In(dir), gameID+replaySuffix)
}

// HasReplay reports whether a folder has kept a game's replay.
func HasReplay(dir, gameID string) bool {
	_, err := os.Stat(ReplayPath(dir, gameID))
	return err == nil
}

// ReplayIDs returns the id of each game whose replay a folder has, in order.
func ReplayIDs(dir string) (ids []string, err error) {
	entries, err := os.ReadDir(ReplaysDir.In(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		if id, isReplay := strings.CutSuffix(entry.Name(), replaySuffix); isReplay {
			ids = append(ids, id)
		}
	}
	return ids, nil
}

// OfReplay returns the folder among whose replays, voided or not, a file lies, or "". It follows links.
func OfReplay(path string) string {
	replays := filepath.Dir(safefile.RealPath(path))
	if name := File(filepath.Base(replays)); name != ReplaysDir && name != VoidedDir {
		return ""
	}
	return filepath.Dir(replays)
}

// ErrOtherGame marks the error for a replay that is not that of its row.
var ErrOtherGame = errors.New("it is the replay of another game")

// ReadReplay reads the replay of a folder's game, and checks that it has the result of the
// game's row. An error names the file, and is an [fs.PathError] if that cannot be read.
func ReadReplay(dir, gameID string, row replay.Result) (*replay.Replay, error) {
	r, err := readAgreeing(ReplayPath(dir, gameID), row)
	if !errors.Is(err, ErrOtherGame) {
		return r, err
	}
	log, err := ReadVoidLog(dir) // The game's voiding may have been cut off.
	if err != nil {
		return nil, err
	}
	return readAgreeing(log.ReplayPath(dir, gameID), row)
}

func readAgreeing(path string, row replay.Result) (*replay.Replay, error) {
	r, err := replay.ReadFile(path)
	if err == nil && !Agree(row, r) {
		return nil, fmt.Errorf("%s: %w", path, ErrOtherGame)
	}
	return r, err
}

// Agree reports whether a row and a replay tell of the same play with the same result,
// whatever they call the bots and the map.
func Agree(row replay.Result, r *replay.Replay) bool {
	sameFault := func(a, b replay.Fault) bool { return a.Player == b.Player && a.Kind == b.Kind }
	return row.Winner == r.Result.Winner && row.Reason == r.Result.Reason && row.Hash == r.Result.Hash &&
		row.Turns == r.Result.Turns && row.Ships == r.Result.Ships && slices.EqualFunc(row.Faults, r.Result.Faults, sameFault)
}
