package thought

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine/note"
)

// A terminal gets about so many rows of a list, and of the tree. The JSON and the page have all.
const (
	listRows = 30
	treeRows = 120
)

// String gives the thought for people, with an empty line before each part.
func (t Thought) String() string {
	var b strings.Builder
	writeList(&b, "Its notes:", noteLines(t.Notes))
	for _, table := range t.Tables {
		writeList(&b, text.Line(table.Title)+":", tableLines(table))
	}
	if t.Tree != nil {
		t.writeTree(&b)
	}
	var problems []string
	for _, problem := range t.Problems {
		problems = append(problems, text.Line(problem))
	}
	writeList(&b, "Problems in its notes:", problems)
	return b.String()
}

func writeList(w io.Writer, title string, lines []string) {
	if len(lines) == 0 {
		return
	}
	fmt.Fprintf(w, "\n%s\n", title)
	for _, line := range lines[:min(len(lines), listRows)] {
		fmt.Fprintln(w, strings.TrimRight("  "+line, " "))
	}
	if more := len(lines) - listRows; more > 0 {
		fmt.Fprintf(w, "  and %s more, which --json has\n", text.Number(more))
	}
}

func noteLines(notes []note.Note) (lines []string) {
	for _, n := range notes {
		label := ""
		if n.Label != "" {
			label = ": " + text.Line(n.Label)
		}
		if n.Arrow != nil {
			lines = append(lines, fmt.Sprintf("arrow from %d to %d%s", n.Arrow[0], n.Arrow[1], label))
		}
		if n.Planet != nil {
			lines = append(lines, fmt.Sprintf("planet %d%s", *n.Planet, label))
		}
		for _, name := range slices.Sorted(maps.Keys(n.Numbers)) {
			lines = append(lines, fmt.Sprintf("%s = %s", text.Line(name), number(n.Numbers[name])))
		}
	}
	return lines
}

func tableLines(table *note.Table) []string {
	if len(table.Rows) == 0 {
		return []string{"none"}
	}
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, heading := range table.Columns {
		fmt.Fprintf(w, "%s\t", text.Line(heading))
	}
	for _, row := range table.Rows {
		fmt.Fprintln(w)
		for _, cell := range row {
			if x, isNumber := cell.(float64); isNumber {
				cell = number(x)
			}
			fmt.Fprintf(w, "%s\t", text.Line(fmt.Sprint(cell)))
		}
	}
	_ = w.Flush() // It writes to memory.
	return strings.Split(b.String(), "\n")
}

// summary returns the size of the search, in a sentence.
func (s *Search) summary() string {
	return fmt.Sprintf("It searched %s, evaluated %s of them, and cut %s.", text.Count(s.Nodes, "node"), text.Number(s.Leaves), text.Count(s.Cuts, "move"))
}
