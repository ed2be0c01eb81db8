package report

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// What the tables list, unless they are asked for every map.
const (
	mostMaps     = 20
	mostLosses   = 10
	mostTimeouts = 10
)

// Write prints the feedback. JSON has every game; CSV has the opponents, or else the maps.
func (f *Feedback) Write(w io.Writer, o Options) error {
	switch o.Format {
	case "csv", "excel":
		return writeCSV(w, o, func(write func(...string)) { f.csvRows(write, o.ByMap) })
	case "json":
		return writeJSON(w, f)
	}
	p := newPage(w, o)
	f.printStanding(p)
	if f.Standing != nil {
		f.printRecords(p, o.ByMap)
		f.printForfeits(p)
		f.printTimeouts(p)
		f.printLosses(p)
	}
	f.Voided.print(p)
	return p.Flush()
}

func (f *Feedback) csvRows(write func(...string), byMap bool) {
	row := func(name string, cells []string, last string) {
		write(slices.Concat([]string{name}, cells, []string{last})...)
	}
	warning := text.Cell(strings.Join(f.Warnings, " "))
	if byMap {
		row("map", recordHeadings, "warning")
		for _, m := range f.ByMap {
			row(text.Cell(m.Map), recordCells(m.Record), warning)
		}
		return
	}
	row("opponent", recordHeadings, "warning")
	for _, o := range f.ByOpponent {
		row(text.Cell(o.Opponent), recordCells(o.Record), warning)
	}
}

func (f *Feedback) printStanding(p page) {
	name := p.escape(f.Bot)
	switch {
	case f.own.Rank > 0:
		fmt.Fprintf(p, "%s is ranked %d of %d after %s.\n", name, f.own.Rank, f.Ranked, text.Count(f.own.Games(), "game"))
	case f.Standing != nil:
		fmt.Fprintf(p, "%s no longer plays. It played %s.\n", name, text.Count(f.own.Games(), "game"))
	case f.Problem != "":
		fmt.Fprintf(p, "%s is not ranked:\n%s", name, p.quote(f.Problem))
	default:
		fmt.Fprintf(p, "%s never played.\n", name)
	}
	p.sentences(f.Warnings...)
	if len(f.versions) > 0 {
		p.ratings(f.versions, f.EloZero)
	}
	if f.Standing != nil {
		p.problem(f.own)
	}
}

func (f *Feedback) printRecords(p page, allMaps bool) {
	row := func(name string, r rating.Record) table.Row {
		return table.Row{p.escape(name), r.Wins, r.Draws, r.Losses, percent(r)}
	}
	rows := []table.Row{{"Opponent", "Wins", "Draws", "Losses", "Score"}}
	for _, o := range f.ByOpponent {
		rows = append(rows, row(o.Opponent, o.Record))
	}
	fmt.Fprintf(p, "\nBy opponent\n\n%s\n", p.render(rows, namesFirst))

	title, shown := "By map, worst first", f.ByMap
	if len(shown) > mostMaps && !allMaps {
		title = fmt.Sprintf("The worst %d of its %s (--by-map lists all)", mostMaps, text.Count(len(shown), "map"))
		shown = shown[:mostMaps]
	}
	rows = []table.Row{{"Map", "Wins", "Draws", "Losses", "Score"}}
	for _, m := range shown {
		rows = append(rows, row(m.Map, m.Record))
	}
	fmt.Fprintf(p, "\n%s\n\n%s\n", title, p.render(rows, namesFirst))
}

// printForfeits gives each cause once, with the first game that it cost.
func (f *Feedback) printForfeits(p page) {
	if len(f.Forfeits) == 0 {
		p.sentences("No timeouts, crashes or illegal orders.")
		return
	}
	p.sentences("Forfeits")
	counts := map[string]int{}
	for _, game := range f.Forfeits {
		counts[Cause(game.Fault)]++
	}
	for _, game := range f.Forfeits {
		count, unlisted := counts[Cause(game.Fault)]
		if !unlisted {
			continue
		}
		delete(counts, Cause(game.Fault))
		p.sentences(fmt.Sprintf("In %s, %s", text.Count(count, "game"), say.FaultCause(game.Fault)))
		example := fmt.Sprintf("on turn %d of %s, against %s\n%s%s", game.Fault.Turn, game.Map, game.Opponent, say.LastWords(game.Fault), game.Command)
		fmt.Fprint(p, p.quote(example))
	}
}

// printTimeouts gives what an appeal needs: each game's id, and where the turn's time went.
func (f *Feedback) printTimeouts(p page) {
	timeouts := slices.DeleteFunc(slices.Clone(f.Forfeits), func(game forfeit) bool { return game.Fault.Times == nil })
	if len(timeouts) == 0 {
		return
	}
	slices.SortStableFunc(timeouts, func(a, b forfeit) int { return b.Fault.Times.At.Compare(a.Fault.Times.At) })
	title := "Timeouts, latest first"
	if len(timeouts) > mostTimeouts {
		title = fmt.Sprintf("The latest %d of %s (--format json lists all)", mostTimeouts, text.Count(len(timeouts), "timeout"))
		timeouts = timeouts[:mostTimeouts]
	}
	ifKnown := func(d *time.Duration) string {
		if d == nil {
			return "-"
		}
		return text.Time(*d)
	}
	rows := []table.Row{{"Game", "When", "Turn", "Wall", "Processor", "Waiting"}}
	for _, game := range timeouts {
		t := game.Fault.Times
		rows = append(rows, table.Row{game.ID, say.Moment(t.At), game.Fault.Turn, text.Time(t.Wall), ifKnown(t.Processor), ifKnown(t.Waiting)})
	}
	fmt.Fprintf(p, "\n%s\n\n%s\n", title, p.render(rows, namesFirst))
}

// Cause is the same for forfeits that differ only in their numbers. A crash's detail is
// only its exit status, so its stderr counts too.
func Cause(f replay.Fault) string {
	stderr := strings.TrimSpace(f.Stderr)
	if f.Kind != replay.Crash {
		stderr = ""
	}
	return digits.ReplaceAllString(say.FaultCause(f)+"\n"+stderr, "0")
}

var digits = regexp.MustCompile(`0x[0-9a-f]+|[0-9][0-9.]*`)

func (f *Feedback) printLosses(p page) {
	if len(f.Losses) == 0 {
		p.sentences("No losses.")
		return
	}
	var commands []string
	for _, game := range f.Losses {
		if game.Command != "" && len(commands) < mostLosses {
			commands = append(commands, fmt.Sprintf("%s  # against %s on %s", text.Line(game.Command), text.Line(game.Opponent), text.Line(game.Map)))
		}
	}
	switch len(commands) {
	case 0:
		p.sentences("The folder has no replays of its losses.")
		return
	case len(f.Losses):
		p.sentences("To watch its losses, weakest opponent first:")
	default:
		p.sentences(fmt.Sprintf("To watch %d of its %s losses, weakest opponent first (--format json lists all):", len(commands), text.Number(len(f.Losses))))
	}
	fmt.Fprint(p, p.quote(strings.Join(commands, "\n")))
}
