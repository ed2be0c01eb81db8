package trace_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/bots/search/trace"
	"github.com/planetwars/planetwars/engine/note"
)

// In letters, the state is the moves so far.
type letters struct{}

func (letters) Agents() int                               { return 2 }
func (letters) Moves(buf []byte, _ *string, _ int) []byte { return append(buf, "abc"...) }
func (letters) Apply(next, s *string, _ int, letter byte) { *next = *s + string(letter) }

func describe(_ *string, _ int, _ byte, to *string) note.Node {
	return note.Node{Label: *to, Lookahead: 1}
}

func outline(n *note.Node) string {
	var children []string
	for _, child := range n.Children {
		children = append(children, outline(child))
	}
	switch {
	case n.Cut:
		return n.Label + " cut"
	case n.Kind == note.Leaf:
		return fmt.Sprint(n.Value)
	}
	return fmt.Sprintf("%s %v (%s)", n.Kind, n.Value, strings.Join(children, ", "))
}

func TestSearch(t *testing.T) {
	values := map[string]float64{"aa": 3, "ab": 12, "ac": 9, "ba": 2, "bb": 4, "bc": 6, "ca": 14, "cb": 5, "cc": 2}
	for _, c := range []struct {
		algorithm    search.Algorithm
		budget, cuts int
		want         string
	}{
		{search.Minimax, 0, 0, "max 3 (min 3 (3, 12, 9), min 2 (2, 4, 6), min 2 (14, 5, 2))"},
		{search.AlphaBeta, 0, 2, "max 3 (min 3 (3, 12, 9), min 2 (2, bb cut, bc cut), min 2 (14, 5, 2))"},
		{search.Expectimax, 0, 0, "max 8 (mean 8 (3, 12, 9), mean 4 (2, 4, 6), mean 7 (14, 5, 2))"},
		{search.Minimax, 7, 0, "max 3 (min 3 (3, 12, 9), b cut)"},
	} {
		s := &search.Searcher[string, byte]{Game: letters{}, Algorithm: c.algorithm, MaxNodes: c.budget, Evaluate: func(s *string) float64 { return values[*s] }}
		best, tree, err := trace.Search(t.Context(), s, new(string), 2, describe)
		if got := outline(tree); got != c.want || best.Cuts != c.cuts || errors.Is(err, search.ErrBudget) != (c.budget > 0) || s.Tracer != nil {
			t.Errorf("%v gave %s with %d cuts (%v), want %s with %d", c.algorithm, got, best.Cuts, err, c.want, c.cuts)
		}
		if inner := tree.Children[0]; inner.Lookahead != 0 || inner.Children[0].Lookahead != 1 {
			t.Errorf("%v: only a leaf should keep its lookahead", c.algorithm)
		}
	}
}

func TestAnInfiniteValueCanBeWritten(t *testing.T) {
	s := &search.Searcher[string, byte]{Game: letters{}, Evaluate: func(*string) float64 { return math.Inf(-1) }}
	_, tree, _ := trace.Search(t.Context(), s, new(string), 2, describe)
	if err := note.Write(io.Discard, note.Note{Tree: tree}); err != nil {
		t.Error(err)
	}
}

func TestRecordingStopsJustPastTheLimit(t *testing.T) {
	s := &search.Searcher[string, byte]{Game: letters{}, Algorithm: search.Minimax, Evaluate: func(*string) float64 { return 0 }}
	recorded := 1
	best, _, _ := trace.Search(t.Context(), s, new(string), 11, func(*string, int, byte, *string) note.Node { recorded++; return note.Node{} })
	if recorded != note.MaxNodes+1 || best.Nodes <= recorded {
		t.Errorf("it recorded %d of %d nodes", recorded, best.Nodes)
	}
}
