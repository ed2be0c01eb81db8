package viewer

import (
	"fmt"
	"io"
	"math"
	"unicode/utf8"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The measures of the text around a turn's board.
const (
	leastWidth   = 480
	margin       = 16
	headerHeight = 64
	lineHeight   = 20
	letterWidth  = 0.6 // A letter is seldom wider than this share of its size.
)

// WriteTurnSVG draws a state of a game with the bots' names and its turn above it. The orders
// that were then given are arrows, and are listed beneath.
func WriteTurnSVG(w io.Writer, r *replay.Replay, s *engine.State) error {
	const listSize = 13
	p := newPicture(w, s.Board)
	width := max(p.width, leastWidth)
	when := "end, after " + text.Count(s.Turn, "turn")
	var orders [2][]engine.Order
	var lists [2][]string
	if s.Turn < len(r.Turns) {
		when, orders = fmt.Sprintf("turn %d of %d", s.Turn+1, len(r.Turns)), r.Turns[s.Turn].Orders
		for seat, name := range r.Result.Bots {
			lists[seat] = listOrders(name, orders[seat], s.Turn < r.Result.Turns, lettersIn(width-2*margin, listSize))
		}
	}
	title := fmt.Sprintf("%s against %s on %s, turn %d", r.Result.Bots[0], r.Result.Bots[1], r.Result.Map, s.Turn+1)
	p.open(title, width, headerHeight+p.height+float64(lineHeight*(len(lists[0])+len(lists[1])))+margin)
	p.header(r.Result, s, when, width)

	p.left, p.top = p.left-(width-p.width)/2/p.scale, p.top+headerHeight/p.scale
	drawEach(orders, p.arrow)
	p.state(s)
	drawEach(orders, p.badge)
	y := headerHeight + p.height
	for seat, lines := range lists {
		for _, line := range lines {
			p.text(margin, y+lineHeight/2, listSize, textColours[seat+1], `text-anchor="start"`, line)
			y += lineHeight
		}
	}
	return p.close()
}

func drawEach(orders [2][]engine.Order, draw func(engine.Order, engine.Player)) {
	for seat, given := range orders {
		for _, o := range given {
			draw(o, engine.Player(seat+1))
		}
	}
}

func (p *picture) header(r replay.Result, s *engine.State, when string, width float64) {
	const nameSize, size = 18, 13
	for seat, side := range [2]struct {
		x      float64
		anchor string
	}{{margin, `text-anchor="start"`}, {width - margin, `text-anchor="end"`}} {
		player := engine.Player(seat + 1)
		name := shorten(r.Bots[seat], lettersIn(width/2-margin, nameSize))
		p.text(side.x, 24, nameSize, textColours[player], side.anchor+` font-weight="bold"`, name)
		p.text(side.x, 46, size, textColours[player], side.anchor, fmt.Sprintf("%s, +%d", text.Count(s.Ships(player), "ship"), s.Production(player)))
	}
	p.text(width/2, 46, size, inks[engine.Neutral], "", shorten(r.Map, lettersIn(width/5, size))+", "+when)
}

// alongOrder returns a point that is a share of the way from rim to rim, and the heading. It keeps
// to one side of the route, so that opposite orders do not cover each other.
func (p *picture) alongOrder(o engine.Order, share float64) (x, y, heading float64) {
	x, y, heading = p.along(o.Source, o.Destination, share)
	return x + 3*math.Sin(heading), y - 3*math.Cos(heading), heading
}

func (p *picture) arrow(o engine.Order, owner engine.Player) {
	const head = 11
	x0, y0, heading := p.alongOrder(o, 0)
	x1, y1, _ := p.alongOrder(o, 1)
	length := math.Hypot(x1-x0, y1-y0)
	fmt.Fprintf(p, `<g class="order" transform="translate(%.1f %.1f) rotate(%.1f)" fill="%s"><path d="M0 0l-%d-5v4H%.1fv2H-%[5]dv4z"/></g>`+"\n",
		x1, y1, heading*180/math.Pi, textColours[owner], head, -max(length, head))
}

// badge writes an order's ships on its arrow.
func (p *picture) badge(o engine.Order, owner engine.Player) {
	x, y := p.badgePlace(o)
	ships, size := fmt.Sprint(o.Ships), max(0.45*p.size, 6)
	width := size * (0.7 + letterWidth*float64(len(ships)))
	fmt.Fprintf(p, `<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" fill="%s"/>`+"\n", x-width/2, y-0.7*size, width, 1.4*size, 0.7*size, textColours[owner])
	p.text(x, y, size, "#fff", `font-weight="bold"`, ships)
}

// badgePlace returns a point near the middle of an order's arrow, and off the planets if it can.
func (p *picture) badgePlace(o engine.Order) (x, y float64) {
	for _, share := range [...]float64{0.5, 0.35, 0.65, 0.2, 0.8} {
		x, y, _ = p.alongOrder(o, share)
		isFree := true
		for planet := 0; isFree && planet < p.board.Len(); planet++ {
			px, py := p.place(planet)
			isFree = math.Hypot(x-px, y-py) > p.radius(planet)+p.size/2
		}
		if isFree {
			break
		}
	}
	return x, y
}

// listOrders returns a few lines of up to so many letters.
func listOrders(name string, orders []engine.Order, wasPlayed bool, letters int) []string {
	const mostLines = 4
	name = shorten(name, letters/2)
	switch {
	case !wasPlayed:
		return []string{name + ": the turn was not played."}
	case len(orders) == 0:
		return []string{name + " sends nothing."}
	}
	lines := []string{name + " sends"}
	for i, o := range orders {
		item, last := fmt.Sprintf("%d from #%d to #%d,", o.Ships, o.Source, o.Destination), &lines[len(lines)-1]
		switch {
		case utf8.RuneCountInString(*last)+len(item) < letters:
			*last += " " + item
		case len(lines) == mostLines:
			return append(lines, fmt.Sprintf("and %s more.", text.Count(len(orders)-i, "fleet")))
		default:
			lines = append(lines, item)
		}
	}
	last := &lines[len(lines)-1]
	*last = (*last)[:len(*last)-1] + "."
	return lines
}

func lettersIn(width, size float64) int { return int(width / size / letterWidth) }

func shorten(name string, letters int) string {
	if name = text.Line(name); utf8.RuneCountInString(name) > letters {
		return fmt.Sprintf("%.*s…", letters-1, name)
	}
	return name
}
