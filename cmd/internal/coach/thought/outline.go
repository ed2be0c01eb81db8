package thought

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A row is one line of an outline.
type row struct{ mark, value, kind, words string }

// An outline is a tree as text, in full to some depth and along the best line.
type outline struct {
	depth  int
	rows   []row
	hidden bool // Some nodes are left out.
}

func (t Thought) writeTree(w io.Writer) {
	o := outline{depth: depthThatFits(t.Tree), rows: []row{{value: "value", kind: "kind", words: "move"}}}
	o.add(t.Tree, 0, "", "")
	width := 0
	for _, r := range o.rows {
		width = max(width, utf8.RuneCountInString(r.value))
	}
	fmt.Fprintf(w, "\nThe search, in the order in which it ran, with * on the best line:\n")
	for _, r := range o.rows {
		fmt.Fprintf(w, "%1s %*s  %-4s  %s\n", r.mark, width, r.value, r.kind, r.words)
	}
	fmt.Fprintf(w, "\n%s\n", t.Search.summary())
	if o.hidden {
		fmt.Fprintln(w, "Not all of them are listed; --view and --json have the whole tree.")
	}
	if words := t.Tree.endOfBestLine().valueInWords(); words != "" {
		fmt.Fprintln(w, text.Line(words))
	}
}

// depthThatFits returns how many levels below the root can be listed whole, and at least one.
func depthThatFits(root *Node) (depth int) {
	for level, rows := root.Children, 0; len(level) > 0; depth++ {
		if rows += len(level); rows > treeRows {
			break
		}
		var next []*Node
		for _, n := range level {
			next = append(next, n.Children...)
		}
		level = next
	}
	return max(depth, 1)
}

// add lists a node after a branch, and its children after a stem.
func (o *outline) add(n *Node, depth int, branch, stem string) {
	r := row{kind: string(n.Kind), words: branch + text.Line(n.Label)}
	if n.Value != nil {
		r.value = map[Bound]string{AtMost: "≤", AtLeast: "≥"}[n.Bound] + number(*n.Value)
	}
	if n.Cut {
		r.kind = "cut"
	}
	if n.Best {
		r.mark = "*"
	}
	o.rows = append(o.rows, r)
	if depth >= o.depth && !n.Best {
		o.hidden = o.hidden || len(n.Children) > 0
		return
	}
	for i, child := range n.Children {
		if i >= treeRows && !child.Best {
			o.hidden = true
			continue
		}
		isLast := i == len(n.Children)-1
		branch, below := stem+"├─ ", stem+"│  "
		if isLast {
			branch, below = stem+"└─ ", stem+"   "
		}
		o.add(child, depth+1, branch, below)
		if child.Cut && (isLast || n.Children[i+1].Why != child.Why) {
			o.rows = append(o.rows, row{words: below + "(" + strings.TrimSuffix(text.Line(child.Why), ".") + ")"})
		}
	}
}

// endOfBestLine returns the last node of the best line or, below a mean, the first leaf.
func (n *Node) endOfBestLine() *Node {
	for len(n.Children) > 0 {
		n = n.Children[max(0, slices.IndexFunc(n.Children, func(child *Node) bool { return child.Best }))]
	}
	return n
}

// valueInWords says where a leaf's value comes from, if the bot has said.
func (n *Node) valueInWords() string {
	switch {
	case n.Cut:
	case n.Why != "":
		return "Of the first leaf on the best line, it says: " + n.Why
	case n.Lookahead > 0:
		return fmt.Sprintf("A leaf is valued after %s in which nobody gives an order.", text.Count(n.Lookahead, "more turn"))
	}
	return ""
}
