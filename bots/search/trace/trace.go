// Package trace records a search as the tree of a [note.Note], which "planetwars ask --explain"
// and "planetwars tree" show.
package trace

import (
	"context"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine/note"
)

// A Describer returns the node of an agent's move from one state to the next, with its label
// and any orders or picture. Its lookahead is kept if it turns out to be a leaf.
type Describer[S, M any] func(from *S, agent int, move M, to *S) note.Node

// Search is [search.Searcher.Search], and also returns the tree. It stops recording just past
// [note.MaxNodes], so that whoever reads the tree refuses it.
func Search[S, M any](ctx context.Context, s *search.Searcher[S, M], root *S, plies int, describe Describer[S, M]) (search.Result[M], *note.Node, error) {
	tree := &note.Node{Label: "now", Kind: note.Leaf}
	r := &recorder[S, M]{describe: describe, opponents: note.Min, path: []*note.Node{tree}, nodes: 1}
	if s.Algorithm == search.Expectimax {
		r.opponents = note.Mean
	}
	defer func(before search.Tracer[S, M]) { s.Tracer = before }(s.Tracer)
	s.Tracer = r
	best, err := s.Search(ctx, root, plies)
	tree.Value = finite(best.Value)
	return best, tree, err
}

type recorder[S, M any] struct {
	describe  Describer[S, M]
	opponents note.Kind
	path      []*note.Node // It leads from the root to the move being searched.
	nodes     int
}

func (r *recorder[S, M]) Enter(from *S, agent int, move M, to *S) {
	parent, n := r.path[len(r.path)-1], new(note.Node)
	r.path = append(r.path, n)
	if r.nodes > note.MaxNodes {
		return
	}
	r.nodes++
	*n = r.describe(from, agent, move, to)
	n.Kind = note.Leaf
	parent.Kind, parent.Lookahead, parent.Children = r.opponents, 0, append(parent.Children, n)
	if agent == 0 {
		parent.Kind = note.Max
	}
}

func (r *recorder[S, M]) Leave(value float64) { r.pop().Value = finite(value) }

func (r *recorder[S, M]) Cut() {
	n := r.pop()
	n.Cut, n.Lookahead = true, 0
}

func (r *recorder[S, M]) pop() *note.Node {
	n := r.path[len(r.path)-1]
	r.path = r.path[:len(r.path)-1]
	return n
}

// finite replaces an infinity, which JSON lacks.
func finite(value float64) float64 { return max(-1e308, min(value, 1e308)) }
