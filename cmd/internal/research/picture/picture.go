// Package picture draws a position as pixels, for the frames of a training video.
package picture

import (
	"encoding/hex"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/math/fixed"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
	"github.com/planetwars/planetwars/engine"
)

// Side is the width and the height of every picture, in pixels.
const Side = zoom * viewer.ThumbnailSide

const zoom = 3

// RGB returns the rows of a state's picture from the top, with three bytes for each pixel.
func RGB(s *engine.State) []byte {
	c := canvas{image.NewRGBA(image.Rect(0, 0, Side, Side))}
	draw.Draw(c.RGBA, c.Bounds(), image.White, image.Point{}, draw.Src)
	thumbnail := viewer.Thumbnail(s)
	place := func(planet int) viewer.Disc {
		p := thumbnail[4*planet:]
		return viewer.Disc{X: zoom * float64(p[0]), Y: zoom * float64(p[1]), Radius: zoom * float64(p[2])}
	}
	for _, f := range s.Fleets {
		x, y := place(f.Source).Towards(place(f.Destination), 1-float64(f.Remaining)/float64(f.Trip))
		fill, _ := viewer.Colours(f.Owner)
		c.fill(viewer.Disc{X: x, Y: y, Radius: min(10, 1.5+0.6*math.Sqrt(float64(f.Ships)))}, fill)
	}
	for i, p := range s.Planets {
		fill, ink := viewer.Colours(p.Owner)
		c.fill(place(i), fill)
		c.label(place(i), strconv.Itoa(p.Ships), ink)
	}
	pixels := make([]byte, 0, 3*Side*Side)
	for p := c.Pix; len(p) > 0; p = p[4:] {
		pixels = append(pixels, p[0], p[1], p[2])
	}
	return pixels
}

type canvas struct{ *image.RGBA }

// fill draws a disc with a smooth edge.
func (c canvas) fill(d viewer.Disc, colour string) {
	mask := image.NewAlpha(image.Rect(int(d.X-d.Radius)-1, int(d.Y-d.Radius)-1, int(d.X+d.Radius)+2, int(d.Y+d.Radius)+2))
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			covered := d.Radius + 0.5 - math.Hypot(float64(x)-d.X, float64(y)-d.Y)
			mask.SetAlpha(x, y, color.Alpha{A: uint8(math.MaxUint8 * min(max(covered, 0), 1))})
		}
	}
	draw.DrawMask(c.RGBA, mask.Rect, paint(colour), image.Point{}, mask, mask.Rect.Min, draw.Over)
}

// label writes in the middle of a disc.
func (c canvas) label(d viewer.Disc, text, colour string) {
	const halfDigitHeight = 5
	pen := font.Drawer{Dst: c.RGBA, Src: paint(colour), Face: basicfont.Face7x13, Dot: fixed.P(int(d.X)+1, int(d.Y)+halfDigitHeight)}
	pen.Dot.X -= pen.MeasureString(text) / 2
	pen.DrawString(text)
}

// paint takes a colour such as "#0b68b8".
func paint(colour string) image.Image {
	rgb, _ := hex.DecodeString(colour[1:])
	return image.NewUniform(color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: math.MaxUint8})
}
