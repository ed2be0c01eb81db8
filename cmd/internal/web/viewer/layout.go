package viewer

import (
	"math"

	"github.com/planetwars/planetwars/engine"
)

// A layout fits a board into a picture, with y upwards. Its width and height are in the
// picture's units, and its other lengths in the board's.
type layout struct {
	board         *engine.Board
	left, top     float64
	scale         float64
	width, height float64
	maxRadius     float64
	maxGrowth     int
}

// newLayout returns a layout whose longer side has the given length.
func newLayout(b *engine.Board, side float64) layout {
	left, right, bottom, top, maxGrowth := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1), 5
	for i := range b.Len() {
		s := b.Site(i)
		left, right, bottom, top = min(left, s.X), max(right, s.X), min(bottom, s.Y), max(top, s.Y)
		maxGrowth = max(maxGrowth, s.Growth)
	}
	span := max(right-left, top-bottom, 1)
	maxRadius := span / max(14, 5.4*math.Sqrt(float64(b.Len())))
	margin := 1.8 * maxRadius
	scale := side / (span + 2*margin)
	return layout{
		board: b, left: left - margin, top: top + margin, scale: scale,
		width: (right - left + 2*margin) * scale, height: (top - bottom + 2*margin) * scale,
		maxRadius: maxRadius, maxGrowth: maxGrowth,
	}
}

func (l layout) place(planet int) (x, y float64) {
	s := l.board.Site(planet)
	return (s.X - l.left) * l.scale, (l.top - s.Y) * l.scale
}

func (l layout) radius(planet int) float64 {
	return l.maxRadius * l.scale * (0.5 + 0.5*float64(l.board.Growth(planet))/float64(l.maxGrowth))
}

// A Disc is a circle in a picture.
type Disc struct{ X, Y, Radius float64 }

// Towards returns the point that is a share of the way to another disc. The way is from rim to
// rim, so that neither hides what is on it.
func (d Disc) Towards(to Disc, share float64) (x, y float64) {
	span := max(1, math.Hypot(to.X-d.X, to.Y-d.Y))
	done := (d.Radius + (span-d.Radius-to.Radius)*share) / span
	return d.X + (to.X-d.X)*done, d.Y + (to.Y-d.Y)*done
}

// ThumbnailSide is the length of a thumbnail's square.
const ThumbnailSide = 200

// Thumbnail returns each planet's x, y, radius and owner in a square.
func Thumbnail(s *engine.State) []uint8 {
	const side = ThumbnailSide
	l := newLayout(s.Board, side)
	planets := make([]uint8, 0, 4*len(s.Planets))
	for i, p := range s.Planets {
		x, y := l.place(i)
		planets = append(planets, uint8(x+(side-l.width)/2), uint8(y+(side-l.height)/2), uint8(math.Ceil(l.radius(i))), uint8(p.Owner))
	}
	return planets
}
