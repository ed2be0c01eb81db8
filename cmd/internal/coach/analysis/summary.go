package analysis

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A Summary is what a bot's losses in a run have in common.
type Summary struct {
	Bot      string  `json:"bot"`
	Losses   int     `json:"losses"`
	Forfeits int     `json:"forfeits"` // They are among all the losses.
	Replays  int     `json:"replays"`  // So many losses have one.
	Analyzed int     `json:"analyzed"` // They are a sample of those, or all.
	Kinds    []Habit `json:"kinds"`    // It is never nil.
}

// String gives the summary for people.
func (s Summary) String() string {
	bot := text.Line(s.Bot)
	if s.Losses == 0 {
		return bot + " has lost no game.\n"
	}
	var b strings.Builder
	fmt.Fprintf(&b, "%s lost %s", bot, text.Count(s.Losses, "game"))
	if s.Forfeits > 0 {
		fmt.Fprintf(&b, ", %s by forfeit", text.Number(s.Forfeits))
	}
	b.WriteString(".\n")
	if s.Replays < s.Losses {
		fmt.Fprintf(&b, "The folder has a replay for only %s of them.\n", text.Number(s.Replays))
	}
	if s.Analyzed < s.Replays {
		fmt.Fprintf(&b, "This is from a sample of %s; --games %d takes them all.\n", text.Number(s.Analyzed), s.Replays)
	}
	unexplained := s.Analyzed
	for _, h := range s.Kinds {
		b.WriteString("\n" + h.describe(s.Analyzed))
		unexplained -= h.Costliest
	}
	if unexplained > 0 {
		share := text.Number(unexplained) + " of " + text.Count(s.Analyzed, "game")
		fmt.Fprintf(&b, "\nIn %s, none of its moves was found to cost %s of its chance or more.\n", share, leastCost.points())
	}
	return b.String() + glossary(b.String())
}

func (h Habit) describe(analyzed int) string {
	heading := fmt.Sprintf("%s: in %s of %s", meanings[h.Kind], text.Number(h.Losses), text.Count(analyzed, "game"))
	if h.Kind != Forfeit {
		heading += ", and the costliest mistake in " + text.Number(h.Costliest)
	}
	e := h.Example
	place := fmt.Sprintf("Turn %d against %s on %s cost %s of its chance.", e.Turn, text.Line(e.Opponent), text.Line(e.Map), e.Cost.points())
	return heading + ".\n  " + place + "\n" + text.Indent(e.describe()+"\nwatch   "+text.Line(e.Command), "    ")
}
