// Package thought makes sense of one turn's notes: it finds a tree's best line, its bounds and
// the reasons for its cuts, and checks its values. So a bot need only say what it searched.
package thought

import (
	"strings"

	"github.com/planetwars/planetwars/engine/note"
)

// A Thought is all that a bot showed on one turn. docs/thinking.md describes its JSON.
type Thought struct {
	Notes    []note.Note   `json:"notes,omitempty"` // These have only arrows, labels and numbers.
	Tables   []*note.Table `json:"tables,omitempty"`
	Tree     *Node         `json:"tree,omitempty"`
	Search   *Search       `json:"search,omitempty"` // It is nil if Tree is.
	Problems []string      `json:"note_problems,omitempty"`
}

// A Search sums up a tree.
type Search struct {
	Nodes  int      `json:"nodes"` // So many were searched, the root included.
	Leaves int      `json:"leaves"`
	Cuts   int      `json:"cuts"`
	Line   []string `json:"line"` // These are the labels of the best line.
}

// NotesIn returns the notes among all that a program wrote, less their prefixes.
func NotesIn(written string) string {
	var notes strings.Builder
	for line := range strings.Lines(written) {
		if object, isNote := strings.CutPrefix(line, note.Prefix); isNote {
			notes.WriteString(object)
		}
	}
	return notes.String()
}

// Read returns the thought in a turn's notes, which are about a map with so many planets.
// Played are the orders that the bot gave, or nil if it gave no answer.
func Read(lines string, planets int, played note.Orders) Thought {
	var t Thought
	var tree *note.Node
	notes, problems := note.ParseAll(lines, planets)
	for _, problem := range problems {
		t.Problems = append(t.Problems, problem.Error())
	}
	for _, n := range notes {
		if n.Table != nil {
			t.Tables = append(t.Tables, n.Table)
		}
		if n.Tree != nil { // A bot that deepens its search may write several.
			tree = n.Tree
		}
		if n.Table, n.Tree = nil, nil; n.Arrow != nil || n.Planet != nil || n.Numbers != nil {
			t.Notes = append(t.Notes, n)
		}
	}
	if tree != nil {
		t.study(tree, played)
	}
	return t
}

func (t *Thought) study(tree *note.Node, played note.Orders) {
	w := walk{search: Search{Line: []string{}}}
	t.Tree, _ = w.visit(tree, everything)
	t.Search = &w.search
	if w.wrongValues > 0 {
		t.Problems = append(t.Problems, w.wrongValueProblem())
	}
	line, isPlayed := bestLine(t.Tree, played)
	for _, n := range line {
		n.Best = true
		t.Search.Line = append(t.Search.Line, n.Label)
	}
	if t.Tree.Best = true; !isPlayed && played != nil && w.hasOrders {
		t.Problems = append(t.Problems, "the bot's orders are not those of the best move in its tree")
	}
}
