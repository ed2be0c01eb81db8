//go:build browsers

package cmd

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const crowdedPlanets = 240

// crowdedGamePage has planets in staggered rows. Player 1 sends ships from 100 to 101 on every turn.
func crowdedGamePage(t *testing.T) string {
	t.Helper()
	var planets strings.Builder
	for i := range crowdedPlanets {
		owner := map[int]int{100: 1, 139: 2}[i]
		fmt.Fprintln(&planets, "P", 3*(i%16)+i/16%2, 3*(i/16), owner, 100+i, 1+i%5)
	}
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"map.txt": planets.String(),
		"bot.sh":  `while read line; do if [ "$line" = go ]; then echo 100 101 5; echo go; fi; done`,
	})
	return gamePage(t, dir, "map.txt", "sh bot.sh", "rage", "--turns", "5")
}

// spotScript is the drawing of a planet's ships on the crowded map.
func spotScript(planet int) string {
	return fmt.Sprintf(`drawn.filter(d => /^\d+$/.test(d.text)).at(%d)`, planet-crowdedPlanets)
}

// crowdedSpot returns where a planet is in the window.
func (b tab) crowdedSpot(planet int) point {
	b.Helper()
	return b.pointAt("#board", spotScript(planet)+".x", spotScript(planet)+".y")
}

func (b tab) awaitSpot(planet int, at point) {
	b.Helper()
	b.await(fmt.Sprintf("(box => Math.hypot(box.left + %s.x - %g, box.top + %[1]s.y - %[3]g) < 3)(board.getBoundingClientRect())",
		spotScript(planet), at[0], at[1]), "true")
}

// zoomGauge returns JavaScript for how far the board has zoomed from now, to a tenth.
func (b tab) zoomGauge() string {
	b.Helper()
	width := fmt.Sprintf("(%s.x - %s.x)", spotScript(15), spotScript(0))
	return fmt.Sprintf("(%s / %g).toFixed(1)", width, evaluate[float64](b, width))
}

func TestPageOfAGameZoomsByMouseAndKeys(t *testing.T) {
	t.Parallel()
	path, b := crowdedGamePage(t), newTab(t)
	b.open(path, "turn=1")
	const planet = 117
	zoom, at := b.zoomGauge(), b.crowdedSpot(planet)
	for range 4 {
		b.turnWheel(at, -150, 0)
	}
	b.await(zoom, "4.0")
	b.awaitSpot(planet, at)
	b.await("drawn.some(d => d.text === '#117 +3')", "true")

	moved := point{at[0] + 60, at[1] - 40}
	b.dragThrough(at, point{at[0] + 30, at[1]}, moved)
	b.awaitSpot(planet, moved)
	b.await("planet.hidden", "true")
	b.run(chromedp.MouseClickXY(moved[0], moved[1]))
	b.await(textOf("#garrison"), "neutral, 217 ships")
	b.press("ddaswwW")
	b.awaitSpot(planet, point{moved[0] - 80, moved[1] + 160})

	b.press("0")
	b.awaitSpot(planet, at)
	b.press("xdzzx")
	b.await(zoom, "1.5")
	b.click("#zoom-in")
	b.click("#zoom-in")
	b.click("#zoom-out")
	b.await(zoom+" > 2", "true")
	b.press(kb.Escape + "]")
	b.await("drawn.some(d => d.text === '#0 +1')", "true")
	b.click("#zoom-all")
	b.awaitSpot(planet, at)

	// Where the page scrolls, the wheel is its own.
	b.run(chromedp.EmulateViewport(600, 500))
	b.await("board.width < 600", "true")
	zoom = b.zoomGauge()
	b.turnWheel(b.middleOf("#board"), -35, heldCtrl)
	b.await(zoom, "1.4")
	b.turnWheel(b.middleOf("#board"), 100, 0)
	b.await("[scrollY > 0, "+zoom+"]", "true,1.4")
}

func TestPageOfAGameZoomsByTouch(t *testing.T) {
	t.Parallel()
	path, b := crowdedGamePage(t), newTab(t)
	b.becomePhone()
	b.open(path, "turn=1")
	const planet = 119
	zoom, at := b.zoomGauge(), b.crowdedSpot(planet)
	fingers := func(reach float64) []point { return []point{{at[0], at[1] - reach}, {at[0], at[1] + reach}} }
	b.touch(input.DispatchTouchEventTypeTouchStart, fingers(30)...)
	for reach := 40.0; reach <= 120; reach += 10 {
		b.touch(input.DispatchTouchEventTypeTouchMove, fingers(reach)...)
	}
	b.touch(input.DispatchTouchEventTypeTouchEnd)
	b.await("["+zoom+", visualViewport.scale]", "4.0,1")
	b.awaitSpot(planet, at)

	moved := point{at[0] - 30, at[1] - 90}
	b.swipe(at, moved)
	b.awaitSpot(planet, moved)
	b.await("[scrollY, planet.hidden]", "0,true")
	b.press("]0") // for a longer page
	b.await(zoom, "1.0")
	b.scrollsFrom(b.middleOf("#board"))
}

