package upload

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// Unjudged returns a league's uploads that have been accepted, and may yet change what plays. A
// server may be taking uploads meanwhile.
func Unjudged(dir string) (uploads []Upload, err error) {
	inbox := rundir.UploadsDir.In(dir)
	found, err := os.ReadDir(inbox)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, f := range found {
		if !f.IsDir() || strings.HasPrefix(f.Name(), partialPrefix) {
			continue
		}
		r, err := readRecord(filepath.Join(inbox, f.Name()))
		if err != nil {
			return nil, err
		} else if !r.Upload.State.IsFinal() {
			uploads = append(uploads, r.Upload)
		}
	}
	return uploads, nil
}
