package field

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// Notes returns what is worth knowing of the entrant, as sentences without a subject.
func (e Entrant) Notes() (notes []string) {
	if e.Commit != nil {
		notes = append(notes, "is from "+e.Commit.String())
	}
	if e.Program != nil {
		notes = append(notes, e.Program.Notes()...)
	}
	return notes
}

// Describe returns a line for each thing worth knowing of an entrant.
func (f *Field) Describe() string {
	var b strings.Builder
	for _, e := range f.Entrants {
		for _, note := range e.Notes() {
			fmt.Fprintf(&b, "%s %s\n", text.Line(e.Name), text.Line(note))
		}
	}
	return b.String()
}

// DescribeAbsent returns a line for each submission that cannot play.
func (f *Field) DescribeAbsent() string {
	var b strings.Builder
	for _, a := range f.Absent {
		cause, _, _ := strings.Cut(a.Cause, "\n")
		fmt.Fprintf(&b, "%s cannot play: %s\n", text.Line(a.Name), text.Line(strings.TrimSuffix(cause, ":")))
	}
	return b.String()
}

// DescribeDiscarded returns a line for each entrant whose rehearsal wrote what a run throws away.
func (f *Field) DescribeDiscarded() string {
	var b strings.Builder
	for _, e := range f.Entrants {
		if e.Program == nil {
			continue
		}
		if note := e.Program.Discarded(); note != "" {
			fmt.Fprintf(&b, "%s %s\n", text.Line(e.Name), text.Line(note))
		}
	}
	return b.String()
}
