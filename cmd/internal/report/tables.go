package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	pretty "github.com/jedib0t/go-pretty/v6/text"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
)

// A page is the results as a series of tables, for a terminal or in Markdown.
type page struct {
	*bufio.Writer
	results  *tournament.Results
	markdown bool
	width    int
}

func writeTables(w io.Writer, r *tournament.Results, o Options) error {
	const pipeWidth = 160
	p := page{bufio.NewWriter(w), r, o.Format == "markdown", cmp.Or(o.Width, pipeWidth)}
	fmt.Fprintf(p, "%s between %s on %s\n", text.Count(r.Games, "game"), text.Count(len(r.Standings), "bot"), text.Count(r.Maps, "map"))
	if r.Games > 0 {
		p.standings()
		p.winTable("Row against column", r.WinTable)
		p.faults()
		p.clockNotes()
	}
	p.absences()
	if o.ByMap {
		for name, wins := range r.ByMap() {
			p.winTable("On "+p.escape(name), wins)
		}
	}
	return p.Flush()
}

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", "&lt;", "&", "&amp;", "~", `\~`)

// escape keeps untrusted text plain. The table writer escapes "|".
func (p page) escape(s string) string {
	if p.markdown {
		return markdownEscaper.Replace(text.Line(s))
	}
	return text.Line(s)
}

func (p page) name(rank int) string { return p.escape(p.results.Standings[rank].Name) }

// render lays out a table whose column of names is the second; the rest hold numbers.
func (p page) render(rows []table.Row) string {
	t := table.NewWriter()
	t.AppendHeader(rows[0])
	t.AppendRows(rows[1:])
	var columns []table.ColumnConfig
	for i := range rows[0] {
		align := pretty.AlignRight
		if i == 1 {
			align = pretty.AlignLeft
		}
		columns = append(columns, table.ColumnConfig{Number: i + 1, Align: align, AlignHeader: align})
	}
	t.SetColumnConfigs(columns)
	t.Style().Format.Header = pretty.FormatDefault
	if p.markdown {
		return t.RenderMarkdown()
	}
	t.Style().Options = table.OptionsNoBordersAndSeparators
	t.SuppressTrailingSpaces()
	return t.Render()
}

func (p page) standings() {
	rows := []table.Row{{"#", "Bot", "Wins", "Draws", "Losses", "Score", "Elo", "95% interval"}}
	for i, s := range p.results.Standings {
		rows = append(rows, table.Row{
			i + 1, p.name(i), s.Wins, s.Draws, s.Losses, fmt.Sprintf("%.1f%%", 100*s.Score()),
			fmt.Sprintf("%+d", whole(s.Elo)), fmt.Sprintf("%+d to %+d", whole(s.Low), whole(s.High)),
		})
	}
	fmt.Fprintf(p, "\n%s\n", p.render(rows))
}

// winTable prints the fullest form that fits: records under names, records under
// ranks, or scores under ranks in as many blocks as it takes.
func (p page) winTable(title string, wins tournament.WinTable) {
	const mostWithRecords = 12
	rank := func(i int) string { return fmt.Sprint(i + 1) }
	record := func(r tournament.Record) string { return fmt.Sprintf("%d-%d-%d", r.Wins, r.Draws, r.Losses) }
	for _, heading := range []func(int) string{p.name, rank} {
		if len(wins) > mostWithRecords {
			break
		}
		if s := p.block(wins, 0, len(wins), heading, record); p.markdown || pretty.LongestLineLen(s) <= p.width {
			fmt.Fprintf(p, "\n%s (wins-draws-losses)\n\n%s\n", title, s)
			return
		}
	}

	const cellWidth, fewestColumns = len(" 100 "), 5
	score := func(r tournament.Record) string { return fmt.Sprintf("%.0f", 100*r.Score()) }
	columns := max(fewestColumns, (p.width-pretty.LongestLineLen(p.block(wins, 0, 0, rank, score))-1)/cellWidth)
	fmt.Fprintf(p, "\n%s (score in %%; columns are ranks)\n", title)
	for from := 0; from < len(wins); from += columns {
		fmt.Fprintf(p, "\n%s\n", p.block(wins, from, min(from+columns, len(wins)), rank, score))
	}
}

func (p page) block(wins tournament.WinTable, from, to int, heading func(int) string, cell func(tournament.Record) string) string {
	rows := []table.Row{{"#", "Bot"}}
	for j := from; j < to; j++ {
		rows[0] = append(rows[0], heading(j))
	}
	for i, records := range wins {
		row := table.Row{i + 1, p.name(i)}
		for _, r := range records[from:to] {
			if r.Games() == 0 {
				row = append(row, "-")
			} else {
				row = append(row, cell(r))
			}
		}
		rows = append(rows, row)
	}
	return p.render(rows)
}

func (p page) faults() {
	rows := []table.Row{{"#", "Bot"}}
	for _, f := range faultKinds {
		rows[0] = append(rows[0], strings.ToUpper(f.column[:1])+strings.ReplaceAll(f.column[1:], "_", " "))
	}
	for i, s := range p.results.Standings {
		if len(s.Faults) == 0 {
			continue
		}
		row := table.Row{i + 1, p.name(i)}
		for _, f := range faultKinds {
			row = append(row, s.Faults[f.kind])
		}
		rows = append(rows, row)
	}
	if len(rows) == 1 {
		fmt.Fprint(p, "\nNo timeouts, crashes or illegal orders.\n")
		return
	}
	fmt.Fprintf(p, "\nForfeits\n\n%s\n", p.render(rows))
}

func (p page) absences() {
	for i, s := range p.results.Standings {
		if s.Problem != "" {
			fmt.Fprintf(p, "\nThe games of %s are from an earlier run. It can no longer play:\n%s", p.name(i), p.quote(s.Problem))
		}
	}
	if len(p.results.Absent) > 0 {
		fmt.Fprint(p, "\nDid not play\n")
	}
	for _, a := range p.results.Absent {
		fmt.Fprintf(p, "\n%s:\n%s", p.escape(a.Name), p.quote(a.Cause))
	}
}

// quote indents text, which in Markdown makes a code block if a blank line comes first.
func (p page) quote(s string) string {
	if p.markdown {
		return "\n" + text.Indent(s, "    ")
	}
	return text.Indent(s, "    ")
}
