// Package report prints a tournament's results for people and for programs.
package report

import (
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/alias"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Formats lists what [Report.Write] can print.
var Formats = []string{"table", "markdown", "csv", "excel", "json"}

// Options say how to print results.
type Options struct {
	Format string
	ByMap  bool // add a win table for each map
	Width  int  // of the terminal; 0 means that lines may be long
}

// A Report is results, with what is known of the students among the entrants.
type Report struct {
	tournament.Results // in which those who handed in nothing are absent

	Aliases  alias.Table
	Notes    []string // for the organiser, about the roster
	students map[string]course.Student
}

// New joins results with their folder's book.
func New(results *tournament.Results, book *course.Book) *Report {
	r := &Report{Results: *results}
	var missing []course.Student
	r.students, missing, r.Notes = book.Students(entrants(results))
	r.Absent = slices.Clone(r.Absent)
	for _, s := range missing {
		r.students[s.Name] = s
		absence := tournament.Absence{Name: s.Name, Cause: noHandIn}
		if s.Unsure {
			absence.Cause = noSureHandIn
		}
		r.Absent = append(r.Absent, absence)
	}
	r.Aliases = Aliases(r.students)
	return r
}

const (
	noHandIn     = "handed in nothing"
	noSureHandIn = "no hand-in is surely this student's"
)

// harmlessCause matches those that quote nothing of a student's.
var harmlessCause = regexp.MustCompile(`^(|` + noHandIn + `|` + noSureHandIn + `|version \d+ has not played yet)$`)

// entrants returns the name of everyone in the results, and of no earlier version.
func entrants(r *tournament.Results) (names []string) {
	for _, s := range r.Standings {
		names = append(names, s.Name)
	}
	for _, a := range r.Absent {
		names = append(names, a.Name)
	}
	return append(names, retired(r)...)
}

func retired(r *tournament.Results) (names []string) {
	for _, s := range r.Former {
		if isRetired(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// isRetired tells a former entrant from a former version.
func isRetired(former tournament.Standing) bool { return entrantOf(former) == former.Name }

// Aliases returns those of the students.
func Aliases(students map[string]course.Student) alias.Table {
	aliases := alias.Table{}
	for name, s := range students {
		if s.Alias != "" {
			aliases[name] = s.Alias
		}
	}
	return aliases
}

// Public returns the report under the aliases, with nothing else of the students.
func (r *Report) Public() *Report { return r.Masked(r.Aliases.Public(), nil) }

// Masked returns the report as one reader sees it. It tells who the students are only
// where knows is true of their names, and so never if that is nil.
func (r *Report) Masked(m alias.Mask, knows func(name string) bool) *Report {
	p := &Report{Results: r.Results, students: map[string]course.Student{}}
	for name, s := range r.students {
		if knows != nil && knows(name) {
			p.students[m.Name(name)] = s
		}
	}
	mask := func(name, cause string) (string, string) {
		if !m.Reads(name) && !harmlessCause.MatchString(cause) {
			cause = "the cause is " + alias.Withheld + "; the gradebook has it"
		}
		return m.Name(name), cause
	}
	p.Standings, p.Former, p.Absent = slices.Clone(r.Standings), slices.Clone(r.Former), slices.Clone(r.Absent)
	for _, standings := range [][]tournament.Standing{p.Standings, p.Former} {
		for i, s := range standings {
			standings[i].Name, standings[i].Problem = mask(s.Name, s.Problem)
		}
	}
	for i, a := range p.Absent {
		p.Absent[i].Name, p.Absent[i].Cause = mask(a.Name, a.Cause)
	}
	p.Anchor = m.Name(r.Anchor)
	if r.WeakLink != nil {
		p.WeakLink = new(*r.WeakLink)
		p.WeakLink.Bots = m.Names(r.WeakLink.Bots)
	}
	return p
}

// Write prints the results. They do not depend on timing, unless a bot was late. Tables
// are public; the formats for programs have the real names.
func (r *Report) Write(w io.Writer, o Options) error {
	switch o.Format {
	case "csv", "excel":
		return writeCSV(w, o, func(write func(...string)) { r.csvRows(write, o.ByMap) })
	case "json":
		return writeJSON(w, r.summarizeWithTables(o.ByMap))
	}
	return r.Public().writeTables(w, o)
}

// zero says what Elo 0 is.
func (r *Report) zero() string {
	if r.Anchor != "" {
		return r.Anchor
	}
	return "the mean of the bots"
}

// Warnings returns a sentence for each reason not to take the table as final.
func (r *Report) Warnings() []string {
	warnings := []string{}
	if r.Unplayed > 0 {
		warnings = append(warnings, fmt.Sprintf("The run is unfinished: %s of %s.", text.Number(r.Games), text.Count(r.Games+r.Unplayed, "game")))
	}
	if link := r.WeakLink; link != nil {
		how := "few games link"
		if link.Pairs == 0 {
			how = "no chain of games links"
		}
		warnings = append(warnings, fmt.Sprintf("The field is too thinly connected to rank: %s %s with %s.", how, link.Bots[0], link.Bots[1]))
	}
	return warnings
}

func (r *Report) isLeague() bool { return len(r.Standings) > 0 && r.Standings[0].Version > 0 }

// A grid is which rows and columns of a win table to show, as places in the standings.
type grid struct{ rows, columns []int }

// grid sets the rest against a panel of at least so many bots, and otherwise all against all.
func (r *Report) grid(smallestPanel int) grid {
	var all, panel, rest []int
	for i, s := range r.Standings {
		all = append(all, i)
		if s.Panel {
			panel = append(panel, i)
		} else {
			rest = append(rest, i)
		}
	}
	if len(panel) >= smallestPanel {
		return grid{rest, panel}
	}
	return grid{all, all}
}

// faultKinds are the columns of faults, in order.
var faultKinds = []struct {
	kind   replay.FaultKind
	column string
}{
	{replay.Timeout, "timeouts"}, {replay.Crash, "crashes"}, {replay.IllegalOrder, "illegal_orders"},
	{replay.BadOutput, "bad_output"}, {replay.MemoryLimit, "memory_limit"},
}

// whole rounds a rating, which is never worth more digits.
func whole(elo float64) int { return int(math.Round(elo)) }
