package viewer

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/safefile"
)

// GamePage is the one page in [rundir.PagesDir] that a folder's games share. It loads each
// one's data as a script.
const GamePage = "game.html"

// writeWhole makes a file appear complete or not at all.
func writeWhole(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft, err := safefile.NewDraft(path, 0o666)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if _, err := data.WriteTo(draft); err != nil {
		return err
	}
	return draft.Commit()
}

// SharedPagePath returns where a folder keeps [GamePage].
func SharedPagePath(dir string) string { return filepath.Join(rundir.PagesDir.In(dir), GamePage) }

// WriteReport writes the report of the tournament in dir under a name, and the page that its games
// share. writeData gives the lines that pages/report reads. The stamp, if any, is for [HasReport].
func WriteReport(dir string, name rundir.File, stamp string, writeData func(io.Writer) error) error {
	err := writeWhole(SharedPagePath(dir), func(w io.Writer) error {
		return writePage(w, gameBundle, func(w io.Writer) error {
			_, err := io.WriteString(w, dataTag("data")+dataEnd)
			return err
		})
	})
	if err != nil {
		return err
	}
	return writeWhole(name.In(dir), func(w io.Writer) error {
		err := writePage(w, reportBundle, func(w io.Writer) error { return writePacked(w, dataTag("data"), dataEnd, writeData) })
		if err != nil || stamp == "" {
			return err
		}
		_, err = io.WriteString(w, reportEnd(stamp))
		return err
	})
}

func reportEnd(stamp string) string { return "<!-- " + stamp + " -->\n" }

// HasReport reports whether a folder has a report with the stamp, and the page that its games share.
func HasReport(dir, stamp string) bool {
	if _, err := os.Stat(SharedPagePath(dir)); err != nil {
		return false
	}
	file, err := os.Open(rundir.ReportFile.In(dir))
	if err != nil {
		return false
	}
	defer file.Close()
	return endsWith(file, reportEnd(stamp))
}
