// Package tuning makes the page of a search for a bot's parameters. It is apart from package
// viewer so that playgame does not link html/template.
package tuning

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"strings"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/tournament/tune"
)

//go:embed page.html
var pageTemplate string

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
	Trend                  tune.Trend
}

var trendWords = map[tune.Trend]struct{ Name, Advice string }{
	tune.Unfinished: {"Still moving", "The search has not ended."},
	tune.TooShort:   {"Too few games to say", "Tune again with more."},
	tune.Unmoved:    {"Never moved", "Every trial was a tie."},
	tune.AtLimit:    {"At its limit", "The best may lie outside its range, so widen that if you can."},
	tune.Moving:     {"Still moving", "Tune again from the tuned value, or with more games."},
	tune.Settled:    {"Settled", "Its average held steady in the later trials."},
}

// Write writes the page, which needs a script only to save its charts.
func (p Page) Write(w io.Writer) error {
	games := p.Games[len(p.Games)-1]
	page, err := template.New("tuning").Funcs(template.FuncMap{
		"trend":   func(c Chart) any { return trendWords[c.Trend] },
		"picture": p.picture,
		"games":   func() string { return text.Count(games, "game") },
		"lines":   func(s string) []string { return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' }) },
		"depth":   depth,
		"points":  func(c Chart) string { return points(c, p.Games) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return viewer.WriteTuning(w, func(w io.Writer) error { return page.Execute(w, p) })
}

// picture returns the Chart of pages/tuning/main.js, as JSON.
func (p Page) picture(c Chart) (string, error) {
	path := make([][2]float64, len(c.Path))
	for i, value := range c.Path {
		path[i] = [2]float64{float64(p.Games[i]), value}
	}
	object, err := json.Marshal(map[string]any{
		"name": c.Name, "subtitle": trendWords[c.Trend].Name + ", in a tuning of " + p.Bot,
		"min": c.Min, "max": c.Max, "start": c.Start, "tuned": c.Tuned, "path": path,
	})
	return string(object), err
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
