package verdict

import (
	"fmt"
	"math"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/replay"
)

// gamesOf counts the games of both versions.
func gamesOf(c *tournament.Comparison) int {
	if len(c.Against) > 0 {
		return 2 * c.Games()
	}
	return c.Games()
}

func opponentsJSON(opponents []tournament.Opponent) []map[string]any {
	list := []map[string]any{}
	for _, o := range opponents {
		list = append(list, map[string]any{"bot": o.Name, "new": o.Records[0], "old": o.Records[1], "forfeits": o.Forfeits, "first_fault": o.FirstFault})
	}
	return list
}

// describeGain returns indented lines: the gain, and the games that it rests on.
func describeGain(c *tournament.Comparison, newName, oldName string) string {
	var b strings.Builder
	if gain := wholeElo(c.Gain); !c.OneSided {
		fmt.Fprintf(&b, "  %+.0f Elo (95%% interval %+.0f to %+.0f)\n", gain.Elo, gain.Low, gain.High)
	}
	if len(c.Against) == 0 {
		fmt.Fprintf(&b, "  won %d, drew %d and lost %d of %s, a score of %.1f%%\n", c.Wins, c.Draws, c.Losses, text.Count(c.Games(), "game"), 100*c.Score())
	}
	for _, o := range c.Against {
		fmt.Fprintf(&b, "  against %s, %s scored %.1f%% and %s %.1f%%, in %s each\n", text.Line(o.Name),
			text.Line(newName), 100*o.Records[0].Score(), text.Line(oldName), 100*o.Records[1].Score(), text.Count(o.Records[0].Games(), "game"))
	}
	return b.String()
}

// describeForfeits comes before the verdict, so that nobody takes a broken bot for a weak one.
func describeForfeits(c *tournament.Comparison, newName, oldName string) string {
	var b strings.Builder
	for i, name := range [2]string{newName, oldName} {
		b.WriteString(describeForfeit(name, c.Forfeits[i], c.Games(), c.FirstFaults[i]))
	}
	for _, o := range c.Against {
		b.WriteString(describeForfeit(o.Name, o.Forfeits, 2*o.Records[0].Games(), o.FirstFault))
	}
	return b.String()
}

const restsOnForfeits = "This verdict rests on forfeits: the games that were played out do not give it.\n"

// describeForfeit returns "" for a bot that has no first fault.
func describeForfeit(name string, forfeits, games int, first *replay.Fault) string {
	if first == nil {
		return ""
	}
	return fmt.Sprintf("%s forfeited %s of %s, the first on turn %d by %s\n%s",
		text.Line(name), text.Count(forfeits, "game"), text.Number(games), first.Turn, say.FaultCause(*first), say.LastWords(*first))
}

// wholeElo rounds a rating, never to -0.
func wholeElo(r rating.Rating) rating.Rating {
	round := func(elo float64) float64 { return float64(int(math.Round(elo))) }
	return rating.Rating{Elo: round(r.Elo), Low: round(r.Low), High: round(r.High)}
}
