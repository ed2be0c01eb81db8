package analysis

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// Describe gives the analysis of the game with a result for people: any forfeit first, and
// then the loser's mistakes before the winner's.
func (a *Analysis) Describe(result replay.Result) string {
	var b strings.Builder
	b.WriteString(say.Outcome(result))
	for _, fault := range result.Faults {
		chance := a.WinChance[result.Turns][fault.Player-1]
		b.WriteString("\n" + say.FaultLine(result.Bots[fault.Player-1], fault))
		fmt.Fprintf(&b, "  That ended the game, in which its chance of winning was %s.\n", chance.percent())
	}
	b.WriteString("\nChance of winning, with a draw as half:\n")
	a.writeChances(&b, result)
	switch {
	case a.SkippedTurns > 0:
		fmt.Fprintf(&b, "The game is so large that %s of its %s were skipped, and may hide mistakes.\n", text.Number(a.SkippedTurns), text.Count(result.Turns, "turn"))
	case a.Lost != nil:
		a.writeStretch(&b, result)
	}

	players := slices.Clone(a.Players)
	if result.Winner == engine.Player1 {
		slices.Reverse(players)
	}
	for _, player := range players {
		a.writeMistakes(&b, player, result)
	}
	b.WriteString(glossary(b.String()))
	return b.String()
}

// glossary explains the one word in an answer that is not the game's.
func glossary(answer string) string {
	if !strings.Contains(answer, " playouts") {
		return ""
	}
	return "\nIn a playout, the bundled champion plays a few more turns for both sides, and then the fleets land.\n"
}

// writeChances writes a table of about ten turns, and the last position.
func (a *Analysis) writeChances(b *strings.Builder, result replay.Result) {
	var shown []int // These are indices into WinChance.
	for turn, step := 1, roundStep(result.Turns); turn <= result.Turns; turn = (turn/step + 1) * step {
		shown = append(shown, turn-1)
	}
	table := tabwriter.NewWriter(b, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, i := range shown {
		fmt.Fprintf(table, "%d\t", i+1)
	}
	fmt.Fprint(table, "end\t  turn\n")
	for seat, name := range result.Bots {
		for _, i := range append(shown, result.Turns) {
			fmt.Fprintf(table, "%s\t", a.WinChance[i][seat].percent())
		}
		fmt.Fprintf(table, "  %s\n", text.Line(name))
	}
	_ = table.Flush() // It writes to memory.
}

// writeStretch says where the game was lost, which may be by the winner's skill.
func (a *Analysis) writeStretch(b *strings.Builder, result replay.Result) {
	lost := a.Lost
	at := func(turn int) string {
		chance := a.WinChance[turn-1][lost.Player-1].percent()
		if turn > result.Turns {
			return chance + " at the end"
		}
		return fmt.Sprintf("%s on turn %d", chance, turn)
	}
	fmt.Fprintf(b, "%s lost the game for good between %s and %s.\n", text.Line(result.Bots[lost.Player-1]), at(lost.From), at(lost.To))
	i := slices.IndexFunc(a.Mistakes, func(m Mistake) bool { return lost.covers(m.Player, m.Turn) })
	switch {
	case i >= 0:
		fmt.Fprintf(b, "Of its moves below, that of turn %d cost most in that stretch.\n", a.Mistakes[i].Turn)
	case slices.Contains(a.Players, lost.Player):
		b.WriteString("No move in that stretch is listed below: the cause may be an earlier one, or the winner's.\n")
	}
}

// roundStep returns the least of 1, 2, 5, 10, 20 and so on that crosses the turns in a dozen steps.
func roundStep(turns int) int {
	const mostSteps = 12
	for scale := 1; ; scale *= 10 {
		for _, step := range []int{scale, 2 * scale, 5 * scale} {
			if turns <= mostSteps*step {
				return step
			}
		}
	}
}

func (a *Analysis) writeMistakes(b *strings.Builder, player engine.Player, result replay.Result) {
	who := fmt.Sprintf("%s (player %d)", text.Line(result.Bots[player-1]), player)
	moves := slices.DeleteFunc(slices.Clone(a.Mistakes), func(m Mistake) bool { return m.Player != player || m.Kind == Forfeit })
	if len(moves) == 0 {
		fmt.Fprintf(b, "\nNo move of %s was found to cost %s or more.\n", who, leastCost.points())
		return
	}
	fmt.Fprintf(b, "\nThe costliest moves of %s, in points of that chance:\n", who)
	for _, m := range moves {
		fmt.Fprintf(b, "\n  Turn %d cost %s.\n", m.Turn, m.Cost.points())
		b.WriteString(text.Indent(m.describe(), "    "))
	}
}

// describe gives a line to each sentence of the reason, and to each move. It leaves out the
// orders that the moves share, and puts first the one that matters.
func (m Mistake) describe() string {
	why := strings.ReplaceAll(m.Why, ". ", ".\n")
	if m.Kind == Forfeit {
		return why
	}
	played, better := without(m.Played, m.Better), without(m.Better, m.Played)
	playedWords, betterWords := m.describeOrders(played), m.describeOrders(better)
	switch shared := len(m.Played) - len(played); {
	case shared == 0:
	case len(played) == 0:
		playedWords, betterWords = text.Count(shared, "order"), "the same, and "+betterWords
	case len(better) == 0:
		playedWords, betterWords = playedWords+", and "+text.Count(shared, "other order"), "only the rest"
	default:
		playedWords, betterWords = playedWords+", and "+text.Count(shared, "other order"), betterWords+", and the rest as played"
	}
	return fmt.Sprintf("%s\nplayed  %s\nbetter  %s", why, playedWords, betterWords)
}

// describeOrders returns words such as "40 from 3 to 7, 5 from 4 to 7".
func (m Mistake) describeOrders(orders []engine.Order) string {
	const mostNamed = 6
	if len(orders) == 0 {
		return "no orders"
	}
	slices.SortFunc(orders, mostShipsFirst)
	if i := slices.IndexFunc(orders, func(o engine.Order) bool { return triple(o) == m.Order }); i > 0 {
		orders = slices.Concat(orders[i:i+1], orders[:i], orders[i+1:])
	}
	var parts []string
	for _, o := range orders[:min(len(orders), mostNamed)] {
		parts = append(parts, fmt.Sprintf("%d from %d to %d", o.Ships, o.Source, o.Destination))
	}
	if len(orders) > mostNamed {
		parts = append(parts, text.Count(len(orders)-mostNamed, "more order"))
	}
	return strings.Join(parts, ", ")
}

// percent keeps 0% and 100% for a game that is over.
func (c Chance) percent() string {
	switch {
	case 0 < c && c < point:
		return "<1%"
	case certain-point < c && c < certain:
		return ">99%"
	}
	return strconv.Itoa(int(c.roundedTo(point)/point)) + "%"
}

func (c Chance) points() string {
	return text.Count(int(math.Round(float64(c)/float64(point))), "point")
}
