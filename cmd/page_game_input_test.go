//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// The modifiers of an input event.
const (
	heldAlt  = 1
	heldCtrl = 2
)

// gamePage plays a game with no clock in dir, and returns the path of its page.
func gamePage(t *testing.T, dir string, args ...string) string {
	t.Helper()
	output(t, command(t, dir, "playgame", append(args, "--turn-time", "0", "--replay", "game.html")...))
	return filepath.Join(dir, "game.html")
}

func usualGamePage(t *testing.T) string {
	t.Helper()
	return gamePage(t, t.TempDir(), "7", "maxungreedy", "leaderattack", "--turns", "40")
}

func devtools[P, R any](b tab, method cdp.Command[P, R], params P) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, method, params); err != nil {
		b.Fatal(err)
	}
}

func (b tab) hoverAt(at point) {
	b.Helper()
	devtools(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at[0], Y: at[1]})
}

// dragThrough presses the mouse at the first point and lets go at the last.
func (b tab) dragThrough(path ...point) {
	b.Helper()
	send := func(kind input.DispatchMouseEventType, at point, buttons int64) {
		devtools(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
			Type: kind, X: at[0], Y: at[1], Button: input.MouseButtonLeft, Buttons: buttons, ClickCount: 1,
		})
	}
	send(input.DispatchMouseEventTypeMousePressed, path[0], 1)
	for _, at := range path[1:] {
		send(input.DispatchMouseEventTypeMouseMoved, at, 1)
	}
	send(input.DispatchMouseEventTypeMouseReleased, path[len(path)-1], 0)
}

func (b tab) turnWheel(at point, down float64, modifiers int64) {
	b.Helper()
	devtools(b, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseWheel, X: at[0], Y: at[1], DeltaY: down, Modifiers: modifiers,
		DeltaX: 1e-9, // the protocol needs it, and 0 would be left out
	})
}

func (b tab) pressHolding(key string, modifiers int64) {
	b.Helper()
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		devtools(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key, Modifiers: modifiers})
	}
}

// scrollsFrom swipes up from a point, a little askew, and wants the page to follow.
func (b tab) scrollsFrom(at point) {
	b.Helper()
	before := evaluate[float64](b, "scrollY")
	b.swipe(at, point{at[0] + 20, at[1] - 150})
	b.await(fmt.Sprint("scrollY > ", before), "true")
}

func TestPageOfAGameScrollsOnAPhoneWithoutSeeking(t *testing.T) {
	t.Parallel()
	path, b := usualGamePage(t), newTab(t)
	b.becomePhone()
	for _, start := range []string{"#chart-ships", "#chart-growth", "#scrub", "#board"} {
		b.run(chromedp.Navigate("about:blank"))
		b.open(path, "turn=7")
		b.press("]") // for a longer page
		b.scrollsFrom(b.middleOf(start))
		if turn := evaluate[string](b, textOf("#turn")); turn != "Turn 7 of 40" {
			t.Errorf("a swipe from %s went to %q", start, turn)
		}
	}
}

func TestPageOfAGameSeeksByItsCharts(t *testing.T) {
	t.Parallel()
	path, b := usualGamePage(t), newTab(t)
	along := func(share float64) point { return b.pointAt("#chart-ships", fmt.Sprint("box.width * ", share), "10") }
	b.open(path, "turn=1")
	b.press("]]]")
	start := along(0.1)
	b.dragThrough(start, along(0.3), point{along(0.75)[0], start[1] - 200})
	b.await("location.hash", "#turn=31")
	if now := along(0.1); now != start {
		t.Errorf("the chart moved from %v to %v", start, now)
	}
	b.hoverAt(start)
	b.await(textOf("#turn"), "Turn 31 of 40")

	b.becomePhone()
	b.await("innerWidth", "390")
	b.tap("#chart-growth")
	b.await("location.hash", "#turn=21")
	b.swipe(along(0.9), along(0.25))
	b.await("location.hash", "#turn=11")
}

func TestPageOfAGameLeavesKeysToTheirOwners(t *testing.T) {
	t.Parallel()
	path, b := usualGamePage(t), newTab(t)
	b.open(path, "turn=7")
	b.click("#forward")
	b.press(" ")
	b.await("[turn.textContent, play.ariaLabel]", "Turn 9 of 40,Play")
	b.click("#numbers")
	b.press(" ")
	b.await("[numbers.checked, play.ariaLabel]", "true,Play")

	b.pressHolding("]", heldCtrl|heldAlt) // AltGr
	b.pressHolding("]", heldAlt)          // Option
	b.pressHolding("]", heldAlt)
	b.pressHolding("[", heldCtrl|heldAlt)
	b.pressHolding("]", heldCtrl)
	b.pressHolding("n", heldAlt)
	b.await("[planet.querySelector('h2').firstChild.data, numbers.checked]", "Planet 1,true")

	b.click("#name1")
	b.press("--" + kb.Home + " ")
	b.await("play.ariaLabel", "Pause")
}

func TestPageOfAGameAgreesWithItsControlsAfterBack(t *testing.T) {
	t.Parallel()
	path, b := usualGamePage(t), newTab(t)
	b.open(path, "turn=7")
	b.press("++n")
	b.await("[speed.value, numbers.checked]", "25,false")
	b.run(chromedp.Navigate("about:blank"))
	b.await("location.href", "about:blank")
	b.goBack()
	b.await("[document.readyState, document.body.dataset.ready]", "complete,yes")
	b.await("[speed.value, numbers.checked, scrub.value, drawn.some(d => d.text.startsWith('#'))]", "5,true,7,true")
}

func TestPageOfAGameKeepsTheRestOfItsAddress(t *testing.T) {
	t.Parallel()
	path, b := usualGamePage(t), newTab(t)
	b.open(path, "game=0123abcd&turn=7&seat=2")
	b.await(textOf("#turn"), "Turn 7 of 40")
	b.press(kb.ArrowRight)
	b.await("location.hash", "#game=0123abcd&turn=8&seat=2")
	evaluate[string](b, `location.hash = "turn=999&game=0123abcd"`)
	b.await("location.hash", "#turn=41&game=0123abcd")
	evaluate[string](b, `location.hash = "game=0123abcd"`)
	b.press(kb.ArrowLeft)
	b.await("location.hash", "#game=0123abcd&turn=40")
}
