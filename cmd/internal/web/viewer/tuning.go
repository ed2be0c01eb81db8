package viewer

import (
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
)

// A Tuning is what the page of a search for a bot's parameters shows.
type Tuning struct {
	Bot                       string
	Forfeits, Headline, Check string // lines of plain text
	Argument                  string
	Games                     []int // played by each point of the paths; it has at least one
	Charts                    []ParamChart
}

// A ParamChart is one parameter's path.
type ParamChart struct {
	Name                   string
	Min, Max, Start, Tuned float64
	Path                   []float64
	Format                 func(float64) string
}

// WriteTuning writes a page that needs no script.
func WriteTuning(w io.Writer, t Tuning) error {
	games := t.Games[len(t.Games)-1]
	page, err := template.New("tuning").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(asset("shared/theme.css") + styles("tuning")) },
		"games":  func() string { return text.Count(games, "game") },
		"lines":  func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' }) },
		"depth":  depth,
		"points": func(c ParamChart) string { return points(c, t.Games) },
	}).Parse(asset("tuning/page.html"))
	if err != nil {
		return err
	}
	return page.Execute(w, t)
}

// depth returns how far down a chart a value lies, in hundredths.
func depth(c ParamChart, value float64) string {
	return fmt.Sprintf("%.1f", 100*(c.Max-value)/(c.Max-c.Min))
}

func points(c ParamChart, games []int) string {
	var b strings.Builder
	last := max(1, games[len(games)-1])
	for i, value := range c.Path {
		fmt.Fprintf(&b, "%.1f,%s ", 100*float64(games[i])/float64(last), depth(c, value))
	}
	return b.String()
}
