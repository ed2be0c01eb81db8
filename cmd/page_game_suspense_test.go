//go:build browsers

package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// hidesResult wants the page to be on a turn, and to tell of none after the furthest that it has shown.
func (b tab) hidesResult(turn, furthest int) {
	b.Helper()
	b.await(textOf("#turn"), fmt.Sprint("Turn ", turn))
	b.await(`/wins|forfeit|Costliest|Chance|Save/.exec(document.body.innerText)`, "null")
	b.await(`[scrub.max, document.querySelector("#chart-ships polyline").points.length, document.querySelector("#chart-ships").viewBox.baseVal.width]`,
		fmt.Sprintf("%d,%d,60", furthest, max(2, furthest))) // A lone point is drawn twice.
	b.await(drawnAdvice, "")
	b.await(`location.hash.includes("result=hidden")`, "true")
}

func (b tab) showsResult() {
	b.Helper()
	b.await(`[result.checkVisibility(), document.querySelector("#hide-result").checked, location.hash.includes("result")]`, "true,false,false")
	b.await(`scrub.max == document.querySelector("#chart-ships polyline").points.length && scrub.max`, "31")
}

func TestPageOfAGameHidesItsResultUntilTheEnd(t *testing.T) {
	t.Parallel()
	dir, b := t.TempDir(), newTab(t)
	output(t, command(t, dir, "playgame", "12", "bully", "dual", "--turns", "30", "--turn-time", "0", "--replay", "game.json"))
	turn := analyze(t, dir, "game.json", "-o", "game.html").Mistakes[0].Turn
	output(t, command(t, dir, "planetwars", "show", "game.html", "--hide-result", "-o", "hidden.html"))
	if page, err := os.ReadFile(filepath.Join(dir, "hidden.html")); err != nil || strings.Contains(string(page), ") wins") {
		t.Errorf("without JavaScript the page names the winner (%v)", err)
	}

	b.open(filepath.Join(dir, "hidden.html"), fmt.Sprint("turn=", turn))
	b.hidesResult(turn, turn)
	b.press(kb.Home + "m")
	b.hidesResult(1, turn)
	b.clickAt("#chart-ships", "box.width - 2", "10")
	b.hidesResult(turn, turn)
	b.press(kb.End)
	b.showsResult()
	b.await("curve.checkVisibility()", "true")

	b.open(filepath.Join(dir, "game.html"), "")
	b.click("#hide-result")
	b.hidesResult(1, 1)
	b.await(hasFocus("#play"), "true")
	b.run(chromedp.Reload())
	b.hidesResult(1, 1)
	b.press("h")
	b.showsResult()
}
