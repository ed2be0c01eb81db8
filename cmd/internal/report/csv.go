package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
)

// writeCSV writes the rows that fill gives. Excel takes a file for UTF-8 only if it
// starts with a byte order mark, which other readers take for part of the first heading.
func writeCSV(w io.Writer, o Options, fill func(write func(...string))) error {
	out := csv.NewWriter(w)
	if o.Format == "excel" {
		out.UseCRLF = true
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	fill(func(row ...string) { _ = out.Write(row) }) // out.Error keeps the first failure
	out.Flush()
	return out.Error()
}

// WriteRows writes a table of untrusted text as CSV.
func WriteRows(w io.Writer, rows [][]string) error {
	return writeCSV(w, Options{}, func(write func(...string)) {
		for _, row := range rows {
			cells := make([]string, len(row))
			for i := range row {
				cells[i] = cell(row[i])
			}
			write(cells...)
		}
	})
}

// csvRows gives a row for each entrant or, by map, for each bot, opponent and map.
func (r *Report) csvRows(write func(...string), byMap bool) {
	if byMap {
		r.mapRows(write)
		return
	}
	const smallestPanel = 2 // a lone gauntlet bot keeps its row, and the others their columns
	g := r.grid(smallestPanel)
	var entries []entry
	timings := r.Timings()
	for _, i := range g.rows {
		s := r.Standings[i]
		if s.Problem != "" && s.Version > 0 {
			s.Problem = fmt.Sprintf("version %d plays on, as the one added last cannot: %s", s.Version, s.Problem)
		}
		if timings[i].Doubtful > 0 {
			s.Problem += " It " + doubtNote(timings[i]) + "."
		}
		if s.Learns {
			s.Problem += " It " + LearnsNote + "."
		}
		entries = append(entries, entry{s, r.WinTable[i], r.students[s.Name]})
	}
	for _, s := range r.Former {
		if isRetired(s) {
			s.Problem = "retired"
			entries = append(entries, entry{Standing: s, student: r.students[s.Name]})
		}
	}
	for _, a := range r.Absent {
		entries = append(entries, entry{Standing: tournament.Standing{Name: a.Name, Problem: a.Cause}, student: r.students[a.Name]})
	}

	columns := slices.Concat(resultColumns(), r.opponentColumns(g.columns), r.laterColumns(), studentColumns(entries))
	row := make([]string, len(columns))
	for i, c := range columns {
		row[i] = c.heading
	}
	write(row...)
	for _, e := range entries {
		for i, c := range columns {
			row[i] = c.value(e)
		}
		write(row...)
	}
}

// An entry is a row of the gradebook.
type entry struct {
	tournament.Standing
	against []tournament.Record // nil if it is not ranked
	student course.Student
}

type column struct {
	heading string
	value   func(entry) string
}

// ranked returns a column that is blank for an entrant who is not ranked.
func ranked(heading string, value func(entry) int) column {
	return column{heading, func(e entry) string {
		if e.against == nil {
			return ""
		}
		return strconv.Itoa(value(e))
	}}
}

func resultColumns() []column {
	columns := []column{
		ranked("rank", func(e entry) int { return e.Rank }),
		{"bot", func(e entry) string { return cell(e.Name) }},
	}
	for i, heading := range recordHeadings {
		columns = append(columns, column{heading, func(e entry) string { return recordCells(e.Record)[i] }})
	}
	columns = append(columns,
		ranked("elo", func(e entry) int { return whole(e.Elo) }),
		ranked("elo_low", func(e entry) int { return whole(e.Low) }),
		ranked("elo_high", func(e entry) int { return whole(e.High) }),
	)
	for _, f := range faultKinds {
		columns = append(columns, ranked(f.column, func(e entry) int { return e.Faults[f.kind] }))
	}
	return append(columns, column{"problem", func(e entry) string { return problemCell(e.Problem) }})
}

func (r *Report) opponentColumns(places []int) (columns []column) {
	for _, place := range places {
		columns = append(columns, column{"vs " + text.Line(r.Standings[place].Name), func(e entry) string {
			if e.against == nil {
				return ""
			}
			return scoreCell(e.against[place])
		}})
	}
	return columns
}

// laterColumns follow the opponents', which programs may find by their places.
func (r *Report) laterColumns() []column {
	zero, warning := cell(r.zero()), r.warningCell()
	columns := []column{
		{"provisional", func(e entry) string { return truthCell(e.Provisional, e.against != nil) }},
		{"elo_zero", func(entry) string { return zero }},
		{"warning", func(entry) string { return warning }},
	}
	if r.isLeague() {
		columns = append(columns, ranked("version", func(e entry) int { return e.Version }))
	}
	return columns
}

// studentColumns returns none unless something is known of some student.
func studentColumns(entries []entry) []column {
	if !slices.ContainsFunc(entries, func(e entry) bool { return describeStudent(e.student) != nil }) {
		return nil
	}
	return []column{
		{"full_name", func(e entry) string { return cell(e.student.FullName) }},
		{"roster_id", func(e entry) string { return cell(e.student.RosterID) }},
		{"alias", func(e entry) string { return cell(e.student.Alias) }},
		{"platform", func(e entry) string { return e.student.Platform }},
		{"platform_id", func(e entry) string { return cell(e.student.PlatformID) }},
		{"late", func(e entry) string { return truthCell(e.student.Late, tellsLateness(e.student)) }},
	}
}

func (r *Report) mapRows(write func(...string)) {
	var heading, warning []string // a column only if there is one
	if len(r.Warnings()) > 0 {
		heading, warning = []string{"warning"}, []string{r.warningCell()}
	}
	write(slices.Concat([]string{"map", "bot", "opponent"}, recordHeadings, heading)...)
	for name, wins := range r.ByMap() {
		for _, m := range r.matchups(wins) {
			write(slices.Concat([]string{cell(name), cell(m.Bot), cell(m.Opponent)}, recordCells(m.Record), warning)...)
		}
	}
}

func (r *Report) warningCell() string { return cell(strings.Join(r.Warnings(), " ")) }

func problemCell(cause string) string { return cell(strings.Join(strings.Fields(cause), " ")) }

func truthCell(truth, known bool) string {
	if !known {
		return ""
	}
	return strconv.FormatBool(truth)
}

var recordHeadings = []string{"games", "wins", "draws", "losses", "score"}

func recordCells(r tournament.Record) []string {
	return []string{strconv.Itoa(r.Games()), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws), strconv.Itoa(r.Losses), scoreCell(r)}
}

func scoreCell(r tournament.Record) string {
	if r.Games() == 0 {
		return ""
	}
	return strconv.FormatFloat(r.Score(), 'f', 4, 64)
}

// cell keeps a spreadsheet from running untrusted text as a formula.
func cell(s string) string {
	s = text.Line(s)
	if trimmed := strings.TrimSpace(s); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
		return "'" + s
	}
	return s
}
