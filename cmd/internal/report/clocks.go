package report

import (
	"fmt"
	"io"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
)

// WriteTimings prints each bot's slowest turns. They differ from run to run, so they
// are no part of what [Write] prints.
func WriteTimings(w io.Writer, r *tournament.Results) error {
	if r.Games == 0 {
		return nil
	}
	var names []string
	for _, s := range r.Standings {
		names = append(names, s.Name)
	}
	_, err := io.WriteString(w, "\n"+Timings(names, r.Timings(), r.Rules))
	return err
}

// Timings returns a table of the named bots' slowest turns.
func Timings(names []string, timings []tournament.Timing, rules replay.Rules) string {
	rows := []table.Row{{"#", "Bot", "Slowest turn", "With start-up"}}
	if rules.TimeMargin > 0 {
		rows[0] = append(rows[0], "Turns forgiven")
	}
	for i, t := range timings {
		later := "-"
		if t.SlowestLater > 0 {
			later = text.Time(t.SlowestLater)
		}
		row := table.Row{i + 1, text.Line(names[i]), later, text.Time(t.Slowest), t.Forgiven}
		rows = append(rows, row[:len(rows[0])])
	}
	return page{}.render(rows) + "\n"
}

// clockNotes qualifies the standings: who had odds, was forgiven, or may have been wronged.
func (p page) clockNotes() {
	var notes []string
	for i, t := range p.results.Timings() {
		if own := p.results.Standings[i].TurnTime; own != 0 {
			notes = append(notes, fmt.Sprintf("%s had %v a turn.", p.name(i), own))
		}
		if t.Forgiven > 0 {
			notes = append(notes, fmt.Sprintf("%s was late on %s, forgiven by --time-margin.", p.name(i), text.Count(t.Forgiven, "turn")))
		}
		if t.Doubtful > 0 {
			notes = append(notes, fmt.Sprintf("%s forfeited %s while the machine was busy or paused, even when played again alone.", p.name(i), text.Count(t.Doubtful, "game")))
		}
	}
	for i, note := range notes {
		if i == 0 || p.markdown {
			fmt.Fprintln(p)
		}
		fmt.Fprintln(p, note)
	}
}
