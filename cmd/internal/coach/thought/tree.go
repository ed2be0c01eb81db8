package thought

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine/note"
)

// A Node is a [note.Node] with what follows from its place in the tree.
type Node struct {
	Label  string      `json:"label"`
	Orders note.Orders `json:"orders"`
	Value  *float64    `json:"value"` // It is nil for a move that was cut before any search.
	Kind   note.Kind   `json:"kind"`
	Cut    bool        `json:"cut"`
	Why    string      `json:"why,omitempty"`
	Best   bool        `json:"best,omitempty"`  // The node is on the best line.
	Bound  Bound       `json:"bound,omitempty"` // It is empty for an exact value.

	// When the search came to the node, the bot could get Alpha elsewhere, and the enemy could
	// hold it to Beta. Either is nil until there is one.
	Alpha *float64 `json:"alpha,omitempty"`
	Beta  *float64 `json:"beta,omitempty"`

	Step      bool          `json:"step,omitempty"` // A turn passes after the node's orders.
	Playout   []note.Orders `json:"playout,omitempty"`
	Lookahead int           `json:"lookahead,omitempty"`
	Picture   string        `json:"picture,omitempty"`
	Children  []*Node       `json:"children"`
}

// A Bound says what a value means once moves below it were cut.
type Bound string

// The kinds of bound.
const (
	AtMost  Bound = "at most"
	AtLeast Bound = "at least"
)

// An interval holds values, and is also alpha-beta's window.
type interval struct{ low, high float64 }

var everything = interval{math.Inf(-1), math.Inf(1)}

// A walk follows a tree in the order in which it was searched.
type walk struct {
	search      Search
	hasOrders   bool
	wrongValues int
	firstWrong  string
}

// visit returns a node as it is shown, and the values that a search without cuts could give it.
func (w *walk) visit(from *note.Node, window interval) (*Node, interval) {
	n := &Node{
		Label: from.Label, Orders: append(note.Orders{}, from.Orders...), Value: &from.Value, Kind: from.Kind, Cut: from.Cut, Why: from.Why,
		Alpha: ifFinite(window.low), Beta: ifFinite(window.high),
		Step: from.Step, Playout: from.Playout, Lookahead: from.Lookahead, Picture: from.Picture, Children: make([]*Node, 0, len(from.Children)),
	}
	w.hasOrders = w.hasOrders || len(n.Orders) > 0
	if n.Cut {
		w.search.Cuts++
	}
	switch {
	case len(from.Children) > 0:
		w.search.Nodes++
		return n, w.visitChildren(n, from.Children, window)
	case n.Cut:
		n.Value = nil
		return n, everything
	}
	w.search.Nodes++
	w.search.Leaves++
	return n, interval{from.Value, from.Value}
}

func (w *walk) visitChildren(n *Node, children []*note.Node, window interval) interval {
	if n.Kind == note.Mean { // No one move decides a mean, so nothing below it is bounded.
		window = everything
	}
	var values, lows, highs []float64
	for _, from := range children {
		child, possible := w.visit(from, window)
		child.Step = child.Step || n.Kind != note.Max
		n.Children = append(n.Children, child)
		if child.Cut && child.Why != "" && child.Value != nil { // The bot searched it, and gave it up for good.
			continue
		}
		lows, highs = append(lows, possible.low), append(highs, possible.high)
		if child.Cut {
			child.Why = cmp.Or(child.Why, reasonForCut(n.Kind, window))
			continue
		}
		values = append(values, from.Value)
		switch n.Kind {
		case note.Max:
			window.low = max(window.low, from.Value)
		case note.Min:
			window.high = min(window.high, from.Value)
		default:
		}
	}
	if len(values) == 0 {
		return everything
	}
	want, possible := combine(n.Kind, values), interval{combine(n.Kind, lows), combine(n.Kind, highs)}
	w.checkValue(n, want)
	switch {
	case possible.low == possible.high:
	case possible.high == want:
		n.Bound = AtMost
	case possible.low == want:
		n.Bound = AtLeast
	}
	return possible
}

// combine returns the value of a node that has children with one or more values.
func combine(kind note.Kind, values []float64) float64 {
	highest, lowest, mean := values[0], values[0], 0.0
	for _, value := range values {
		highest, lowest, mean = max(highest, value), min(lowest, value), mean+value/float64(len(values))
	}
	switch kind {
	case note.Max:
		return highest
	case note.Min:
		return lowest
	default:
		return mean
	}
}

// checkValue allows for a bot that rounds a mean.
func (w *walk) checkValue(n *Node, want float64) {
	if *n.Value == want || n.Kind == note.Mean && math.Abs(*n.Value-want) <= 1e-3*max(1, math.Abs(want)) {
		return
	}
	if w.wrongValues++; w.wrongValues == 1 {
		w.firstWrong = fmt.Sprintf("the %s node %.60q has %v, but its children give %v", n.Kind, n.Label, *n.Value, want)
	}
}

func (w *walk) wrongValueProblem() string {
	return fmt.Sprintf("the tree has %s that the leaves do not bear out: %s", text.Count(w.wrongValues, "value"), w.firstWrong)
}

// reasonForCut says why the rest of a node's moves do not matter, in the window that its earlier
// ones have left.
func reasonForCut(kind note.Kind, window interval) string {
	alpha, beta := number(window.low), number(window.high)
	switch {
	case window.low < window.high:
		return "The bot left it out, though alpha-beta would have searched it."
	case kind == note.Min:
		return fmt.Sprintf("The enemy can already hold us to %s here (β), and we can get %s elsewhere (α), so we will not come this way.", beta, alpha)
	}
	return fmt.Sprintf("We can already get %s here (α), and the enemy can hold us to %s elsewhere (β), so it will not come this way.", alpha, beta)
}

func ifFinite(x float64) *float64 {
	if math.IsInf(x, 0) {
		return nil
	}
	return &x
}

// number returns a value to six significant digits. JSON lacks infinity, so 1e308 or more stands for it.
func number(x float64) string {
	switch {
	case x >= 1e308:
		return "∞"
	case x <= -1e308:
		return "-∞"
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}
