package main

import (
	"math"
	"os"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// notes shows what the bot thinks, in the viewer and in `planetwars ask --explain`.
var notes notebook

// A notebook holds one turn's notes, which are written all at once.
type notebook struct {
	turn    int
	pending []note.Note
}

// Arrow draws an arrow between two planets.
func (n *notebook) Arrow(source, destination int, text string) {
	n.pending = append(n.pending, note.Arrow(source, destination, text))
}

// Label writes beside a planet.
func (n *notebook) Label(planet int, text string) {
	n.pending = append(n.pending, note.Label(planet, text))
}

// Number adds this turn's point to a chart, unless it is infinite or NaN.
func (n *notebook) Number(name string, value float64) {
	if !math.IsInf(value, 0) && !math.IsNaN(value) {
		n.pending = append(n.pending, note.Number(name, value))
	}
}

// WantsTree reports whether somebody wants this turn's tree.
func (n *notebook) WantsTree() bool { return note.WantedTurn(os.Getenv) == n.turn }

// Tree shows a search, if somebody wants it.
func (n *notebook) Tree(root *note.Node) {
	if n.WantsTree() {
		n.pending = append(n.pending, note.Note{Tree: finite(*root)})
	}
}

// Add returns a new child of a node in a search. It is a leaf until its Kind is changed.
func (*notebook) Add(parent *note.Node, text string, orders ...engine.Order) *note.Node {
	child := &note.Node{Label: text, Orders: note.OrdersOf(orders), Kind: note.Leaf}
	parent.Children = append(parent.Children, child)
	return child
}

// finite returns a copy of a tree without NaN and infinity, which JSON lacks.
func finite(node note.Node) *note.Node {
	if math.IsNaN(node.Value) {
		node.Label, node.Value = node.Label+" (NaN)", 0
	}
	node.Value = max(-1e308, min(node.Value, 1e308))
	children := node.Children
	node.Children = nil
	for _, child := range children {
		node.Children = append(node.Children, finite(*child))
	}
	return &node
}
