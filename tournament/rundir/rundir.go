// Package rundir describes the folder of a run: a tournament, a league or a tuning. It alone
// knows the names of the files, and what the manifest and a game's row hold. docs/formats.md
// describes them.
//
// To read a folder's games and results, use the package tournament.
package rundir

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is the name of a file or folder at the top of a run's folder.
type File string

// These hold a run's games, and the bots that played them.
const (
	ManifestFile File = "manifest.json"
	MapsFile     File = "maps.jsonl"
	GamesFile    File = "games.jsonl"
	CommandsFile File = "commands.jsonl"
	RequestsFile File = "requests.json"
	UnsyncedFile File = "unsynced.json"
	DamagedFile  File = "damaged.txt"
	LockFile     File = "lock"
	ReplaysDir   File = "replays"
	BotsDir      File = "bots"
	VoidedFile   File = "voided.json"
	VoidedDir    File = "voided"

	manifestLockFile File = "manifest.lock"
	samplesDir       File = "samples"
	stateDir         File = "state"
)

// These hold a course's students, and what they have sent.
const (
	StudentsFile     File = "students.json"
	StudentsLockFile File = "students.lock"
	TokensFile       File = "tokens.json"
	UploadsDir       File = "uploads"
)

// NoticeFile is Markdown that the organiser may write for the website. No run makes it.
const NoticeFile File = "notice.md"

// These are pages, which can be made again from the rest. When a game's page can no longer read
// the data of an earlier release, raise the number in PagesDir.
const (
	ReportFile File = "report.html"
	TuningFile File = "tuning.html"
	PagesDir   File = "pages-1"
)

var files = []File{
	ManifestFile, MapsFile, GamesFile, CommandsFile, RequestsFile, UnsyncedFile, DamagedFile, LockFile, ReplaysDir, BotsDir, VoidedFile, VoidedDir,
	manifestLockFile, samplesDir, stateDir, StudentsFile, StudentsLockFile, TokensFile, UploadsDir, ReportFile, TuningFile, PagesDir,
}

// In returns the file's path in a run's folder.
func (f File) In(dir string) string { return filepath.Join(dir, string(f)) }

// IsRun reports whether a folder's manifest is a run's, even one that is damaged or from a
// later release.
func IsRun(dir string) bool {
	path := ManifestFile.In(dir)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	const mostRead = 16 << 20
	text, _ := io.ReadAll(io.LimitReader(file, mostRead)) // What could be read is enough.
	return bytes.Contains(text, []byte(`"`+manifestFormat.Name+`"`))
}

// Stranger returns the name of an entry that a run cannot have left before it wrote its
// manifest, or "" if the folder has none.
func Stranger(dir string) (string, error) {
	entries, err := os.ReadDir(dir)
	for _, e := range entries {
		name := e.Name()
		if name[0] != '.' && name != string(LockFile) && !strings.HasPrefix(name, string(ManifestFile)) && name != "lost+found" {
			return name, nil
		}
	}
	return "", err
}

// Owner returns the folder of the run that has, or may come to have, a file at an absolute
// path. Without one it returns "".
func Owner(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if slices.Contains(files, File(strings.ToLower(filepath.Base(path)))) && IsRun(filepath.Dir(path)) {
			return filepath.Dir(path)
		}
	}
	return ""
}
