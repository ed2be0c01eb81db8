package output

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// runFiles are the names at the top of a run's folder, as docs/formats.md lists them.
var runFiles = []string{
	"manifest.json", "maps.jsonl", "games.jsonl", "commands.jsonl", "unsynced.json", "damaged.txt", "students.json", "tokens.json",
	"report.html", "tuning.html", "replays", "bots", "samples", "state", "uploads", "pages-1", "lock", "manifest.lock", "students.lock",
}

// runThatOwns returns the folder of a run that has, or may come to have, a file at an
// absolute path. Without one it returns "".
func runThatOwns(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if slices.Contains(runFiles, strings.ToLower(filepath.Base(path))) && isRun(filepath.Dir(path)) {
			return filepath.Dir(path)
		}
	}
	return ""
}

// isRun is true even of a folder that is damaged, or from a later release.
func isRun(dir string) bool {
	manifest, _ := os.ReadFile(filepath.Join(dir, "manifest.json"))
	return strings.Contains(string(manifest), `"planetwars-tournament"`)
}
