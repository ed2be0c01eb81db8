package report

import (
	"fmt"
	"io"

	"github.com/jedib0t/go-pretty/v6/table"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// WriteTimings prints each bot's slowest turns. They differ from run to run, so they
// are no part of what [Report.Write] prints.
func (r *Report) WriteTimings(w io.Writer) error {
	if len(r.Standings) == 0 {
		return nil
	}
	var names []string
	for _, s := range r.Standings {
		names = append(names, r.Aliases.Name(s.Name))
	}
	_, err := io.WriteString(w, "\n"+Timings(names, r.Timings(), r.Rules))
	return err
}

// Timings returns a table of the named bots' slowest turns.
func Timings(names []string, timings []rundir.Timing, rules replay.Rules) string {
	rows := []table.Row{{"Bot", "Slowest turn", "With start-up"}}
	if rules.TimeMargin > 0 {
		rows[0] = append(rows[0], "Turns forgiven")
	}
	for i, t := range timings {
		later := "-"
		if t.SlowestLater > 0 {
			later = text.Time(t.SlowestLater)
		}
		row := table.Row{text.Line(names[i]), later, text.Time(t.Slowest), t.Forgiven}
		rows = append(rows, row[:len(rows[0])])
	}
	return page{}.render(rows, namesFirst) + "\n"
}

// LearnsNote follows the name of a bot that keeps state.
const LearnsNote = "learns from game to game, so its results depend on their order"

// clockNotes qualifies a bot's results: it learns, had odds, was forgiven, or may have been wronged.
func clockNotes(s tournament.Standing, t rundir.Timing) (notes []string) {
	if s.Learns {
		notes = append(notes, LearnsNote)
	}
	if s.TurnTime != 0 {
		notes = append(notes, fmt.Sprintf("had %v a turn", s.TurnTime))
	}
	if t.Forgiven > 0 {
		notes = append(notes, fmt.Sprintf("was late on %s, forgiven by --time-margin", text.Count(t.Forgiven, "turn")))
	}
	if t.Doubtful > 0 {
		notes = append(notes, doubtNote(t))
	}
	return notes
}

func doubtNote(t rundir.Timing) string {
	return fmt.Sprintf("forfeited %s in which the machine may have held it up", text.Count(t.Doubtful, "game"))
}

func (p resultsPage) clockNotes() {
	var lines []string
	for i, t := range p.Timings() {
		for _, note := range clockNotes(p.Standings[i], t) {
			lines = append(lines, p.Standings[i].Name+" "+note+".")
		}
	}
	p.sentences(lines...)
}
