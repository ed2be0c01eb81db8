package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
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
	fill(func(row ...string) { _ = out.Write(row) }) // [csv.Writer.Error] keeps the first failure.
	out.Flush()
	return out.Error()
}

// WriteRows writes a table of untrusted text as CSV.
func WriteRows(w io.Writer, rows [][]string) error {
	return writeCSV(w, Options{}, func(write func(...string)) {
		for _, row := range rows {
			cells := make([]string, len(row))
			for i := range row {
				cells[i] = text.Cell(row[i])
			}
			write(cells...)
		}
	})
}

// csvRows gives a row for each entrant and member of a team or, by map, for each bot, opponent and map.
func (r *Report) csvRows(write func(...string), byMap bool) {
	if byMap {
		r.mapRows(write)
		return
	}
	const smallestPanel = 2 // A lone gauntlet bot keeps its row, and the others their columns.
	g := r.grid(smallestPanel)
	var entries []entry
	timings := r.Timings()
	for _, i := range g.rows {
		s := r.Standings[i]
		if s.Problem != "" && s.Version > 0 {
			s.Problem = fmt.Sprintf("version %d plays on, as a newer one cannot: %s", s.Version, s.Problem)
		}
		if timings[i].Doubtful > 0 {
			s.Problem += " It " + doubtNote(timings[i]) + "."
		}
		if s.Learns {
			s.Problem += " It " + LearnsNote + "."
		}
		entries = append(entries, r.entriesOf(s, r.WinTable[i])...)
	}
	unranked := r.entrants()[len(r.Standings):]
	if len(r.Aliases) > 0 {
		slices.SortFunc(unranked, func(a, b tournament.Standing) int { return strings.Compare(a.Name, b.Name) })
	}
	for _, s := range unranked {
		entries = append(entries, r.entriesOf(s, nil)...)
	}

	columns := slices.Concat(resultColumns(), r.opponentColumns(g.columns), r.laterColumns(), r.studentColumns(), r.finalsColumns())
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
	against []rating.Record // It is nil if it is not ranked.
	student Student
}

// entriesOf returns one for each member of a team.
func (r *Report) entriesOf(s tournament.Standing, against []rating.Record) (entries []entry) {
	e := entry{s, against, *cmp.Or(r.students[s.Name], new(Student))}
	if e.student.Members == nil {
		return []entry{e}
	}
	for _, e.student.Member = range e.student.Members {
		entries = append(entries, e)
	}
	return entries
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
		{"bot", func(e entry) string { return text.Cell(e.Name) }},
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

// opponentColumns gives a league the same ones whatever has been played: all its bots, by name.
func (r *Report) opponentColumns(places []int) (columns []column) {
	for _, place := range places {
		columns = append(columns, column{"vs " + text.Line(r.Standings[place].Name), func(e entry) string {
			if e.against == nil {
				return ""
			}
			return scoreCell(e.against[place])
		}})
	}
	if r.League {
		for _, s := range r.Waiting {
			columns = append(columns, column{"vs " + text.Line(s.Name), func(entry) string { return "" }})
		}
		slices.SortFunc(columns, func(a, b column) int { return strings.Compare(a.heading, b.heading) })
	}
	return columns
}

// laterColumns follow the opponents', which programs may find by their places.
func (r *Report) laterColumns() []column {
	zero, warning := text.Cell(r.zero()), r.warningCell()
	columns := []column{
		{"provisional", func(e entry) string { return truthCell(e.Provisional, e.against != nil) }},
		{"elo_zero", func(entry) string { return zero }},
		{"warning", func(entry) string { return warning }},
	}
	if r.League {
		columns = append(columns, column{"version", func(e entry) string {
			if e.Version == 0 || e.Problem == causeRetired {
				return ""
			}
			return strconv.Itoa(e.Version)
		}})
	}
	return columns
}

// studentColumns returns none unless the folder has students, or is a league that takes hand-ins.
func (r *Report) studentColumns() []column {
	if len(r.Aliases) == 0 && (!r.League || r.ledger.Entrants() == nil) {
		return nil
	}
	return []column{
		{"full_name", func(e entry) string { return text.Cell(e.student.FullName) }},
		{"roster_id", func(e entry) string { return text.Cell(e.student.RosterID) }},
		{"alias", func(e entry) string { return text.Cell(e.student.Alias) }},
		{"platform", func(e entry) string { return e.student.Platform }},
		{"platform_id", func(e entry) string { return text.Cell(e.student.PlatformID) }},
		{"late", func(e entry) string {
			return truthCell(e.student.Late != nil && *e.student.Late, e.student.Late != nil)
		}},
		{"source", func(e entry) string { return e.student.Source }},
		{"time", func(e entry) string { return timeCell(e.student.Time) }},
		{"group", func(e entry) string { return text.Cell(e.student.Group) }},
	}
}

func timeCell(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.RFC3339)
}

func (r *Report) mapRows(write func(...string)) {
	var heading, warning []string // They add a column only if there is a warning.
	if len(r.Warnings()) > 0 {
		heading, warning = []string{"warning"}, []string{r.warningCell()}
	}
	write(slices.Concat([]string{"map", "bot", "opponent"}, recordHeadings, heading)...)
	for name, wins := range r.ByMap() {
		for _, m := range r.matchups(wins) {
			write(slices.Concat([]string{text.Cell(name), text.Cell(m.Bot), text.Cell(m.Opponent)}, recordCells(m.Record), warning)...)
		}
	}
}

func (r *Report) warningCell() string { return text.Cell(strings.Join(r.Warnings(), " ")) }

func problemCell(cause string) string { return text.Cell(strings.Join(strings.Fields(cause), " ")) }

func truthCell(truth, known bool) string {
	if !known {
		return ""
	}
	return strconv.FormatBool(truth)
}

var recordHeadings = []string{"games", "wins", "draws", "losses", "score"}

func recordCells(r rating.Record) []string {
	return []string{strconv.Itoa(r.Games()), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws), strconv.Itoa(r.Losses), scoreCell(r)}
}

func scoreCell(r rating.Record) string {
	if r.Games() == 0 {
		return ""
	}
	return strconv.FormatFloat(r.Score(), 'f', 4, 64)
}
