package program

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/tournament/program/internal/snapshot"
)

// A summary is what keeping a bot needs to know of another version in the store.
type summary struct {
	dir   string
	from  fs.FileInfo // It is the record's, from before that was read.
	names []string
	large map[string]string // It has the paths of the files that are worth sharing, by hash.
}

// survey summarises the versions in a store that can be read. Other processes may
// have changed any, so it looks at every record, but reads only those that are new
// to it. The workspace must be locked.
func (w *Workspace) survey(store string) (versions []*summary) {
	folders, _ := os.ReadDir(store) // There may be none yet.
	surveyed := make(map[string]*summary, len(folders))
	for _, folder := range folders {
		dir := filepath.Join(store, folder.Name())
		if version := summarise(dir, w.surveyed[dir]); version != nil {
			surveyed[dir] = version
			versions = append(versions, version)
		}
	}
	w.surveyed = surveyed
	return versions
}

// summarise returns earlier if that still holds, and nil if dir has no record to read.
func summarise(dir string, earlier *summary) *summary {
	info, err := os.Stat(filepath.Join(dir, recordFile))
	if err != nil {
		return nil
	}
	if earlier != nil && os.SameFile(earlier.from, info) && snapshot.StampOf(earlier.from) == snapshot.StampOf(info) {
		return earlier
	}
	r, err := readRecord(dir)
	if err != nil {
		return nil
	}
	version := &summary{dir: dir, from: info, names: r.Names, large: map[string]string{}}
	for _, e := range r.Files {
		if path := r.place(dir, e.Path); e.Link == "" && snapshot.StampAt(path).Size >= worthSharing {
			version.large[e.SHA256] = path
		}
	}
	return version
}
