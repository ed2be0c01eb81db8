package position

import (
	"context"
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/coach/diagnose"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// A narrator puts an exam's results into words.
type narrator struct {
	exam       Exam
	explained  bool // A forfeit has been told in full.
	endsInMiss bool // If so, the text already ends with an empty line.
}

const margin = "      "

// describe gives a line for each of a position's verdicts, and the story of any misses.
func (n *narrator) describe(ctx context.Context, p *Position, verdicts []verdict) string {
	var b strings.Builder
	var misses []verdict
	for _, v := range verdicts {
		if ctx.Err() != nil { // Each story plays its game through again.
			return b.String()
		}
		place := fmt.Sprintf("%s:%d", text.Line(p.Name), v.Line)
		if p.teaching {
			place = p.Name
		}
		if v.Passed {
			fmt.Fprintf(&b, "ok    %s: %s\n", place, v.Expectation)
			continue
		}
		misses = append(misses, v)
		fmt.Fprintf(&b, "MISS  %s: %s\n", place, v.Expectation)
		b.WriteString(text.Indent(n.story(ctx, v), margin))
	}
	n.endsInMiss = misses != nil
	if n.endsInMiss {
		b.WriteString(text.Indent(n.advice(p, misses), margin) + "\n")
	}
	return b.String()
}

// story says what the bot did. Only the first forfeit gets its hints and last words,
// since a broken bot forfeits everywhere.
func (n *narrator) story(ctx context.Context, v verdict) string {
	switch {
	case v.Fault == nil:
		return v.Detail + "\n" + listOrders(v.play)
	case n.explained:
		return v.Detail
	}
	n.explained = true
	return diagnose.Case{Bot: n.exam.Bot, Game: v.play.game, Fault: *v.Fault}.Explain(ctx)
}

// advice gives a teaching position's lesson, unless the bot forfeited, and the commands
// that repeat the misses.
func (n *narrator) advice(p *Position, misses []verdict) string {
	var b strings.Builder
	if p.teaching && misses[0].Fault == nil {
		b.WriteString(text.Indent(strings.ReplaceAll(p.Lesson(), "\n\n", "\n"), "| "))
	}
	shown := map[string]bool{} // It goes by opponent, since each has one game.
	for _, v := range misses {
		if !shown[v.Opponent] {
			fmt.Fprintf(&b, "To watch it:       %s\n", text.Line(v.Watch))
		}
		shown[v.Opponent] = true
	}
	fmt.Fprintf(&b, "To repeat turn 1:  %s\n", text.Line(n.exam.command("ask", p.Name)))
	return b.String()
}

// listOrders gives the bot's first few orders.
func listOrders(p play) string {
	const mostListed = 6
	var lines []string
	count := 0
	for s, orders := range p.orders() {
		for _, o := range orders {
			count++
			if count <= mostListed {
				lines = append(lines, describeOrder(s.Turn+1, o))
			}
		}
	}
	switch {
	case count == 0:
		return "It gave no orders."
	case count > mostListed:
		lines = append(lines, "  and "+text.Number(count-mostListed)+" more")
	}
	return "Its orders:\n" + strings.Join(lines, "\n")
}

func describeOrder(turn int, o engine.Order) string {
	return fmt.Sprintf("  turn %d: %s from planet %d to planet %d", turn, text.Count(o.Ships, "ship"), o.Source, o.Destination)
}

func (n *narrator) sumUp(r *Report, positions int) string {
	summary := fmt.Sprintf("%s meets %s of %s, in %s.\n",
		text.Line(r.Bot), text.Number(r.Passed), text.Count(len(r.Results), "expectation"), text.Count(positions, "position"))
	if n.endsInMiss {
		return summary
	}
	return "\n" + summary
}
