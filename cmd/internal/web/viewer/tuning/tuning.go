// Package tuning makes the page of a search for a bot's parameters. It is apart from package
// viewer so that playgame does not link html/template.
package tuning

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

var (
	//go:embed page.html
	pageTemplate string

	//go:embed style.css
	style string
)

// A Page is what is shown of a tuning.
type Page struct {
	Bot      string
	Argument string
	Charts   []Chart

	// Forfeits, Headline and Check are lines of plain text.
	Forfeits, Headline, Check string

	// Games has the number of games played by each point of the paths. It must not be empty.
	Games []int
}

// A Chart is one parameter's path.
type Chart struct {
	Name                   string
	Min, Max, Start, Tuned float64
	Path                   []float64
	Format                 func(float64) string
}

// Write writes the page, which needs no script.
func (p Page) Write(w io.Writer) error {
	games := p.Games[len(p.Games)-1]
	page, err := template.New("tuning").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(viewer.Theme + style) },
		"games":  func() string { return text.Count(games, "game") },
		"lines":  func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' }) },
		"depth":  depth,
		"points": func(c Chart) string { return points(c, p.Games) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}

// depth returns how far down a chart a value lies, in hundredths.
func depth(c Chart, value float64) string {
	return fmt.Sprintf("%.1f", 100*(c.Max-value)/(c.Max-c.Min))
}

func points(c Chart, games []int) string {
	var b strings.Builder
	last := max(1, games[len(games)-1])
	for i, value := range c.Path {
		fmt.Fprintf(&b, "%.1f,%s ", 100*float64(games[i])/float64(last), depth(c, value))
	}
	return b.String()
}
