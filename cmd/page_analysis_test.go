//go:build browsers

package cmd

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

type analysis struct {
	WinChance [][2]float64 `json:"win_chance"`
	Mistakes  []mistake
	Lost      struct{ Player, From, To int }
}

type mistake struct {
	Player, Turn   int
	Why            string
	Played, Better [][3]int
	Order          [3]int
	Planet         int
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

// showsMistake wants its turn, its reason and its order, and on the board its planet and the ships in which its moves differ.
func (b tab) showsMistake(m mistake) {
	b.Helper()
	b.await(`new URLSearchParams(location.hash.slice(1)).get("turn")`, fmt.Sprint(m.Turn))
	b.await(openReason, m.Why)
	b.await(`drawn.map(d => d.text).filter(text => text.startsWith("Planet"))`, fmt.Sprint("Planet ", m.Planet))
	b.await(`[...document.querySelectorAll(".label + .crux")].filter(li => li.checkVisibility()).map(li => li.textContent)`,
		fmt.Sprintf("%d → %d: %d", m.Order[0], m.Order[1], m.Order[2]))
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
	decisive := a.Mistakes[slices.IndexFunc(a.Mistakes, func(m mistake) bool { return m.Player == a.Lost.Player && a.Lost.From <= m.Turn && m.Turn < a.Lost.To })]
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

	b.await(textOf("#examined"), "Both players were examined.")
	b.await(fmt.Sprintf(`/for good between .* on turn %d and .* on turn %d/.test(lost.textContent)`, a.Lost.From, a.Lost.To), "true")
	b.await(`document.querySelector(".lost").getAttribute("x")`, fmt.Sprint(a.Lost.From-1))
	b.press(kb.End)
	b.click("#lost")
	b.await("scrub.value", fmt.Sprint(a.Lost.From))

	b.run(chromedp.EmulateViewport(1366, 650))
	b.await("Math.min(board.clientWidth, board.clientHeight) >= 440 && document.documentElement.scrollHeight <= innerHeight", "true")
	b.await(inView("#board, #charts > *, nav, #examined"), "true")

	b.becomePhone()
	for _, choice := range []struct {
		selector string
		want     mistake
	}{
		{"#review li:last-child > .mistake", inOrder[len(inOrder)-1]},
		{"#next-mistake", inOrder[0]},
		{".mark:last-child", a.Mistakes[0]},
	} {
		b.tap(choice.selector)
		b.showsMistake(choice.want)
		b.await(inView("#board, #caption p"), "true")
	}
	b.await("document.documentElement.scrollWidth <= innerWidth", "true")
}

// inView is whether all of some elements are wholly in the window.
func inView(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.getBoundingClientRect())
		.every(box => box.height > 0 && box.top > -1 && box.bottom < innerHeight + 1)`, selector)
}

func TestPageOfOneBotsAnalysisIsKeptByShow(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "9", "bully", "dual", "--turns", "30", "--turn-time", "0", "--replay", "game.json"))
	a := analyze(t, dir, "game.json", "--bot", "bully", "-o", "game.html")
	output(t, command(t, dir, "planetwars", "show", "game.html", "-o", "shown.html"))
	b := newTab(t)

	b.open(filepath.Join(dir, "shown.html"), fmt.Sprint("turn=", a.Mistakes[0].Turn))
	b.showsMistake(a.Mistakes[0])
	b.await(textOf("#examined"), "Only bully was examined.")
}

func TestPageOfAFinishedGameShowsNoFutures(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The fleet would take planet 0 on turn 4.
	writeFiles(t, dir, map[string]string{"late.txt": "P 0 0 0 5 1\nP 20 0 1 1 0\nP 0 20 2 1 0\nF 1 9 1 0 20 4\n"})
	b := newTab(t)
	for _, c := range []struct{ turns, turn, forecast, when string }{
		{"4", "3", "In 2 turns: falls to rage, 4 ships", "in 2 turns"},
		{"3", "3", "", "too late to land"},
		{"3", "4", "", "too late to land"},
	} {
		b.open(gamePage(t, t.TempDir(), filepath.Join(dir, "late.txt"), "rage", "bully", "--turns", c.turns), "turn="+c.turn)
		b.press("]")
		b.await(textOf("#incoming li"), "9 ships of rage from 1, "+c.when)
		b.await(textOf("#forecast li"), c.forecast)
	}
}

// busyInFrontOf returns another address of a site, at which analyses are refused until letIn is called.
func busyInFrontOf(t *testing.T, site *website) (address string, letIn func()) {
	t.Helper()
	target, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	var isFree atomic.Bool
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/analysis") && !isFree.Load() {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)
	return proxy.URL + "/", func() { isFree.Store(true) }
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
	page := "game#turn=2&game=" + filepath.Base(replays[0])[:16]

	busySite, letIn := busyInFrontOf(t, site)
	b.visit(busySite + page)
	b.await(howMany("#curve"), "0")
	b.expect("429")
	b.click("#analyze")
	b.await(textOf("#review [role=status]"), "The server is busy. This analysis is waiting its turn…")
	letIn()
	b.await(howMany(".mistake"), fmt.Sprint(len(a.Mistakes)))
	b.await("document.activeElement.ariaExpanded", "true")
	b.click(".mark:last-child")
	b.showsMistake(a.Mistakes[0])

	b.visit(site.url + page + "&result=hidden")
	b.hidesResult(2, 2)
	b.press("h")
	b.expect("ERR_CONNECTION")
	site.kill()
	b.click("#analyze")
	b.await(textOf("#review [role=status]"), "No analysis: the server cannot be reached.")
}
