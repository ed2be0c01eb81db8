package twins

import (
	"fmt"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A Report is what a comparison of the entrants found. docs/formats.md describes its JSON.
type Report struct {
	Entrants  int        `json:"entrants"`
	Positions int        `json:"positions"`
	Twins     []Group    `json:"twins"`
	Similar   []Evidence `json:"similar"` // Honest work is often as alike as these are.
	Starters  []Starter  `json:"starters"`
	Unjudged  []Unjudged `json:"unjudged"`
}

// A Group is entrants that some evidence links.
type Group struct {
	Bots     []string   `json:"bots"`
	Evidence []Evidence `json:"evidence"`
}

// These are the kinds of evidence.
const (
	sameFiles     = "same_files"
	sameOrders    = "same_orders"
	similarOrders = "similar_orders"
)

// Evidence is one thing that some entrants have in common.
type Evidence struct {
	Kind       string   `json:"kind"`
	Bots       []string `json:"bots"`
	*Agreement          // It is nil for files.
}

// An Agreement counts positions.
type Agreement struct {
	Positions int    `json:"positions"` // In these, all answered and some gave orders.
	Same      int    `json:"same"`      // In so many of those, the orders were the same.
	Unusual   int    `json:"unusual"`   // In so many of the same, few others or none gave those orders.
	Caveat    string `json:"caveat,omitempty"`
}

// A Starter is an entrant that plays just as a bot does which anyone may have begun from.
type Starter struct {
	Bot     string `json:"bot"`
	PlaysAs string `json:"plays_as"`
}

// An Unjudged is an entrant whose orders could not be compared.
type Unjudged struct {
	Bot   string `json:"bot"`
	Cause string `json:"cause"`
}

// String returns the report for people.
func (r *Report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "Compared the files of %s, and their orders in the same %d positions.\n", text.Count(r.Entrants, "entrant"), r.Positions)
	switch {
	case len(r.Twins) > 0:
		b.WriteString("This is evidence, not guilt: it does not say who wrote what, or what was allowed.\n")
	case len(r.Unjudged) > 0:
		fmt.Fprintf(&b, "No twins were found, but the orders of %s could not be judged.\n", text.Count(len(r.Unjudged), "entrant"))
	default:
		b.WriteString("No twins were found.\n")
	}
	for _, g := range r.Twins {
		fmt.Fprintf(&b, "\nTwins: %s\n", list(g.Bots))
		for _, e := range g.Evidence {
			b.WriteString(e.describe())
		}
	}
	if len(r.Similar) > 0 {
		b.WriteString("\nSimilar, as honest work often is:\n")
	}
	for _, e := range r.Similar {
		b.WriteString(e.describe())
	}
	for _, same := range groupBy(r.Starters, func(s Starter) string { return s.PlaysAs }) {
		var bots []string
		for _, s := range same {
			bots = append(bots, s.Bot)
		}
		fmt.Fprintf(&b, "\nPlaying just as %s does: %s\n", text.Line(same[0].PlaysAs), list(bots))
	}
	if len(r.Unjudged) > 0 {
		b.WriteString("\nNot judged by their orders:\n")
	}
	for _, u := range r.Unjudged {
		headline, _, _ := strings.Cut(u.Cause, "\n")
		fmt.Fprintf(&b, "  %s\n", text.Line(u.Bot+": "+headline))
	}
	return b.String()
}

func (e Evidence) describe() string {
	if e.Agreement == nil {
		return fmt.Sprintf("  %s: the same files\n", list(e.Bots))
	}
	words := fmt.Sprintf("  %s: the same orders in %d of %d positions; in %d of those, few others or none give them\n", list(e.Bots), e.Same, e.Positions, e.Unusual)
	if e.Caveat != "" {
		words += "    Note that " + e.Caveat + ".\n"
	}
	return words
}

func list(bots []string) string { return text.Line(strings.Join(bots, ", ")) }
