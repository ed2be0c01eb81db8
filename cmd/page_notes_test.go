//go:build browsers

package cmd

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const notingBot = `while read line; do
	[ "$line" = go ] || continue
	turn=$((turn + 1))
	echo '@note {"arrow":[1,3],"label":"<i>to '$turn'"}' >&2
	echo '@note {"planet":4,"label":"</script>"}' >&2
	[ $turn = 4 ] || echo '@note {"numbers":{"<b>depth":'$((turn - 3))',"__proto__":1e308}}' >&2
	[ $turn = 5 ] && echo '@note {"planet":99,"label":"<u>"}' >&2
	echo go
done`

const drawnNotes = `drawn.map(d => d.text).filter(text => text.startsWith("<")).sort()`

// A savedPicture is the text in what a Save button gave.
type savedPicture struct {
	Heads []string `xml:"text"`
	Texts []string `xml:"g>text"`
	Cells []string `xml:"g>g>text"`
}

// save clicks a button in the dark theme, and wants a light picture of that name with some texts.
func (b tab) save(selector, name string, texts ...string) savedPicture {
	b.Helper()
	dir := b.TempDir()
	devtools(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: "dark"}}})
	devtools(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	b.click(selector)
	var file []byte
	eventually(b, "the saving of "+name, func() bool {
		file, _ = os.ReadFile(filepath.Join(dir, name))
		return len(file) > 0
	})
	var p savedPicture
	const lightInk = `fill="rgb(28, 35, 48)"`
	if err := xml.Unmarshal(file, &p); err != nil || !strings.Contains(string(file), lightInk) || strings.Contains(string(file), "var(") {
		b.Fatalf("%s (%v):\n%s", name, err, file)
	}
	all := slices.Concat(p.Heads, p.Texts, p.Cells)
	for _, text := range texts {
		if !slices.Contains(all, text) {
			b.Errorf("%s lacks %q among %q", name, text, all)
		}
	}
	return p
}

func TestPageOfAGameDrawsAndChartsItsNotes(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot.sh": notingBot})
	path, b := gamePage(t, dir, "7", "max2", "<&>=sh bot.sh", "--turns", "8"), newTab(t)
	b.open(path, "turn=2")
	b.await(drawnNotes, "</script>,<i>to 2")
	b.await(`drawn.every(d => d.alpha === 1)`, "true") // The fleets are not dimmed.
	b.await(textOf(".thinking option"), "<b>depth|__proto__|Think time (ms)")
	b.press("b")
	b.await(drawnNotes, "")
	b.click("#notes")
	b.click(".bad-notes button")
	b.await(drawnNotes, "</script>,<i>to 5")
	b.await(textOf("#orders2 pre"), "there is no planet 99, in `{\"planet\":99,\"label\":\"<u>\"}`")

	b.await(textOf(".thinking .reading"), "2")
	b.await(`[...document.querySelectorAll("#chart-thinking .line2")].map(line => [...line.points].map(p => p.x).join(" "))`, "0 1 2,4 5 6 7")
	b.save(".thinking .save", "b-depth.svg", "<b>depth", "max2 against <&> on map7", "<&>", "Turn", "−2", "8")
	evaluate[bool](b, `(s => (s.selectedIndex = 1, s.dispatchEvent(new Event("change"))))(document.querySelector(".thinking select"))`)
	b.await(textOf(".thinking .reading"), "1E308")
	b.save(".thinking .save", "__proto__.svg", "1E308")
	b.save(".ships .save", "ships.svg", "Ships", "max2", "<&>", "100")

	b.becomePhone()
	b.await("document.documentElement.scrollWidth", "390")
}

func TestPageOfAGameKeepsNotesOffAnOpenMistake(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot.sh": notingBot})
	gamePage(t, dir, "7", "max2", "sh bot.sh", "--turns", "20")
	output(t, command(t, dir, "planetwars", "analyze", "game.html", "-o", "analysis.html"))
	b := newTab(t)
	b.open(filepath.Join(dir, "analysis.html"), "")
	b.await(`drawn.some(d => d.text.startsWith("✓"))`, "true")
	b.await(drawnNotes, "")
	b.save("#curve .save", "chance-of-winning.svg", "Chance of winning (%)", "max2", "0", "100")
}

func TestPageOfAReportSavesItsCharts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--in-process", "--maps", "1-5", "--out", "run", "<&>=max2", "bully", "rage"))
	b := newTab(t)
	b.open(filepath.Join(dir, "run", "report.html"), "")
	elo := evaluate[string](b, `document.querySelector("#standings td.elo").textContent`)
	b.save("#standings .save", "standings.svg", "The standings of run", "<&>", "bully", elo)
	score := evaluate[string](b, `document.querySelector("#wins td a").firstChild.data`)
	if p := b.save("#wins .save", "win-table.svg", "<&>", "rage"); len(p.Cells) != 9 || p.Cells[1] != score {
		t.Errorf("the win table has the cells %q, and the page's first is %s", p.Cells, score)
	}
	b.click(`#standings a.bot[href$="rage"]`)
	b.await(`document.querySelector("#history .save") !== null`, "true")
	b.save("#history .save", "rating-of-rage.svg", "The rating of rage", "30")
	b.save("#opponents .save", "opponents-of-rage.svg", "rage by opponent", "bully")
}

func TestPageOfATuningSaysWhereEachParameterGot(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tune", "max2 --leaders {d}", "--param", "d=1:1:2", "--games", "200", "--turns", "60", "--in-process", "--out", "run"))
	b := newTab(t)
	b.run(chromedp.Navigate("file://" + filepath.Join(dir, "run", "tuning.html")))
	b.await(textOf(".trend b"), "At its limit.")
	b.save(".save", "d.svg", "d", "At its limit, in a tuning of max2 --leaders {d}", "Start: 1", "Tuned: 1", "Games")
}
