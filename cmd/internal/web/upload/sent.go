package upload

import (
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/tournament/rundir"
)

// OpenSent opens the file of a league's upload as it was sent, and returns the name that it had.
// It needs no open inbox.
func OpenSent(dir, id string) (file *os.File, name string, err error) {
	folder := filepath.Join(rundir.UploadsDir.In(dir), id)
	r, err := readRecord(folder)
	if err != nil {
		return nil, "", err
	}
	file, err = os.Open(filePath(folder, r.Upload.File))
	return file, r.Upload.File, err
}
