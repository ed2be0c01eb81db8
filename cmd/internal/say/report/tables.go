package report

import (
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

// mostWithRecords is the most columns in which a win table gives whole records.
const mostWithRecords = 12

// A resultsPage is a report as tables.
type resultsPage struct {
	page
	*Report
}

func (r *Report) writeTables(w io.Writer, o Options) error {
	p := newPage(w, o)
	resultsPage{p, r}.print(o.ByMap)
	return p.Flush()
}

func (p resultsPage) printf(format string, args ...any) { fmt.Fprintf(p.page, format, args...) }

func (p resultsPage) print(byMap bool) {
	p.printf("%s between %s on %s\n", text.Count(p.Games, "game"), p.countBots(), text.Count(p.Maps, "map"))
	p.sentences(p.Warnings()...)
	if len(p.Standings) > 0 {
		p.ratings(p.Standings, p.zero())
		if p.Finals != nil {
			p.sentences(p.aboutFinals()...)
		}
		if !p.pairsEquals() || len(p.Standings) <= mostWithRecords { // A large league's is mostly gaps.
			p.winTable("Row against column", p.WinTable)
		}
		p.faults()
		p.clockNotes()
	}
	p.absences()
	p.voided.print(p.page)
	if !byMap {
		return
	}
	for name, wins := range p.ByMap() {
		p.winTable("On "+p.escape(name), wins)
	}
}

// countBots counts those who have no rank too, so that a class of 30 reads as 30.
func (p resultsPage) countBots() string {
	entered := len(slices.DeleteFunc(p.entrants(), func(s tournament.Standing) bool { return s.Problem == causeRetired }))
	if entered == len(p.Standings) {
		return text.Count(entered, "bot")
	}
	return text.Number(len(p.Standings)) + " of " + text.Count(entered, "bot")
}

func (p resultsPage) name(place int) string { return p.escape(p.Standings[place].Name) }

// winTable prints the fullest form that fits: records under names, records under
// row numbers, or scores in as many blocks as it takes.
func (p resultsPage) winTable(title string, wins tournament.WinTable) {
	smallestPanel := 2
	if len(wins) > mostWithRecords {
		smallestPanel = 1
	}
	g := p.grid(smallestPanel)
	isPanel := len(g.rows) < len(wins)
	number := func(place int) string { return fmt.Sprint(place + 1) }
	headings, key := []func(int) string{p.name, number}, "; columns are in the order of the rows"
	if isPanel { // A panel's bots have no rows.
		headings, key = headings[:1], ""
	}

	record := func(r rating.Record) string { return fmt.Sprintf("%d-%d-%d", r.Wins, r.Draws, r.Losses) }
	for _, heading := range headings {
		if len(g.columns) > mostWithRecords {
			break
		}
		if s := p.block(wins, g, heading, record); p.markdown || pretty.LongestLineLen(s) <= p.width {
			p.printf("\n%s (wins-draws-losses)\n\n%s\n", title, s)
			return
		}
	}

	const fewestColumns = 5
	heading, cellWidth := headings[len(headings)-1], len(" 100 ")
	for _, place := range g.columns {
		cellWidth = max(cellWidth, 2+pretty.LongestLineLen(heading(place)))
	}
	score := func(r rating.Record) string { return fmt.Sprintf("%.0f", 100*r.Score()) }
	namesWidth := pretty.LongestLineLen(p.block(wins, grid{rows: g.rows}, heading, score))
	p.printf("\n%s (score in %%%s)\n", title, key)
	for columns := range slices.Chunk(g.columns, max(fewestColumns, (p.width-namesWidth-1)/cellWidth)) {
		p.printf("\n%s\n", p.block(wins, grid{g.rows, columns}, heading, score))
	}
}

// block numbers its rows by rank, unless the columns need each to have its own number.
func (p resultsPage) block(wins tournament.WinTable, g grid, heading func(int) string, cell func(rating.Record) string) string {
	numbered := len(g.columns) > 0 && heading(g.columns[0]) != p.name(g.columns[0])
	rows := []table.Row{{"#", "Bot"}}
	for _, j := range g.columns {
		rows[0] = append(rows[0], heading(j))
	}
	for _, i := range g.rows {
		row := table.Row{p.Standings[i].Rank, p.name(i)}
		if numbered {
			row[0] = i + 1
		}
		for _, j := range g.columns {
			if wins[i][j].Games() == 0 {
				row = append(row, "-")
			} else {
				row = append(row, cell(wins[i][j]))
			}
		}
		rows = append(rows, row)
	}
	return p.render(rows, namesSecond)
}

func (p resultsPage) faults() {
	rows := []table.Row{{"#", "Bot"}}
	for _, f := range faultKinds {
		rows[0] = append(rows[0], strings.ToUpper(f.column[:1])+strings.ReplaceAll(f.column[1:], "_", " "))
	}
	for i, s := range p.Standings {
		if len(s.Faults) == 0 {
			continue
		}
		row := table.Row{s.Rank, p.name(i)}
		for _, f := range faultKinds {
			row = append(row, s.Faults[f.kind])
		}
		rows = append(rows, row)
	}
	if len(rows) == 1 {
		p.sentences("No timeouts, crashes or illegal orders.")
		return
	}
	p.printf("\nForfeits\n\n%s\n", p.render(rows, namesSecond))
}

func (p resultsPage) absences() {
	for _, s := range p.Standings {
		p.problem(s)
	}
	const retired, waiting, missing, unsure = "Retired", "Yet to play", "Handed in nothing", "No hand-in is surely that of"
	headings := map[string]string{causeRetired: retired, noHandIn: missing, noSureHandIn: unsure, tournament.NotPlayed: waiting}
	lists := map[string][]string{}
	var failed []tournament.Standing
	for _, s := range p.entrants()[len(p.Standings):] {
		switch heading := headings[s.Problem]; {
		case heading != "":
			lists[heading] = append(lists[heading], s.Name)
		case harmlessCause.MatchString(s.Problem) && s.Version > 0:
			lists[waiting] = append(lists[waiting], s.Name)
		default:
			failed = append(failed, s)
		}
	}
	if failed != nil {
		p.sentences("Did not play")
	}
	for _, s := range failed {
		p.printf("\n%s:\n%s", p.escape(s.Name), p.quote(s.Problem))
	}
	for _, heading := range []string{waiting, missing, unsure, retired} {
		if names := lists[heading]; names != nil {
			p.sentences(heading + ": " + strings.Join(names, ", "))
		}
	}
}

// problem says why a bot with games could not play when last it was entered.
func (p page) problem(s tournament.Standing) {
	switch {
	case s.Problem == "":
		return
	case s.Version > 0:
		p.sentences(fmt.Sprintf("Version %d of %s plays on, as a newer one cannot play:", s.Version, s.Name))
	default:
		p.sentences(fmt.Sprintf("The games of %s are from an earlier run. It can no longer play:", s.Name))
	}
	fmt.Fprint(p, p.quote(s.Problem))
}
