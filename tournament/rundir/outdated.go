package rundir

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
)

// outdatedNotice needs nothing of the page that it ends, which may be from any release.
const outdatedNotice = `<p id="outdated" class="card bad" role="alert">These results are out of date: their folder has changed since.
To make this page anew, run <code>planetwars report DIR --format html</code></p>
<script>document.body.prepend(document.getElementById("outdated"))</script>
`

// OutdateReport has a folder's report, if it has one, say that it is out of date. Call it before
// a change to the results, as the process may not live to write the next report.
func OutdateReport(dir string) error {
	file, err := os.OpenFile(ReportFile.In(dir), os.O_RDWR|os.O_APPEND, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	end := make([]byte, len(outdatedNotice))
	if size, err := file.Seek(0, io.SeekEnd); err == nil {
		_, _ = file.ReadAt(end, size-int64(len(end))) // A shorter file lacks the notice.
	}
	if string(end) != outdatedNotice {
		_, err = file.WriteString(outdatedNotice)
	}
	return errors.Join(err, file.Close())
}

// outdateReport does so unless the folder has this manifest already.
func (m Manifest) outdateReport(dir string) error {
	old, _ := ReadManifest(dir) // One that cannot be read differs.
	before, _ := json.Marshal(old)
	if after, _ := json.Marshal(m); string(before) == string(after) {
		return nil
	}
	return OutdateReport(dir)
}
