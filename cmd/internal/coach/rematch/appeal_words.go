package rematch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// DescribeRecord says what the folder has of the game.
func (a *Appeal) DescribeRecord() string {
	var b strings.Builder
	for _, v := range a.Voided {
		fmt.Fprintf(&b, "Voided at %s: %s\n%s", say.Moment(v.Time), text.Line(v.Reason), indent(v.Old.Result))
		if v.OldReplay != "" {
			fmt.Fprintf(&b, "  Its replay is %s\n", text.Line(rundir.VoidedReplayPath(a.dir, v.OldReplay)))
		}
		b.WriteString("\n")
	}
	fmt.Fprintf(&b, "On record as game %s:\n%s", a.Row.ID, indent(a.Row.Result))
	return b.String()
}

func indent(r replay.Result) string { return text.Indent(say.Result(r), "  ") }

// DescribeRematch says how the game went this time, and how that differs from the record.
func (a *Appeal) DescribeRematch(again Rematch) string {
	var confined []string
	for seat, name := range again.Result.Bots {
		if again.Sandboxed[seat] {
			confined = append(confined, text.Line(name))
		}
	}
	var where string
	if confined != nil {
		where = ", with " + strings.Join(confined, " and ") + " in the sandbox"
	}
	verdict := "The result differs."
	switch {
	case rundir.Agree(a.Row.Result, again.Replay):
		verdict = "The result is the same, move for move."
	case a.Row.Winner == again.Result.Winner:
		verdict = "The result is the same, though the game is not."
	}
	return fmt.Sprintf("\nPlayed again%s:\n%s\n%s%s\n", where, indent(again.Result), verdict, a.describeDeparture(again.Replay))
}

// describeDeparture tells a game that only went on for longer from one whose bots chose otherwise.
// It returns "" unless a sound replay shows that they did.
func (a *Appeal) describeDeparture(again *replay.Replay) string {
	record, err := a.folder.Replay(a.Row)
	if err != nil {
		return ""
	}
	for turn := range min(record.Result.Turns, again.Result.Turns) {
		for seat, orders := range again.Turns[turn].Orders {
			if !slices.Equal(orders, record.Turns[turn].Orders[seat]) {
				return fmt.Sprintf(" On turn %d, %s gave other orders in the same position.", turn+1, text.Line(again.Result.Bots[seat]))
			}
		}
	}
	return ""
}
