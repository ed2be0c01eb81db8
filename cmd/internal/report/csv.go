package report

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
)

// writeCSV writes a row for each entrant or, by map, for each bot, opponent and map.
func writeCSV(w io.Writer, r *tournament.Results, byMap bool) error {
	out := csv.NewWriter(w)
	write := func(row ...string) { _ = out.Write(row) } // out.Error keeps the first failure
	if byMap {
		mapRows(write, r)
	} else {
		botRows(write, r)
	}
	out.Flush()
	return out.Error()
}

func botRows(write func(...string), r *tournament.Results) {
	header := []string{"rank", "bot", "games", "wins", "draws", "losses", "score", "elo", "elo_low", "elo_high"}
	for _, f := range faultKinds {
		header = append(header, f.column)
	}
	header = append(header, "problem")
	problem := len(header) - 1
	for _, s := range r.Standings {
		header = append(header, "vs "+text.Line(s.Name))
	}
	write(header...)

	timings := r.Timings()
	for i, s := range r.Standings {
		if timings[i].Doubtful > 0 {
			s.Problem += " It " + doubtNote(timings[i]) + "."
		}
		row := append([]string{strconv.Itoa(i + 1), cell(s.Name)}, recordCells(s.Record)...)
		row = append(row, strconv.Itoa(whole(s.Elo)), strconv.Itoa(whole(s.Low)), strconv.Itoa(whole(s.High)))
		for _, f := range faultKinds {
			row = append(row, strconv.Itoa(s.Faults[f.kind]))
		}
		row = append(row, problemCell(s.Problem))
		for _, against := range r.WinTable[i] {
			row = append(row, scoreCell(against))
		}
		write(row...)
	}
	for _, a := range r.Absent {
		row := make([]string, len(header))
		copy(row[1:], append([]string{cell(a.Name)}, recordCells(tournament.Record{})...))
		row[problem] = problemCell(a.Cause)
		write(row...)
	}
}

func problemCell(cause string) string { return cell(strings.Join(strings.Fields(cause), " ")) }

func mapRows(write func(...string), r *tournament.Results) {
	write("map", "bot", "opponent", "games", "wins", "draws", "losses", "score")
	for name, wins := range r.ByMap() {
		for i, records := range wins {
			for j, record := range records {
				if record.Games() > 0 {
					write(append([]string{cell(name), cell(r.Standings[i].Name), cell(r.Standings[j].Name)}, recordCells(record)...)...)
				}
			}
		}
	}
}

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
