//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestPageOfResultsGoesBackToThePlace(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	report := playForReport(t, dir, "--maps", "1-14", "--turns", "5", "max2", "rage", "crasher=sh crasher/bot.sh")
	for form, address := range map[string]string{"static": "file://" + filepath.ToSlash(report), "served": startSite(t, dir, "run").url} {
		t.Run(form, func(t *testing.T) {
			b := newTab(t)
			b.visit(address)
			// follow clicks a link, and after the page has changed comes back to it.
			follow := func(link, arrival string, back func()) {
				t.Helper()
				b.middleOf(link)
				isRestored := b.remember(fmt.Sprintf("[location.href, %s, %s, %s]", heightInWindow(link), howMany(onShow+" [data-key]"), textOf(onShow+" details[open]")))
				b.click(link)
				b.await(arrival, "true")
				back()
				isRestored()
				b.await(hasFocus(link), "true")
			}
			const atGames, atReplay = `document.activeElement.matches("#games h2")`, `document.body.dataset.ready === "yes" && document.querySelector("#board") !== null`
			linkBack := func() { b.click("#report") }

			b.click("#wins tbody tr:first-child td a")
			b.await(atGames, "true")
			follow("#wins tbody tr:last-child td a", atGames, b.goBack)

			b.click("nav [href='#games']")
			b.await(atGames+" && "+textOf("#games .game-count"), "84 games")
			b.click("#games .more")
			b.await(howMany("#games tbody tr"), "84")
			b.click("#maps .more")
			b.await(howManyInSight("#maps .map"), "14")
			follow("#games tbody tr:nth-child(70) .watch", atReplay, b.goBack)
			follow("#games tbody tr:nth-child(50) .watch", atReplay, linkBack)
			follow("#games tbody tr:nth-child(60) .first .bot", hasFocus("#profile h2"), b.goBack)
			follow("#maps .maps > :last-child .map", atGames, b.goBack)

			b.click("#faults .entry:last-child summary")
			follow("#faults details[open] .watch", atReplay, b.goBack)
			follow("#faults details[open] .watch", atReplay, linkBack)

			b.click(`#standings [data-key="crasher"] .bot`)
			b.await(hasFocus("#profile h2"), "true")
			follow("#losses .watch", atReplay, linkBack)
		})
	}
}

func TestPageOfAReportIsQuickByKeyboard(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	b.open(classReport(t, 30), "")

	b.press("\t\t\t\t\t" + kb.Enter)
	b.await(hasFocus("#games h2"), "true")
	b.press("\t")
	b.typeIntoMenu("the_team_with_number_27")
	b.await(chosenFilters+" + "+textOf("#games .game-count"), "the_team_with_number_27|||58 games")
	b.press("\t")
	b.typeIntoMenu("the_team_with_number_1")
	b.await(chosenFilters+" + "+textOf("#games .game-count"), "the_team_with_number_27|the_team_with_number_1||2 games")
	b.press("\tmap1" + kb.Enter)
	b.await("location.hash", "#bot=the_team_with_number_27&opponent=the_team_with_number_1&map=map1")
	b.await(textOf("#map-names option")+".length + "+howMany("#map-names [value=map1]"), "1")
	for _, want := range []string{"the_team_with_number_27|the_team_with_number_1||", "the_team_with_number_27|||", "|||"} {
		b.goBack()
		b.await(chosenFilters, want)
	}

	// Each bot is one stop in the standings, and the win table is one in all. Each has a button to save it.
	b.click("nav [href='#standings']")
	b.await(hasFocus("#standings h2"), "true")
	b.press(strings.Repeat("\t", 33))
	b.await(hasFocus("#wins .scroll"), "true")
	b.press(kb.ArrowDown + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight) // past the empty cell of the bot against itself
	b.await(hasFocus("#wins tbody tr:nth-child(2) > :nth-child(4) a"), "true")
	b.press(kb.Enter)
	b.await(hasFocus("#games h2")+" && "+textOf("#games .game-count"), "2 games")
	b.goBack()
	b.await(hasFocus("#wins tbody a"), "true")
	b.press("\t")
	b.await(hasFocus("#maps .map"), "true")
}
