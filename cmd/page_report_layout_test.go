//go:build browsers

package cmd

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// cutOff is the text of each element that its own box, or the page's edge, cuts short.
func cutOff(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => !e.checkVisibility() || e.scrollWidth > e.clientWidth + 1 ||
		e.getBoundingClientRect().right > document.documentElement.clientWidth + 1).map(e => e.textContent)`, selector)
}

func TestPageOfAReportFitsAPhone(t *testing.T) {
	t.Parallel()
	const team = "the_team_with_a_name_that_is_far_too_long_for_a_phone_"
	b := newTab(t)
	b.becomePhone()
	b.open(playForReport(t, t.TempDir(), "--maps", "1-2", team+"a=max2", team+"b=rage", team+"c=bully", "dual", "random"), "")
	b.await(cutOff("html, #standings td, #games td, #wins tbody th, #maps p"), "")
	b.await("document.documentElement.scrollWidth", "390")

	from := b.middleOf("#wins tbody tr:nth-child(2) td")
	b.swipe(point{370, from[1]}, point{20, from[1]})
	b.await(cutOff("#wins tbody tr > :is(:first-child, :last-child)"), "")

	b.tap("#standings tbody tr:last-child .losses a")
	b.await(`document.querySelector("#filter-result").value`, "losses")
	b.await(cutOff("#games td"), "")
	b.tap("#games .bot")
	b.await(hasFocus("#profile h2"), "true")
	b.await(cutOff("html, #profile dd, #losses td, #opponents td:not(.bar), .chart"), "")
	b.await("document.documentElement.scrollWidth", "390")
}

func TestPageOfAReportFitsItsWinTableToScreenAndPaper(t *testing.T) {
	t.Parallel()
	const a4Width, a4Height = 703, 1032 // in pixels, within the margins
	b := newTab(t)
	setMedia := func(media string, width int64) {
		t.Helper()
		b.run(chromedp.EmulateViewport(width, 900))
		b.setMedia(media)
	}
	for _, bots := range []int{10, 11, 30, 60} {
		setMedia("screen", 1280)
		b.open(classReport(t, bots), "")
		b.await(howMany("#wins td a"), fmt.Sprint(bots*(bots-1)))
		b.await(`parseFloat(getComputedStyle(document.querySelector("#wins td a")).fontSize) >= 12`, "true")
		b.await(`(table => table.offsetWidth >= table.parentNode.clientWidth)(document.querySelector("#wins table"))`, "true")
		b.await(`[...document.querySelectorAll("#wins :is(th, td a)")].filter(e => e.scrollWidth > e.clientWidth).length`, "0")

		if bots == 60 {
			setMedia("print", a4Height)
			b.await(`getComputedStyle(document.querySelector("#wins")).page`, "broad")
		} else {
			setMedia("print", a4Width)
		}
		b.await(cutOff("#standings td, #wins :is(th, td, .scroll), #games td:not(.replay)"), "")
	}

	setMedia("screen", 1280)
	b.open(classReport(t, 101), "")
	b.await(textOf("#wins p"), "101 bots are too many for one table. Each bot's page has its results by opponent.")
	b.click("#standings .bot")
	b.await(hasFocus("#profile h2"), "true")
	b.click("#opponents .more")
	b.await(howManyInSight("#opponents tbody tr"), "100")
}
