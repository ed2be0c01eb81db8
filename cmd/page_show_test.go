//go:build browsers

package cmd

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/planetwars/planetwars/cmd/internal/web/show"
	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// allTextFits is whether each name is whole, and on the screen.
const allTextFits = `[...document.querySelectorAll("[data-fit]")].every(box =>
	box.firstChild.offsetHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth && box.getBoundingClientRect().bottom <= innerHeight)`

func TestPageOfAShow(t *testing.T) {
	t.Parallel()
	dir, b := t.TempDir(), newTab(t)
	b.run(chromedp.EmulateViewport(1024, 768))
	b.playsAGameOfAShow(dir)
	b.revealsStandings(dir)
}

func (b tab) playsAGameOfAShow(dir string) {
	playForReport(b.T, dir, "--maps", "1-4", "--turns", "50", "bully", "rage")
	output(b.T, command(b, dir, "planetwars", "present", "run", "-o", "show.html"))
	b.open(filepath.Join(dir, "show.html"), "")
	b.await(textOf(".title p"), "Planet Wars|2 bots, 8 games")
	b.press(" ")
	b.await("[location.hash, document.fullscreenElement !== null]", "#slide=2&turn=1,true")

	b.press(kb.PageDown)
	b.await(textOf(".turn")+` > "Turn 2"`, "true")
	b.press(kb.PageUp)
	turn := evaluate[int](b, "Number(location.hash.split('=').pop())")
	b.run(chromedp.Reload())
	b.await(textOf(".turn"), fmt.Sprint("Turn ", turn))
	b.await(`document.querySelector(".chance").points.length`, fmt.Sprint(turn))
	b.await(`document.querySelector(".match svg").viewBox.baseVal.width`, "60")
	words := evaluate[string](b, `[document.title, ...document.querySelectorAll("aside :is(h1, h2, p)")].map(e => e.textContent ?? e).join("|")`)
	if want := `^Planet Wars: a show\|Game 1 of \dTurn \d+(\|(bully|rage|[<>]?\d+%\d+ ships)){4}$`; !regexp.MustCompile(want).MatchString(words) {
		b.Errorf("during a game the page says %q", words)
	}

	b.press("   ") // These play it, hurry it and end it.
	winner := evaluate[string](b, `[...document.querySelectorAll(".player")].find(p => p.textContent.includes("Wins")).firstChild.textContent`)
	b.press(strings.Repeat(" ", 20))
	b.await(textOf(".reasons p")+`.split(" ")[0]`, winner)
}

func (b tab) revealsStandings(dir string) {
	s := show.Show{Games: []show.Game{}}
	for place := 1; place <= 60; place++ {
		row := show.Standing{Rank: place, Best: place, Worst: place, Name: fmt.Sprint("<img>", strings.Repeat("W", place%7*12), place)}
		for _, tie := range [][2]int{{2, 3}, {25, 50}} {
			if tie[0] <= place && place <= tie[1] {
				row.Rank, row.Best, row.Worst = tie[0], tie[0], tie[1]
			}
		}
		s.Standings = append(s.Standings, row)
	}
	open := func(name, fragment string) {
		var page bytes.Buffer
		if err := viewer.WriteShow(&page, s); err != nil {
			b.Fatal(err)
		}
		writeFiles(b, dir, map[string]string{name: page.String()})
		b.open(filepath.Join(dir, name), fragment)
	}
	open("standings.html", "slide=2")

	// Each slide has the first and last of these places, and all between.
	slides := [][2]int{{51, 60}, {25, 50}, {15, 24}, {11, 14}, {10, 10}, {9, 10}, {8, 10}, {7, 10}, {6, 10}, {5, 10}, {4, 10}, {2, 10}, {1, 1}, {1, 10}}
	showsPlaces := func(places [2]int) {
		b.Helper()
		var names []string
		for _, standing := range s.Standings[places[0]-1 : places[1]] {
			names = append(names, standing.Name)
		}
		b.await(textOf("[data-fit]"), strings.Join(names, "|"))
		b.await(allTextFits, "true")
	}
	for _, places := range slides {
		b.click("#screen")
		showsPlaces(places)
	}
	b.await(textOf("li b, em:not(:empty)"), "1|2|tie, 2–3|2|tie, 2–3|4|5|6|7|8|9|10")
	b.clickAt("#screen", "20", "20")
	b.await(textOf(".title p"), "The winner|of 60 bots")

	// In these finals the scores differ, but only the last is told apart.
	s.Standings = []show.Standing{{Rank: 1, Best: 1, Worst: 4}, {Rank: 2, Best: 1, Worst: 4}, {Rank: 3, Best: 1, Worst: 4}, {Rank: 4, Best: 1, Worst: 4}, {Rank: 5, Best: 5, Worst: 5}}
	open("finals.html", "slide=2")
	for _, want := range []string{"The standings|5|", "The standings|4|tie, 1–4|5|", "A tie: any of 4 could be first|1|tie, 1–4|2|tie, 1–4|3|tie, 1–4"} {
		b.press(" ")
		b.await(textOf("h1, b, em"), want)
	}
}
