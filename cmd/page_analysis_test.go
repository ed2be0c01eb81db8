//go:build browsers

package cmd

import (
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

type analysis struct {
	WinChance [][2]float64 `json:"win_chance"`
	Mistakes  []mistake
}

type mistake struct {
	Player, Turn   int
	Why            string
	Played, Better [][3]int
}

func analyze(t *testing.T, dir string, args ...string) (a analysis) {
	t.Helper()
	printed := output(t, command(t, dir, "planetwars", append([]string{"analyze", "--json"}, args...)...))
	if err := json.Unmarshal([]byte(printed), &a); err != nil || len(a.Mistakes) < 2 {
		t.Fatalf("%v: %s", err, printed)
	}
	return a
}

const (
	openReason  = `[...document.querySelectorAll(".why p")].filter(p => p.checkVisibility()).map(p => p.textContent)`
	drawnAdvice = `drawn.map(d => d.text).filter(text => /^[✓✗]/.test(text))`
)

// showsMistake wants its turn, its reason, and on the board the ships in which its moves differ.
func (b tab) showsMistake(m mistake) {
	b.Helper()
	b.await(`new URLSearchParams(location.hash.slice(1)).get("turn")`, fmt.Sprint(m.Turn))
	b.await(openReason, m.Why)
	var want []string
	for mark, moves := range map[string][2][][3]int{"✗": {m.Played, m.Better}, "✓": {m.Better, m.Played}} {
		for _, order := range moves[0] {
			if !slices.Contains(moves[1], order) {
				want = append(want, fmt.Sprint(mark, " ", order[2]))
			}
		}
	}
	got := evaluate[[]string](b, drawnAdvice)
	if len(got) == 0 || slices.ContainsFunc(got, func(label string) bool { return !slices.Contains(want, label) }) {
		b.Errorf("on turn %d the board has %q, want those of %q that have room", m.Turn, got, want)
	}
}

func TestPageOfAnAnalysis(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "9", "bully", "dual", "--turns", "30", "--turn-time", "0", "--replay", "game.json"))
	a := analyze(t, dir, "game.json", "-o", "game.html")
	end := a.WinChance[len(a.WinChance)-1]
	decisive := a.Mistakes[slices.IndexFunc(a.Mistakes, func(m mistake) bool { return end[m.Player-1] == 0 })]
	inOrder := slices.SortedStableFunc(slices.Values(a.Mistakes), func(x, y mistake) int { return x.Turn - y.Turn })
	b := newTab(t)

	b.open(filepath.Join(dir, "game.html"), "")
	b.showsMistake(decisive)
	b.await(howMany(".mark"), fmt.Sprint(len(a.Mistakes)))
	shown := evaluate[float64](b, `parseFloat(document.querySelector("#chances .owner2").textContent.replace(/[<>]/, ""))`)
	if want := 100 * a.WinChance[decisive.Turn-1][1]; math.Abs(shown-want) > 1 {
		t.Errorf("player 2's chance is shown as %v%%, want %v%%", shown, want)
	}

	b.press(kb.End)
	b.await(openReason, "")
	b.await(drawnAdvice, "")
	for _, m := range inOrder {
		b.press("m")
		b.showsMistake(m)
	}
	b.press("M")
	b.showsMistake(inOrder[len(inOrder)-2])
	b.press(kb.End)
	b.click(".mark:last-child")
	b.showsMistake(a.Mistakes[0])

	b.becomePhone()
	b.tap("#review li:first-child .mistake")
	b.showsMistake(inOrder[0])
	b.await("document.documentElement.scrollWidth <= innerWidth", "true")
}

func TestPageOfAServedGameIsAnalyzedOnRequest(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--in-process", "--maps", "9", "--turns", "30", "--turn-time", "0", "--out", "run", "bully", "dual"))
	replays, err := filepath.Glob(filepath.Join(dir, "run", "replays", "*.json.gz"))
	if err != nil || len(replays) == 0 {
		t.Fatal(replays, err)
	}
	a := analyze(t, dir, replays[0])
	site, b := startSite(t, dir, "run"), newTab(t)
	page := site.url + "game#turn=2&game=" + filepath.Base(replays[0])[:16]

	b.visit(page)
	b.await(howMany("#curve"), "0")
	b.click("#analyze")
	b.await(howMany(".mistake"), fmt.Sprint(len(a.Mistakes)))
	b.await("document.activeElement.ariaExpanded", "true")
	b.click(".mark:last-child")
	b.showsMistake(a.Mistakes[0])

	b.visit(site.url)
	b.visit(page)
	b.expect("ERR_CONNECTION")
	site.kill()
	b.click("#analyze")
	b.await(textOf("#review [role=status]"), "No analysis: the server cannot be reached.")
}
