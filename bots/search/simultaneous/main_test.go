package main

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/note"
)

func TestTheTreeExplainsTheMove(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	launches := 0
	for range 50 {
		state := enginetest.RandomState(rng)
		plain, _, err := explore(state, false)
		traced, tree, tracedErr := explore(state, true)
		if diff := cmp.Diff(plain, traced); diff != "" || err != nil || tracedErr != nil {
			t.Fatalf("%v, %v; (-plain +traced):\n%s", err, tracedErr, diff)
		}
		best := tree.Children[slices.IndexFunc(tree.Children, func(n *note.Node) bool { return n.Value == tree.Value })]
		if diff := cmp.Diff(note.OrdersOf(plain.Move), best.Orders); diff != "" {
			t.Fatalf("(-played +best in the tree):\n%s", diff)
		}
		launches += len(plain.Move)
		checkLeaves(t, tree, state)
	}
	if launches == 0 {
		t.Error("it always waits")
	}
}

// checkLeaves plays each pair of moves below a node at once, and each leaf's lookahead, by the rules.
func checkLeaves(t *testing.T, node *note.Node, state *engine.State) {
	t.Helper()
	for _, ours := range node.Children {
		for _, theirs := range ours.Children {
			next := state.Clone()
			if err := next.Step(ordersOf(ours), ordersOf(theirs)); err != nil {
				t.Fatal(err)
			}
			checkLeaves(t, theirs, next)
		}
	}
	if node.Kind != note.Leaf || node.Cut {
		return
	}
	for range node.Lookahead {
		_ = state.Step(nil, nil)
	}
	if lead := state.Ships(engine.Me) - state.Ships(engine.Enemy); float64(lead) != node.Value {
		t.Fatalf("the leaf %q is worth %v, but leads by %d", node.Label, node.Value, lead)
	}
}

func ordersOf(node *note.Node) (orders []engine.Order) {
	for _, o := range node.Orders {
		orders = append(orders, engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
	}
	return orders
}
