//go:build browsers

package cmd

import (
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// A point is x and y in the window.
type point [2]float64

// pointAt brings an element into view, and returns an offset in it, given as JavaScript
// that may use its box.
func (b tab) pointAt(selector, x, y string) point {
	b.Helper()
	b.await(fmt.Sprintf("document.querySelector(%q)?.getClientRects().length > 0", selector), "true") // A page is drawn before it is shown.
	return evaluate[point](b, fmt.Sprintf(`(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.left + %s, box.top + %s];
	})(document.querySelector(%q))`, x, y, selector))
}

func (b tab) middleOf(selector string) point {
	b.Helper()
	return b.pointAt(selector, "box.width / 2", "box.height / 2")
}

func (b tab) clickAt(selector, x, y string) {
	b.Helper()
	at := b.pointAt(selector, x, y)
	b.run(chromedp.MouseClickXY(at[0], at[1]))
}

func (b tab) click(selector string) {
	b.Helper()
	b.clickAt(selector, "box.width / 2", "box.height / 2")
}

func (b tab) press(keys string) {
	b.Helper()
	b.run(chromedp.KeyEvent(keys))
}

// becomePhone gives the tab a narrow touch screen.
func (b tab) becomePhone() {
	b.Helper()
	b.run(chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(3), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// touch puts fingers down, moves them, or with none lifts them all.
func (b tab) touch(kind input.DispatchTouchEventType, fingers ...point) {
	b.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at[0], Y: at[1], ID: new(float64(i))})
	}
	if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
		b.Fatal(err)
	}
}

func (b tab) tap(selector string) {
	b.Helper()
	b.touch(input.DispatchTouchEventTypeTouchStart, b.middleOf(selector))
	b.touch(input.DispatchTouchEventTypeTouchEnd)
}

func (b tab) swipe(from, to point) {
	b.Helper()
	const steps = 10
	b.touch(input.DispatchTouchEventTypeTouchStart, from)
	for step := 1.0; step <= steps; step++ {
		b.touch(input.DispatchTouchEventTypeTouchMove, point{from[0] + (to[0]-from[0])*step/steps, from[1] + (to[1]-from[1])*step/steps})
	}
	b.touch(input.DispatchTouchEventTypeTouchEnd)
}

// goBack is the browser's Back button. A script that went back could be gone before it
// answered, and chromedp.NavigateBack waits for a load, which a step within a page lacks.
func (b tab) goBack() {
	b.Helper()
	history, err := chromedp.Call(b.ctx, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		b.Fatal(err)
	}
	previous := history.Entries[history.CurrentIndex-1]
	if _, err := chromedp.Call(b.ctx, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: previous.ID}); err != nil {
		b.Fatal(err)
	}
}
