package viewer

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/planetwars/planetwars/cmd/internal/alias"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// What a tournament's folder gains for viewing. The games share one page, which
// loads each one's data as a script. Rename pagesDir when gameData changes, so
// that older data is made anew.
const (
	ReportFile = "report.html"
	pagesDir   = "pages-1"
)

func dataPath(dir, gameID string) string { return filepath.Join(dir, pagesDir, gameID+".js") }

// HasGame reports whether a game in a tournament's folder is ready to view, under the
// aliases that have the stamp.
func HasGame(dir, gameID, stamp string) bool {
	file, err := os.Open(dataPath(dir, gameID))
	if err != nil {
		return false
	}
	defer file.Close()
	want := dataStart(stamp)
	start := make([]byte, len(want))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == want
}

func dataStart(stamp string) string {
	const assignment = `document.getElementById("data").textContent = "`
	if stamp == "" {
		return assignment
	}
	return "// " + stamp + "\n" + assignment
}

// AddGame makes a game in a tournament's folder ready to view. The stamp is that of its
// bots' aliases.
func AddGame(dir, gameID, stamp string, g Game) error {
	return writeWhole(dataPath(dir, gameID), func(w io.Writer) error {
		return writePacked(w, dataStart(stamp), "\";\n", g.writeData)
	})
}

// writeWhole makes a file appear complete or not at all.
func writeWhole(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := fmt.Sprintf("%s.%d.tmp", path, os.Getpid())
	if err := os.WriteFile(draft, data.Bytes(), 0o666); err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.Rename(draft, path)
}

// WriteReport writes the report of the tournament in dir, linking the games
// that have been added. The summary is the public results in JSON form. It calls
// step for each map and game, and gives up if that fails.
func WriteReport(dir string, folder *tournament.Folder, summary any, aliases alias.Table, step func() error) error {
	err := writeWhole(filepath.Join(dir, pagesDir, "game.html"), func(w io.Writer) error {
		return writePage(w, "game", func(w io.Writer) error {
			_, err := io.WriteString(w, dataTag("data")+dataEnd)
			return err
		})
	})
	if err != nil {
		return err
	}
	return writeWhole(filepath.Join(dir, ReportFile), func(w io.Writer) error {
		return writePage(w, "report", func(w io.Writer) error {
			return writePacked(w, dataTag("data"), dataEnd, func(w io.Writer) error {
				return writeReportData(json.NewEncoder(w), dir, folder, summary, aliases, step)
			})
		})
	})
}

// writeReportData writes a line at a time, so that no run is too long to hold.
// web/report/data.js describes the lines.
func writeReportData(lines *json.Encoder, dir string, folder *tournament.Folder, summary any, aliases alias.Table, step func() error) error {
	if err := lines.Encode(map[string]any{"summary": summary, "pages": pagesDir}); err != nil {
		return err
	}
	for m, err := range folder.Maps() {
		if err == nil {
			err = lines.Encode(map[string]any{"map": m.Name, "planets": thumbnail(m.Start)})
		}
		if err := cmp.Or(err, step()); err != nil {
			return err
		}
	}
	for g, err := range folder.Games() {
		if err == nil {
			r := aliases.Result(g.Result)
			err = lines.Encode(reportGame{g.ID, r.Map, r.Bots, r.Winner, r.Reason, r.Turns, r.Ships, r.Faults, HasGame(dir, g.ID, aliases.Stamp(g.Bots))})
		}
		if err := cmp.Or(err, step()); err != nil {
			return err
		}
	}
	return nil
}

type reportGame struct {
	ID       string         `json:"id"`
	Map      string         `json:"map"`
	Bots     [2]string      `json:"bots"`
	Winner   engine.Player  `json:"winner"`
	Reason   engine.Reason  `json:"reason"`
	Turns    int            `json:"turns"`
	Ships    [2]int         `json:"ships"`
	Faults   []replay.Fault `json:"faults"`
	Viewable bool           `json:"viewable"`
}

// thumbnail returns each planet's x, y, radius and owner in a square of side 200.
func thumbnail(s *engine.State) (planets table) {
	const side = 200
	l := newLayout(s.Board, side)
	for i, p := range s.Planets {
		x, y := l.place(i)
		planets = append(planets,
			int(x+(side-l.width)/2), int(y+(side-l.height)/2), int(math.Ceil(l.radius(i))), int(p.Owner))
	}
	return planets
}
