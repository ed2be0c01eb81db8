package rundir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/planetwars/planetwars/tournament/safefile"
)

var voidLogFormat = Format{Name: "planetwars-voided", Version: 1}

// A VoidLog is the record of the games that the organiser has voided.
type VoidLog struct {
	Format
	Games []Voiding `json:"games"` // The oldest is first, and a game may be there more than once.

	// Pending means that the games file and the replays may still have the last one's old game.
	// Its new game counts all the same.
	Pending bool `json:"pending,omitempty"`
}

// A Voiding is the replacement of a game by another with the same id.
type Voiding struct {
	Time   time.Time `json:"time"`
	Reason string    `json:"reason"` // It may hold real names.
	Old    Game      `json:"old"`
	New    Game      `json:"new"`

	// These name files in [VoidedDir], unless the game had no replay.
	OldReplay string `json:"old_replay,omitempty"`
	NewReplay string `json:"new_replay,omitempty"`
}

// ReadVoidLog returns an empty log for a folder in which no game has been voided.
func ReadVoidLog(dir string) (log VoidLog, err error) {
	path := VoidedFile.In(dir)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return log, nil
	} else if err != nil {
		return log, err
	}
	err = voidLogFormat.Decode(path, data, &log)
	return log, err
}

// Write replaces a folder's log in one step.
func (l VoidLog) Write(dir string) error {
	l.Format = voidLogFormat
	return safefile.WriteJSON(VoidedFile.In(dir), l, 0o666)
}

// Unfinished returns the voiding that is pending, or nil.
func (l VoidLog) Unfinished() *Voiding {
	if !l.Pending || len(l.Games) == 0 {
		return nil
	}
	return &l.Games[len(l.Games)-1]
}

// ReplayPath is like the function [ReplayPath], but allows for a voiding that is pending.
func (l VoidLog) ReplayPath(dir, gameID string) string {
	if v := l.Unfinished(); v != nil && v.New.ID == gameID && v.NewReplay != "" {
		return VoidedReplayPath(dir, v.NewReplay)
	}
	return ReplayPath(dir, gameID)
}

// VoidedReplayName returns the name for a replay of a voided game, given a hash of its file.
func VoidedReplayName(gameID, hash string) string { return gameID + "-" + hash + replaySuffix }

// VoidedReplayPath returns where a folder keeps the replay that a [Voiding] names.
func VoidedReplayPath(dir, name string) string {
	return filepath.Join(VoidedDir.In(dir), filepath.Base(name))
}
