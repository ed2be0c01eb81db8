package ask

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/planetwars/planetwars/cmd/internal/say"
	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// String gives the answer for people, less the explanation of any fault.
func (a *Answer) String() string {
	var b strings.Builder
	fmt.Fprintln(&b, a.Headline())
	if a.Fault != nil && a.Fault.Turn < a.Turn {
		return b.String()
	}
	a.writeOrders(&b)
	if a.Recorded != nil {
		a.writeRecorded(&b)
	}
	b.WriteString(a.Thought.String())
	if a.Fault != nil { // Its explanation has the last words.
		return b.String()
	}
	if a.explained && a.Tree == nil && a.Tables == nil && a.Problems == nil {
		fmt.Fprintf(&b, "\nIt wrote no tree. A bot shows one with a line on stderr such as %s{\"tree\": …},\non the turn that %s names.\n", note.Prefix, note.Variable)
	}
	if a.Stderr != "" {
		b.WriteString("\nIts stderr on this turn:\n" + text.Indent(a.Stderr, "  | "))
	}
	if a.Stdout != "" {
		b.WriteString("\nIts lines on stdout that are not orders:\n" + text.Indent(a.Stdout, "  | "))
	}
	return b.String()
}

// Headline says who was asked about what, and what it did.
func (a *Answer) Headline() string {
	return fmt.Sprintf("%s, as player %d on %s, %s.", text.Line(a.Bot), a.Player, a.place(), a.deed())
}

func (a *Answer) place() string {
	switch name := text.Line(a.Position); {
	case a.Recorded != nil:
		return fmt.Sprintf("turn %d of %s", a.Turn, name)
	case !a.state.Origin.IsZero():
		return fmt.Sprintf("%s (%s)", name, a.state.Origin)
	default:
		return name
	}
}

func (a *Answer) deed() string {
	switch {
	case a.Fault != nil && a.Fault.Turn < a.Turn:
		return fmt.Sprintf("is never asked: it forfeits on turn %d, while it is fed the earlier turns", a.Fault.Turn)
	case a.Fault != nil:
		return "forfeits"
	case len(a.Orders) == 0:
		return "gives no orders"
	}
	return "gives " + text.Count(len(a.Orders), "order")
}

// writeOrders writes a row for each route that the bot or the record uses.
func (a *Answer) writeOrders(w io.Writer) {
	heading, columns := "from\tto\tships\t", []say.Orders{a.Orders}
	if a.Recorded != nil && a.Recorded.Faults == nil {
		heading += "recorded\t"
		columns = append(columns, a.Recorded.Orders)
	}
	routes := engine.Normalize(slices.Concat(columns...))
	if len(routes) == 0 {
		return
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\n%strip\t  destination\n", heading)
	for _, route := range routes {
		fmt.Fprintf(table, "%d\t%d\t", route.Source, route.Destination)
		for _, orders := range columns {
			fmt.Fprintf(table, "%s\t", shipsOn(route, orders))
		}
		trip := a.state.Board.Distance(route.Source, route.Destination)
		fmt.Fprintf(table, "%d\t  %s\n", trip, say.Planet(a.state.Planets[route.Destination]))
	}
	_ = table.Flush() // It writes to memory.
}

func shipsOn(route engine.Order, orders say.Orders) string {
	for _, o := range orders {
		if o.Source == route.Source && o.Destination == route.Destination {
			return strconv.Itoa(o.Ships)
		}
	}
	return "-"
}

func (a *Answer) writeRecorded(w io.Writer) {
	r := a.Recorded
	switch name := text.Line(r.Bot); {
	case r.Faults != nil:
		fmt.Fprintln(w, "\nThe recorded game ended on this turn, and has no orders for it:")
		for _, f := range r.Faults {
			fmt.Fprintf(w, "  player %d forfeited, %s\n", f.Player, say.FaultCause(f))
		}
	case r.Same:
		fmt.Fprintf(w, "\nThat is what %s did in the recorded game.\n", name)
	case len(r.Orders) == 0:
		fmt.Fprintf(w, "\nThat differs from the recorded game, in which %s gave no orders.\n", name)
	default:
		fmt.Fprintf(w, "\nThat differs from the recorded game, in which %s gave %s.\n", name, text.Count(len(r.Orders), "order"))
	}
	if r.FirstDifference > 0 {
		fmt.Fprintf(w, "It first left the record on turn %d, but was still sent the recorded positions.\n", r.FirstDifference)
	}
}
