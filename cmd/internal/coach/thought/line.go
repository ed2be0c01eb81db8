package thought

import (
	"slices"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/note"
)

// bestLine returns the moves that both sides would choose, up to a leaf or a mean, and whether
// it begins with the orders that were played. Of equal moves it prefers those.
func bestLine(root *Node, played note.Orders) (line []*Node, isPlayed bool) {
	line = opening(root, nil, normalized(played))
	last := root
	if isPlayed = line != nil; isPlayed {
		last = line[len(line)-1]
	}
	for best := last.bestMoves(); len(best) > 0; best = best[0].bestMoves() {
		line = append(line, best[0])
	}
	return line, isPlayed
}

// opening returns a run of the bot's best moves in one turn that add to the earlier orders to
// give those played, or nil.
func opening(n *Node, earlier note.Orders, played []engine.Order) []*Node {
	if n.Step || n.Kind != note.Max {
		return nil
	}
	for _, child := range n.bestMoves() {
		orders := slices.Concat(earlier, child.Orders)
		if slices.Equal(normalized(orders), played) {
			return []*Node{child}
		}
		if rest := opening(child, orders, played); rest != nil {
			return append([]*Node{child}, rest...)
		}
	}
	return nil
}

// bestMoves returns the children that the side to move could choose, with exact values first.
func (n *Node) bestMoves() []*Node {
	searched := slices.DeleteFunc(slices.Clone(n.Children), func(child *Node) bool { return child.Cut })
	if n.Kind == note.Mean || len(searched) == 0 {
		return nil
	}
	var values []float64
	for _, child := range searched {
		values = append(values, *child.Value)
	}
	best := combine(n.Kind, values)
	var exact, bounded []*Node
	for _, child := range searched {
		switch {
		case *child.Value != best:
		case child.Bound == "":
			exact = append(exact, child)
		default:
			bounded = append(bounded, child)
		}
	}
	return append(exact, bounded...)
}

func normalized(list note.Orders) []engine.Order {
	orders := make([]engine.Order, len(list))
	for i, o := range list {
		orders[i] = engine.Order{Source: o[0], Destination: o[1], Ships: o[2]}
	}
	return engine.Normalize(orders)
}
