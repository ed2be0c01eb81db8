package note

import (
	"errors"
	"fmt"

	"github.com/planetwars/planetwars/engine"
)

// The limits on a tree.
const (
	MaxNodes = 250_000
	maxDepth = 1000
)

// A Kind says how a node's value follows from those of its children.
type Kind string

// The kinds of node.
const (
	Max  Kind = "max"  // The bot chooses.
	Min  Kind = "min"  // The enemy chooses.
	Mean Kind = "mean" // The enemy is as likely to play one move as another.
	Leaf Kind = "leaf" // The value is an evaluation.
)

// A Node is a move in a search, with all that was searched after it. The root has no move.
type Node struct {
	Label    string  `json:"label"`            // It is the move in words.
	Orders   Orders  `json:"orders,omitempty"` // Each is given by the owner of its source.
	Value    float64 `json:"value"`            // It is the worth to the bot.
	Kind     Kind    `json:"kind"`
	Cut      bool    `json:"cut,omitempty"` // The search left the move out, so its value does not count.
	Why      string  `json:"why,omitempty"` // It gives the reason for a cut or for a leaf's value.
	Children []*Node `json:"children,omitempty"`

	// Moves are simultaneous, so a turn passes after each child of a [Min] or [Mean] node.
	// Step makes one pass after any other.
	Step bool `json:"step,omitempty"`

	// A leaf's value is taken after the turns of Playout, which has both players' orders for
	// each, and then Lookahead more in which nobody gives any.
	Playout   []Orders `json:"playout,omitempty"`
	Lookahead int      `json:"lookahead,omitempty"`

	// Picture is the position as text, for a game other than Planet Wars.
	Picture string `json:"picture,omitempty"`
}

// Orders are a source, a destination and a number of ships each.
type Orders [][]int

// OrdersOf returns a copy of lists of orders, joined.
func OrdersOf(lists ...[]engine.Order) Orders {
	orders := Orders{}
	for _, list := range lists {
		for _, o := range list {
			orders = append(orders, []int{o.Source, o.Destination, o.Ships})
		}
	}
	return orders
}

func (orders Orders) check(planets int) error {
	for _, o := range orders {
		if len(o) != 3 || o[2] < 0 {
			return fmt.Errorf("an order is [source, destination, ships], not %v", o)
		}
		if err := checkPlanets(o[:2], planets); err != nil {
			return err
		}
	}
	return nil
}

// check counts the node and those below it in nodes.
func (n *Node) check(planets, depth int, nodes *int) error {
	switch *nodes++; {
	case n == nil:
		return errors.New("a node of the tree is null")
	case *nodes > MaxNodes:
		return fmt.Errorf("the tree is over the limit of %d nodes", MaxNodes)
	case depth > maxDepth:
		return fmt.Errorf("the tree is over the limit of %d levels", maxDepth)
	}
	if err := n.checkOwn(planets); err != nil {
		return fmt.Errorf("the node %.60q: %w", n.Label, err)
	}
	for _, child := range n.Children {
		if err := child.check(planets, depth+1, nodes); err != nil {
			return err
		}
	}
	return nil
}

func (n *Node) checkOwn(planets int) error {
	if n.Kind == "" && len(n.Children) == 0 {
		n.Kind = Leaf
	}
	switch {
	case n.Kind != Max && n.Kind != Min && n.Kind != Mean && n.Kind != Leaf:
		return fmt.Errorf("its kind must be max, min, mean or leaf, not %.20q", n.Kind)
	case n.Kind == Leaf && len(n.Children) > 0:
		return errors.New("a leaf has no children")
	case n.Lookahead < 0 || n.Lookahead > engine.MaxTurns:
		return fmt.Errorf("its lookahead must be 0 to %d turns", engine.MaxTurns)
	}
	for _, orders := range n.Playout {
		if err := orders.check(planets); err != nil {
			return err
		}
	}
	return n.Orders.check(planets)
}
