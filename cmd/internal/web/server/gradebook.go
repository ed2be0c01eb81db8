package server

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/report"
	"github.com/planetwars/planetwars/tournament"
)

// A csvAnswer is a file, with what a command would say of it on stderr.
type csvAnswer struct {
	CSV      string   `json:"csv"`
	Summary  string   `json:"summary,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
}

func (s *Server) gradebook(r *request, q *query) (any, error) {
	format := q.text("format")
	var points float64
	if slices.Contains(report.GradeFormats, format) {
		var ok bool
		if points, ok = report.ParsePoints(q.text("points")); !ok {
			q.fail("the format %s needs the points of the assignment, such as 10", format)
		}
	} else if format != "csv" && format != "excel" {
		q.fail("format must be csv, excel, canvas or moodle, not %q", format)
	}
	if err := q.check(); err != nil {
		return nil, err
	}
	answer, err := writeGradebook(r.Context(), s.options.Dir, format, points)
	if err != nil {
		return nil, refuse(http.StatusConflict, "%v", err)
	}
	return answer, nil
}

// writeGradebook reads the folder afresh, since an edition may lag behind it or outlast its damage.
func writeGradebook(ctx context.Context, dir, format string, points float64) (csvAnswer, error) {
	folder, err := tournament.NewFolder(dir)
	if err != nil {
		return csvAnswer{}, err
	}
	if _, err := folder.Update(ctx); err != nil {
		return csvAnswer{}, err
	}
	ledger, err := course.Read(dir)
	if err != nil {
		return csvAnswer{}, err
	}
	r := report.New(folder.Results(), ledger)
	var csv strings.Builder
	var notes []string
	if points > 0 {
		notes, err = r.WriteGrades(&csv, format, points)
	} else {
		notes, err = r.Warnings(), r.Write(&csv, report.Options{Format: format})
	}
	if unsettled := ledger.CheckSettled(); unsettled != nil {
		notes = append(notes, unsettled.Error())
	}
	return csvAnswer{CSV: csv.String(), Warnings: slices.Concat(r.Notes, notes)}, err
}
