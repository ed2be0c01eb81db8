package lookahead

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// mostExplained leaves out the many thrusts that are plainly bad.
const mostExplained = 20

// A history is what one turn's search did. Only Explain keeps one.
type history struct {
	noSearch string // It says why there was no race, if there was none.
	race     *race
}

// Explain is like Choose, and also gives the best candidates and how each fared. Values are in
// points, of which a won game has 100 and a lost one -100.
func (se *Search) Explain(ctx context.Context, s *engine.State) ([]engine.Order, []note.Note) {
	h := new(history)
	se.history = h
	defer func() { se.history = nil }()
	orders := se.Choose(ctx, s)

	tree := &note.Node{Label: "now", Kind: note.Max}
	if h.noSearch != "" {
		tree.Value = points(payoff(se.judges[0].assess(s, &se.weights, &se.weights).logOdds))
		tree.Children = []*note.Node{{
			Label: note.Words(s, orders), Orders: note.OrdersOf(orders), Kind: note.Leaf, Value: tree.Value,
			Why: "It plays its first plan without a search, as " + h.noSearch + ".",
		}}
		return orders, []note.Note{{Tree: tree}}
	}

	all := slices.Concat(h.race.runners, h.race.dropped)
	runners := all[:min(len(all), mostExplained)]
	shared := sharedOrders(runners)
	table := &note.Table{
		Title:   fmt.Sprintf("The best %d of %d candidates, in points from -100 for a loss to 100 for a win", len(runners), len(all)),
		Columns: []string{"playouts", "their mean", "planner's bonus", "value", "verdict", "move"},
	}
	for i, r := range runners {
		n, verdict := r.node(s, shared), "second best"
		switch {
		case i == 0:
			verdict, tree.Value = "played", n.Value
		case i >= len(h.race.runners):
			verdict, n.Cut, n.Why = "dropped", true, r.whyDropped
		case i > 1:
			verdict = "worse"
		}
		tree.Children = append(tree.Children, n)
		table.Rows = append(table.Rows, []any{len(r.playouts), tenths(points(r.totalPayoff / len(r.playouts))), tenths(points(r.bonus)), tenths(n.Value), verdict, n.Label})
	}
	return orders, []note.Note{{Table: table}, {Tree: tree}}
}

// node returns a runner with a leaf for each of its playouts. Its label leaves out the shared orders.
func (r runner) node(s *engine.State, shared []engine.Order) *note.Node {
	own := slices.DeleteFunc(slices.Clone(r.orders), func(o engine.Order) bool { return slices.Contains(shared, o) })
	n := &note.Node{Label: note.Words(s, own), Orders: note.OrdersOf(r.orders), Kind: note.Mean, Value: points(r.score)}
	switch {
	case len(shared) > 0 && len(own) == 0:
		n.Label = "only the orders that all candidates have"
	case len(shared) > 0:
		n.Label += "; and the orders that all have"
	}
	for _, p := range r.playouts {
		sc := p.scenario
		n.Children = append(n.Children, &note.Node{
			Label: fmt.Sprintf("enemy (%s): %s", sc.name, note.Words(s, sc.reply)), Orders: note.OrdersOf(sc.reply),
			Kind: note.Leaf, Value: points(p.payoff + r.bonus), Playout: p.turns,
			Why: fmt.Sprintf("The planner plays on for both sides, and the network's judgements average %.1f points. "+
				"The planner's own opinion of the move adds %.1f.", points(p.payoff), points(r.bonus)),
		})
	}
	return n
}

// sharedOrders returns those that every one of several runners has.
func sharedOrders(runners []runner) []engine.Order {
	return slices.DeleteFunc(slices.Clone(runners[0].orders), func(o engine.Order) bool {
		return slices.ContainsFunc(runners, func(r runner) bool { return !slices.Contains(r.orders, o) })
	})
}

func points(payoff int) float64 { return float64(payoff) / (win / 100) }

func tenths(x float64) float64 { return math.Round(10*x) / 10 }
