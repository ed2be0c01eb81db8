// Package report prints a tournament's results for people and for programs.
package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/course/alias"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// Formats lists what [Report.Write] can print.
var Formats = []string{"table", "markdown", "csv", "excel", "json"}

// Options say how to print results.
type Options struct {
	Format string
	ByMap  bool // It adds a win table for each map.
	Width  int  // It is the terminal's, or 0 if lines may be long.
}

// A Report is results, with what is known of the students among the entrants.
type Report struct {
	tournament.Results // In them, those who handed in nothing are absent.

	Aliases  alias.Table
	Notes    []string // They are for the organiser, about the roster.
	ledger   *course.Ledger
	students map[string]*Student // Its keys are their names in the results.
	voided   voidedGames
}

// New joins results with their folder's ledger.
func New(results *tournament.Results, ledger *course.Ledger) *Report {
	r := &Report{Results: *results, Aliases: ledger.Aliases(), Notes: ledger.Notes(), ledger: ledger}
	r.Absent, r.Former = slices.Clone(r.Absent), slices.Clone(r.Former)
	r.addStudents()
	r.voided = listVoided(results)
	if len(r.Aliases) > 0 { // Any other order would tell who is who.
		r.SortTies(r.Aliases.Name)
		slices.SortFunc(r.Absent, func(a, b rundir.Absence) int { return cmp.Compare(r.Aliases.Name(a.Name), r.Aliases.Name(b.Name)) })
		slices.SortFunc(r.Former, func(a, b tournament.Standing) int {
			return cmp.Or(cmp.Compare(r.Aliases.Name(entrantOf(a)), r.Aliases.Name(entrantOf(b))), a.Version-b.Version)
		})
	}
	return r
}

const (
	noHandIn     = "handed in nothing"
	noSureHandIn = "no hand-in is surely this student's"
	causeRetired = "retired"
)

// harmlessCause matches those that quote nothing of a student's.
var harmlessCause = regexp.MustCompile(`^(|` + noHandIn + `|` + noSureHandIn + `|` + causeRetired + `|` + course.CauseLate + `|` + tournament.NotPlayed + `|version \d+ has not played yet)$`)

// isRetired tells a former entrant from a former version.
func isRetired(former tournament.Standing) bool { return entrantOf(former) == former.Name }

// Public returns the report under the aliases, with nothing else of the students.
func (r *Report) Public() *Report { return r.Masked(r.Aliases.Public(), nil) }

// Masked returns the report as one reader sees it. It tells who the students are only
// where knows is true of their names, and so never if that is nil.
func (r *Report) Masked(m alias.Mask, knows func(name string) bool) *Report {
	p := &Report{Results: r.Results, students: map[string]*Student{}}
	for name, s := range r.students {
		if knows != nil && knows(name) {
			p.students[m.Name(name)] = s
		}
	}
	mask := func(name, cause string) (string, string) {
		if !m.Reads(name) && !harmlessCause.MatchString(cause) {
			cause = "the cause is " + alias.Withheld + "; the gradebook has it"
		}
		return m.Name(name), m.Output(cause)
	}
	p.Standings, p.Former, p.Waiting, p.Absent = slices.Clone(r.Standings), slices.Clone(r.Former), slices.Clone(r.Waiting), slices.Clone(r.Absent)
	for _, standings := range [][]tournament.Standing{p.Standings, p.Former, p.Waiting} {
		for i, s := range standings {
			standings[i].Name, standings[i].Problem = mask(s.Name, s.Problem)
		}
	}
	for i, a := range p.Absent {
		p.Absent[i].Name, p.Absent[i].Cause = mask(a.Name, a.Cause)
	}
	p.Anchor = m.Name(r.Anchor)
	p.voided = r.voided.masked(m)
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

// pairsEquals reports whether the games were chosen by a league, and so were not the same for all.
func (r *Report) pairsEquals() bool { return r.League && r.Finals == nil }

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
	if r.Finals != nil && r.Finals.Hidden {
		warnings = append(warnings, "The results are hidden from entrants until the organiser reveals them.")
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
