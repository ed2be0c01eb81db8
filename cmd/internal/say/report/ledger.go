package report

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// WriteEntrants prints a line for each student, with their names and the hand-in that counts.
func WriteEntrants(w io.Writer, entrants []*course.Entrant) error {
	rows := []table.Row{{"Entrant", "Public name", "Student", "Id", "Version", "Source", "Time"}}
	for _, e := range entrants {
		if !e.IsListed() {
			continue
		}
		students := e.Students()
		if students == nil {
			students = make([]course.Row, 1)
		}
		for _, s := range students {
			rows = append(rows, append(table.Row{text.Line(e.Name), text.Line(cmp.Or(e.Public, e.Name)), text.Line(s.Name), text.Line(s.ID)}, handInCells(e, e.Graded(0))...))
		}
	}
	if len(rows) == 1 {
		_, err := fmt.Fprintln(w, "The folder knows of no students.")
		return err
	}
	_, err := fmt.Fprintln(w, page{}.render(rows, namesOnly))
	return err
}

// handInCells takes nil for none.
func handInCells(e *course.Entrant, h *course.HandIn) table.Row {
	if h == nil {
		return table.Row{"-", "", ""}
	}
	d, version, when := describeHandIn(e, h), "-", ""
	if d.Version > 0 {
		version = strconv.Itoa(d.Version)
	}
	if !d.Time.IsZero() {
		when = d.Time.Local().Format("2006-01-02 15:04")
	}
	if d.Late {
		when = strings.TrimSpace(when + " late")
	}
	return table.Row{version, d.Source, when}
}

// WriteHandIns prints who an entrant is, and all that they have handed in.
func WriteHandIns(w io.Writer, e *course.Entrant) error {
	p := newPage(w, Options{})
	fmt.Fprintf(p, "%s is %s in public.\n", text.Line(e.Name), text.Line(cmp.Or(e.Public, e.Name)))
	for _, r := range e.Members {
		fmt.Fprintf(p, "On the roster: %s\n", text.Line(r.Describe()))
	}
	for _, account := range e.KnownAs() {
		fmt.Fprintf(p, "Known as: %s\n", text.Line(account))
	}
	if e.HandIns() == nil {
		p.sentences("No hand-in is on record.")
		return p.Flush()
	}
	rows := []table.Row{{"Version", "Source", "Time", "Verdict"}}
	for _, h := range e.HandIns() {
		rows = append(rows, append(handInCells(e, h), text.Line(describeHandIn(e, h).Verdict)))
	}
	fmt.Fprintf(p, "\n%s\n", p.render(rows, namesOnly))
	return p.Flush()
}
