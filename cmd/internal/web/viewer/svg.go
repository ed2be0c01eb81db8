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
	fills       = [...]string{"#d5d9e0", "#0b68b8", "#f0a020"}
	inks        = [...]string{"#1c2330", "#ffffff", "#1c2330"}
	textColours = [...]string{"#5a6475", "#0b68b8", "#9a5b00"}
)

// Colours returns those of an owner's planets and of the text on them, such as "#0b68b8".
func Colours(owner engine.Player) (fill, ink string) { return fills[owner], inks[owner] }

// WriteSVG draws a state, with each planet's ships inside it and its number and
// growth beneath.
func WriteSVG(w io.Writer, s *engine.State, title string) error {
	p := newPicture(w, s.Board)
	p.open(title, p.width, p.height)
	p.state(s)
	return p.close()
}

// A picture is an SVG file of a board, which is being written. Closing it reports any error.
type picture struct {
	*bufio.Writer
	layout
	size float64 // It is the radius of the largest planet.
}

func newPicture(w io.Writer, b *engine.Board) *picture {
	l := newLayout(b, 720)
	return &picture{bufio.NewWriter(w), l, l.maxRadius * l.scale}
}

func (p *picture) open(title string, width, height float64) {
	fmt.Fprintf(p, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" font-family="sans-serif" text-anchor="middle">`+"\n", width, height)
	fmt.Fprintf(p, "<title>%s</title>\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n", html.EscapeString(text.Line(title)))
}

func (p *picture) close() error {
	fmt.Fprintln(p, "</svg>")
	return p.Flush()
}

// text writes a line whose middle is at the height y.
func (p *picture) text(x, y, size float64, fill, attributes, content string) {
	if attributes != "" {
		attributes = " " + attributes
	}
	fmt.Fprintf(p, `<text x="%.1f" y="%.1f" font-size="%.1f" fill="%s"%s>%s</text>`+"\n", x, y+0.35*size, size, fill, attributes, html.EscapeString(content))
}

// along returns the point that is a share of the way between two planets, and the heading.
func (p *picture) along(source, destination int, share float64) (x, y, heading float64) {
	x0, y0 := p.place(source)
	x1, y1 := p.place(destination)
	x, y = Disc{x0, y0, p.radius(source)}.Towards(Disc{x1, y1, p.radius(destination)}, share)
	return x, y, math.Atan2(y1-y0, x1-x0)
}

func (p *picture) state(s *engine.State) {
	for _, f := range s.Fleets {
		x, y, heading := p.along(f.Source, f.Destination, 1-float64(f.Remaining)/float64(f.Trip))
		length := p.size * min(0.6, 0.16+0.035*math.Sqrt(float64(f.Ships)))
		fmt.Fprintf(p, `<path d="M1 0-.8.7-.4 0-.8-.7z" transform="translate(%.1f %.1f) rotate(%.0f) scale(%.1f)" fill="%s" stroke="#fff" stroke-width=".1"/>`+"\n",
			x, y, heading*180/math.Pi, length, fills[f.Owner])
		aside := length + 0.3*p.size
		p.text(x+aside*math.Sin(heading), y-aside*math.Cos(heading), 0.4*p.size, inks[engine.Neutral], "", fmt.Sprint(f.Ships))
	}
	for i, planet := range s.Planets {
		x, y := p.place(i)
		r, ships := p.radius(i), fmt.Sprint(planet.Ships)
		fmt.Fprintf(p, `<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s"/>`+"\n", x, y, r, fills[planet.Owner])
		p.text(x, y, min(0.62*p.size, 2.7*r/float64(len(ships))), inks[planet.Owner], "", ships)
		p.text(x, y+r+0.3*p.size, 0.4*p.size, textColours[engine.Neutral], "", fmt.Sprintf("#%d +%d", i, s.Board.Growth(i)))
	}
}