func TestPageOfAGamePointsOutAnOrdersPlanets(t *testing.T) {
	t.Parallel()
	path, b := crowdedGamePage(t), newTab(t)
	const captions, pair = "drawn.map(d => d.text.split(' ')[0]).filter(t => t.startsWith('#'))", "#100,#101"
	b.open(path, "turn=2")
	b.press("nzz")
	b.await(captions, "")
	b.hoverAt(b.middleOf("#orders1 button"))
	b.await(captions, pair)
	b.hoverAt(b.middleOf("#name1"))
	b.await(captions, "")
	b.click("#zoom-all")
	b.press("z\t\t") // The switch that hides the result comes first.
	b.await(captions, pair)
	b.press(kb.ArrowRight)
	b.await(captions, "")

	b.run(chromedp.Navigate("about:blank"))
	b.becomePhone()
	b.open(path, "turn=2")
	zoom := b.zoomGauge()
	b.press("n]")
	b.tap("#orders1 button")
	b.await("["+zoom+" > 2, board.getBoundingClientRect().top > -1]", "true,true")
	b.await(captions, pair)
	if from, to := b.crowdedSpot(100), b.crowdedSpot(101); math.Abs((from[0]+to[0])/2-390/2) > 2 {
		t.Errorf("the planets are at %v and %v, not in the middle", from, to)
	}
}

// inkSpy keeps the box of each text in the latest drawing.
const inkSpy = `{
	const canvas = CanvasRenderingContext2D.prototype, {clearRect, fillText} = canvas;
	canvas.clearRect = function (...args) { window.inked = []; clearRect.apply(this, args); };
	canvas.fillText = function (text, x, y) {
		const m = this.measureText(text);
		inked.push({text, left: x - m.actualBoundingBoxLeft, right: x + m.actualBoundingBoxRight,
			top: y - m.actualBoundingBoxAscent, bottom: y + m.actualBoundingBoxDescent});
		fillText.call(this, text, x, y);
	};
}`

// checkLabels wants no text over another, and so many planets numbered, with one selected.
func checkLabels(t *testing.T, maps []string, planets, leastOnPhone int) {
	t.Helper()
	var pages []string
	for _, name := range maps {
		pages = append(pages, gamePage(t, t.TempDir(), name, "rage", "rage", "--turns", "8"))
	}
	for screen, least := range map[[2]int64]int{{1280, 800}: planets, {390, 844}: leastOnPhone} {
		t.Run(fmt.Sprint(screen[0]), func(t *testing.T) {
			b := newTab(t)
			devtools(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: inkSpy})
			b.run(chromedp.EmulateViewport(screen[0], screen[1]))
			for i, path := range pages {
				b.open(path, "turn=6")
				b.press("]")
				b.await("inked.some(d => d.text.endsWith('t'))", "true")
				covered := evaluate[[]string](b, `inked.flatMap((a, i) => inked.slice(0, i)
					.filter(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
					.map(b => a.text + " over " + b.text))`)
				numbered := evaluate[int](b, "inked.filter(d => d.text.startsWith('#')).length")
				if len(covered) > 0 || numbered < least {
					t.Errorf("%s: %d planets are numbered, and these labels collide: %q", filepath.Base(maps[i]), numbered, covered)
				}
			}
		})
	}
}

func TestPageOfAGameCoversNoShipCount(t *testing.T) {
	t.Parallel()
	// Large planets in pairs, barely a turn apart, at every angle.
	planets := []byte("P 0 0 1 100 5\nP 24 24 2 100 5\n")
	for i := range 9 {
		x, y, angle := float64(5+7*(i%3)), float64(5+7*(i/3)), float64(i)*math.Pi/8
		planets = fmt.Appendf(planets, "P %g %g 0 88 5\nP %.3f %.3f 0 188 4\n", x, y, x+1.05*math.Cos(angle), y+1.05*math.Sin(angle))
	}
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"pairs.txt": string(planets)})
	checkLabels(t, []string{filepath.Join(dir, "pairs.txt")}, 20, 17)
}

func TestPageOfAGameCoversNoShipCountOnTheContestsMaps(t *testing.T) {
	t.Parallel()
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	var maps []string
	for i := range 100 {
		maps = append(maps, filepath.Join(data, "contest-maps", fmt.Sprintf("map%d.txt", i+1)))
	}
	for some := range slices.Chunk(maps, 25) { // a tab's time is limited
		checkLabels(t, some, 23, 20)
	}
}
