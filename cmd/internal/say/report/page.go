package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/jedib0t/go-pretty/v6/table"
	pretty "github.com/jedib0t/go-pretty/v6/text"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
)

// A page is a series of tables and sentences, for a terminal or in Markdown.
type page struct {
	*bufio.Writer
	markdown bool
	width    int
}

func newPage(w io.Writer, o Options) page {
	const pipeWidth = 160
	return page{bufio.NewWriter(w), o.Format == "markdown", cmp.Or(o.Width, pipeWidth)}
}

var markdownEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", "&lt;", "&", "&amp;", "~", `\~`)

// escape keeps untrusted text plain. The table writer escapes "|".
func (p page) escape(s string) string {
	if p.markdown {
		return markdownEscaper.Replace(text.Line(s))
	}
	return text.Line(s)
}

// sentences prints each on a line, after a gap. They may hold untrusted text.
func (p page) sentences(lines ...string) {
	for i, line := range lines {
		if i == 0 || p.markdown {
			fmt.Fprintln(p)
		}
		fmt.Fprintln(p, p.escape(line))
	}
}

// quote indents text, which in Markdown makes a code block if a blank line comes first.
func (p page) quote(s string) string {
	if p.markdown {
		return "\n" + text.Indent(s, "    ")
	}
	return text.Indent(s, "    ")
}

// The column of a table that holds names. The rest hold numbers.
const (
	namesFirst  = 0
	namesSecond = 1
	namesOnly   = -1 // There are no numbers.
)

func (p page) render(rows []table.Row, names int) string {
	t := table.NewWriter()
	t.AppendHeader(rows[0])
	t.AppendRows(rows[1:])
	var columns []table.ColumnConfig
	for i := range rows[0] {
		align := pretty.AlignRight
		if i == names || names == namesOnly {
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

func percent(r rating.Record) string { return fmt.Sprintf("%.1f%%", 100*r.Score()) }

func interval(s tournament.Standing) string {
	const widestMeaningful = 10_000 // Only a bot that no games link with Elo 0 has a wider one.
	switch width := s.High - s.Low; {
	case width == 0:
		return "anchor"
	case width > widestMeaningful:
		return "unknown"
	}
	return fmt.Sprintf("%+d to %+d", whole(s.Low), whole(s.High))
}

// ratings prints a table of standings, and then how to read it.
func (p page) ratings(standings []tournament.Standing, zero string) {
	anyProvisional := slices.ContainsFunc(standings, func(s tournament.Standing) bool { return s.Provisional })
	rows := []table.Row{{"#", "Bot", "Wins", "Draws", "Losses", "Score", "Elo", "95% interval"}}
	if standings[0].Version > 0 {
		rows[0] = append(rows[0], "Version")
	}
	if standings[0].BestRank > 0 {
		rows[0] = append(rows[0], "The rank is")
	}
	for _, s := range standings {
		rank, elo := "-", fmt.Sprintf("%+d", whole(s.Elo))
		if s.Rank > 0 {
			rank = fmt.Sprint(s.Rank)
		}
		if s.Provisional {
			elo += "?"
		} else if anyProvisional && !p.markdown {
			elo += " "
		}
		row := table.Row{rank, p.escape(s.Name), s.Wins, s.Draws, s.Losses, percent(s.Record), elo, interval(s), s.Version, certainty(s)}
		rows = append(rows, row[:len(rows[0])])
	}
	fmt.Fprintf(p, "\n%s\n", p.render(rows, namesSecond))

	notes := []string{"Elo 0 is " + zero + "."}
	if anyProvisional {
		notes = append(notes, "? marks a provisional rating: under 20 games, or an interval wider than ±100.")
	}
	p.sentences(notes...)
}
