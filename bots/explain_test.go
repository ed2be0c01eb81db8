package bots_test

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// explain returns a bot's orders and tree, once it has been through the text of a note.
func explain(t *testing.T, bot engine.Bot, s *engine.State) ([]engine.Order, *note.Node) {
	t.Helper()
	orders, notes, err := bot.(bots.Explainer).Explain(t.Context(), s.Clone())
	var lines strings.Builder
	if err == nil {
		err = note.Write(&lines, notes...)
	}
	notes, problems := note.ParseAll(strings.ReplaceAll(lines.String(), note.Prefix, ""), len(s.Planets))
	if err != nil || problems != nil {
		t.Fatal(err, problems)
	}
	if len(notes) == 0 {
		return orders, nil
	}
	return engine.Normalize(slices.Clone(orders)), notes[len(notes)-1].Tree
}

// statesOf returns the positions of a game in which player 1 comes to own many planets.
func statesOf(t *testing.T, turns int) (states []*engine.State) {
	t.Helper()
	if testing.Short() {
		turns /= 4
	}
	for s := range play(t, loadMap(t, "map72"), turns, inProcess("maxungreedy"), inProcess("basicbot")).States() {
		states = append(states, s.Clone())
	}
	return states[:len(states)-1]
}

func ordersOf(list note.Orders) (orders []engine.Order) {
	for _, o := range list {
		orders = append(orders, engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
	}
	return orders
}

// after plays a turn with the orders of both players.
func after(t *testing.T, s *engine.State, orders []engine.Order) *engine.State {
	t.Helper()
	var by [3][]engine.Order
	for _, o := range orders {
		by[s.Planets[o.Source].Owner] = append(by[s.Planets[o.Source].Owner], o)
	}
	s = s.Clone()
	if err := s.Step(by[engine.Me], by[engine.Enemy]); err != nil || by[engine.Neutral] != nil {
		t.Fatalf("the tree has illegal orders %v: %v", orders, err)
	}
	return s
}

// checkValues holds each node to its children, and each leaf to its lookahead by the engine.
func checkValues(t *testing.T, n *note.Node, s *engine.State, pending []engine.Order) {
	t.Helper()
	var values []float64
	for _, child := range n.Children {
		if orders := slices.Concat(pending, ordersOf(child.Orders)); n.Kind == note.Max {
			checkValues(t, child, s, orders)
		} else {
			checkValues(t, child, after(t, s, orders), nil)
		}
		if !child.Cut {
			values = append(values, child.Value)
		}
	}
	want := n.Value
	switch n.Kind {
	case note.Max:
		want = slices.Max(values)
	case note.Min:
		want = slices.Min(values)
	case note.Mean:
		want = 0
		for _, value := range values {
			want += value / float64(len(values))
		}
	case note.Leaf:
		for _, orders := range n.Playout {
			s = after(t, s, ordersOf(orders))
		}
		for range n.Lookahead {
			s, pending = after(t, s, pending), nil
			want = float64(s.Ships(engine.Me) - s.Ships(engine.Enemy))
		}
	}
	if math.Abs(n.Value-want) > 1e-4 { // The champion rounds a mean to so many points.
		t.Fatalf("the %s node %q has the value %v, want %v", n.Kind, n.Label, n.Value, want)
	}
}

// bestOrders follows the first best move for as long as the bot is to choose.
func bestOrders(n *note.Node) []engine.Order {
	if n.Kind != note.Max {
		return nil
	}
	best := n.Children[slices.IndexFunc(n.Children, func(c *note.Node) bool { return !c.Cut && c.Value == n.Value })]
	return engine.Normalize(append(ordersOf(best.Orders), bestOrders(best)...))
}

func TestATreeFollowsFromItsLeavesAndItsBestMoveIsPlayed(t *testing.T) {
	for name, turns := range map[string]int{
		"basicbot": 80, "maxungreedy": 80, "max2": 80, "maxminmax2": 80, "leaderattack": 80, "expectimax": 80,
		"leaderattack --depth 2 --leaders 3": 20, "champion --level 2": 30, "champion --effort 8 --threads 2": 20,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			setup := engine.Setup{Turns: engine.DefaultTurns}
			plain, explaining := parse(name).New(setup), parse(name).New(setup)
			for _, s := range statesOf(t, turns) {
				want, _ := plain.Play(t.Context(), s.Clone())
				got, tree := explain(t, explaining, s)
				if want = engine.Normalize(slices.Clone(want)); !slices.Equal(got, want) || !slices.Equal(bestOrders(tree), want) {
					t.Fatalf("turn %d: it plays %v, but %v when it explains, and the best move is %v", s.Turn+1, want, got, bestOrders(tree))
				}
				checkValues(t, tree, s, nil)
			}
		})
	}
}

// cutsIn fails unless a tree is a full one with some moves cut, and counts those.
func cutsIn(t *testing.T, pruned, full *note.Node) (cuts int) {
	t.Helper()
	if pruned.Label != full.Label || !reflect.DeepEqual(pruned.Orders, full.Orders) || full.Cut {
		t.Fatalf("alpha-beta has %q where minimax has %q", pruned.Label, full.Label)
	}
	if pruned.Cut {
		return 1
	}
	if pruned.Kind != full.Kind || len(pruned.Children) != len(full.Children) || full.Kind == note.Leaf && pruned.Value != full.Value {
		t.Fatalf("alpha-beta has %+v where minimax has %+v", pruned, full)
	}
	for i, child := range pruned.Children {
		cuts += cutsIn(t, child, full.Children[i])
	}
	return cuts
}

func TestMinimaxAndAlphaBetaDifferOnlyInSize(t *testing.T) {
	cuts := 0
	for _, s := range statesOf(t, 80) {
		got, pruned := explain(t, parse("leaderattack --depth 2 --algorithm alphabeta").New(engine.Setup{}), s)
		want, full := explain(t, parse("leaderattack --depth 2 --algorithm minimax").New(engine.Setup{}), s)
		if !slices.Equal(got, want) || pruned.Value != full.Value {
			t.Fatalf("turn %d: alpha-beta plays %v for %v, and minimax %v for %v", s.Turn+1, got, pruned.Value, want, full.Value)
		}
		cuts += cutsIn(t, pruned, full)
	}
	if cuts == 0 {
		t.Error("alpha-beta cut nothing")
	}
}
