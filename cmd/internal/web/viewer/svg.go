package viewer

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"math"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
)

// These are the colours of the light theme in pages/shared/theme.css, by owner.
var (
	fills = [...]string{"#d5d9e0", "#0b68b8", "#f0a020"}
	inks  = [...]string{"#1c2330", "#ffffff", "#1c2330"}
)

// WriteSVG draws a state, with each planet's ships inside it and its number and
// growth beneath.
func WriteSVG(w io.Writer, s *engine.State, title string) error {
	l := newLayout(s.Board, 720)
	size := l.maxRadius * l.scale
	b := bufio.NewWriter(w) // Flush reports any error.
	fmt.Fprintf(b, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="sans-serif" text-anchor="middle">`+"\n", l.width, l.height)
	fmt.Fprintf(b, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(text.Line(title)))
	label := func(x, y, size float64, fill, content string) {
		fmt.Fprintf(b, `<text x="%.1f" y="%.1f" font-size="%.1f" fill="%s">%s</text>`+"\n", x, y+0.35*size, size, fill, content)
	}
	for _, f := range s.Fleets {
		x0, y0 := l.place(f.Source)
		x1, y1 := l.place(f.Destination)
		// A fleet flies from rim to rim, so that no planet of its own route hides it.
		span, from, to := max(1, math.Hypot(x1-x0, y1-y0)), l.radius(f.Source), l.radius(f.Destination)
		done := (from + (span-from-to)*(1-float64(f.Remaining)/float64(f.Trip))) / span
		x, y, heading := x0+(x1-x0)*done, y0+(y1-y0)*done, math.Atan2(y1-y0, x1-x0)
		length := size * min(0.6, 0.16+0.035*math.Sqrt(float64(f.Ships)))
		fmt.Fprintf(b, `<path d="M1 0-.8.7-.4 0-.8-.7z" transform="translate(%.1f %.1f) rotate(%.0f) scale(%.1f)" fill="%s" stroke="#fff" stroke-width=".1"/>`+"\n",
			x, y, heading*180/math.Pi, length, fills[f.Owner])
		aside := length + 0.3*size
		label(x+aside*math.Sin(heading), y-aside*math.Cos(heading), 0.4*size, inks[engine.Neutral], fmt.Sprint(f.Ships))
	}
	for i, p := range s.Planets {
		x, y := l.place(i)
		r, ships := l.radius(i), fmt.Sprint(p.Ships)
		fmt.Fprintf(b, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s"/>`+"\n", x, y, r, fills[p.Owner])
		label(x, y, min(0.62*size, 2.7*r/float64(len(ships))), inks[p.Owner], ships)
		label(x, y+r+0.3*size, 0.4*size, "#5a6475", fmt.Sprintf("#%d +%d", i, s.Board.Growth(i)))
	}
	fmt.Fprintln(b, "</svg>")
	return b.Flush()
}
