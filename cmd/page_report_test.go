//go:build browsers

package cmd

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/planetwars/planetwars/tournament/rating"
)

const hostile = "</script><img/src/onerror=alert(1)>\x1b[31m"

func TestPageOfAReportLeadsToAForfeit(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const name = "<i>&amp;"
	writeFiles(t, dir, map[string]string{"bot.sh": "echo '" + hostile + "' >&2; echo go; echo go; echo 0 0 0.5; echo go; cat >/dev/null"})
	var summary struct {
		Standings []struct {
			Bot  string
			Wins int
		}
	}
	printed := output(t, command(t, dir, "planetwars", "tournament", "--maps", "7,50", "--turns", "30", "--turn-time", "0", "--out", "run", "--format", "json", "--bot-time", "rage=1m", "max2", "rage", name+"=sh bot.sh"))
	if err := json.Unmarshal([]byte(printed), &summary); err != nil {
		t.Fatal(err)
	}
	// The pages can be made again from the replays.
	if err := os.RemoveAll(filepath.Join(dir, "run", "pages-1")); err != nil {
		t.Fatal(err)
	}
	manifest := strings.Join(lines(filepath.Join(dir, "run", "manifest.json")), "\n")
	writeFiles(t, dir, map[string]string{"run/manifest.json": strings.Replace(manifest, `"planned": 12`, `"planned": 1740`, 1)})
	path := strings.TrimSpace(output(t, command(t, dir, "planetwars", "report", "--format", "html", "--anchor", "rage", "run")))

	b := newTab(t)
	b.open(filepath.Join(dir, path), "")
	b.await(textOf("#warnings"), "The run is unfinished: 12 of 1,740 games.")
	b.await(textOf("#scale")+".startsWith('Elo 0 is rage.')", "true")
	b.await(textOf("#standings tbody tr:last-child td:nth-child(7)")+".endsWith('?')", "true")
	for i, s := range summary.Standings {
		b.await(textOf(fmt.Sprintf("#standings tbody tr:nth-child(%d) td:is(:nth-child(2), :nth-child(3))", i+1)), fmt.Sprint(s.Bot, "|", s.Wins))
	}
	b.await(textOf("#clocks"), "rage had 60000 ms a turn. ")
	b.await(textOf("#faults .entry > .bot, #faults summary"), name+`|bad output in 8 games: line "0 0 0.5": 0.5 is not written as a whole number`)
	b.click(".maps > :nth-child(2) .map")
	b.await(textOf("#games .game-count, #map-wins tbody tr:last-child small"), "0–0–2|0–0–2|6 games")
	b.click("#wins tbody tr:last-child td a")
	b.await(textOf("#games .game-count"), "4 games")

	b.click("#game-list .watch")
	b.await("document.body.dataset.ready && location.pathname.endsWith('game.html')", "true")
	b.click("#result button")
	b.await(textOf("#turn"), "Turn 3 of 3")
	b.await(textOf("#result pre")+".includes('"+strings.Replace(hostile, "\x1b", "␛", 1)+"')", "true")
	b.await("["+textOf("h1")+".includes('"+name+"'), document.querySelectorAll('img, i').length]", "true,0")
}

func TestPageOfAReportCountsTheGamesOfALostMap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "1", "--turns", "1", "--in-process", "--out", "run", "max2", "rage"))
	writeFiles(t, dir, map[string]string{"run/maps.jsonl": ""})
	path := strings.TrimSpace(output(t, command(t, dir, "planetwars", "report", "--format", "html", "run")))
	b := newTab(t)
	b.open(filepath.Join(dir, path), "")
	b.await(textOf("#games .game-count, .maps strong"), "map1|2 games")
}

func TestPageOfAReportSaysWhereItsReplaysHaveGone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := playForReport(t, dir, "--maps", "1", "max2", "rage")
	host := httptest.NewServer(http.FileServer(http.Dir(filepath.Dir(report))))
	defer host.Close()
	b := newTab(t)
	b.expect("Failed to load resource")
	explains := func() {
		t.Helper()
		b.click("#game-list .watch")
		b.await(textOf("#no-replays[open] :is(code, pre)"), "pages-1|planetwars report --format html DIR")
		b.click("#no-replays button")
		b.await(howMany("dialog[open]"), "0")
	}

	b.open(report, "")
	id := evaluate[string](b, `document.querySelector("#game-list tbody tr").dataset.key`)
	writeFiles(t, dir, map[string]string{"run/pages-1/" + id[:2] + "/" + id + ".js": ""})
	b.click("#game-list .watch")
	b.await(textOf("#failure p")+".startsWith(`This game's data is missing or damaged. planetwars report`)", "true")
	b.click("#failure a")
	b.await("document.body.dataset.ready && document.title", "run · Planet Wars tournament")

	if err := os.RemoveAll(filepath.Join(dir, "run", "pages-1")); err != nil {
		t.Fatal(err)
	}
	explains()
	for _, address := range []string{"file://" + filepath.ToSlash(report), host.URL + "/report.html"} {
		b.visit(address)
		b.await(howMany("a.watch"), "0") // so none can be opened in a new tab
		explains()
	}
}

func TestPageOfAReportLeadsToGamesOnAHostThatDropsQueries(t *testing.T) {
	t.Parallel()
	folder := filepath.Dir(playForReport(t, t.TempDir(), "--maps", "1", "max2", "rage"))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; filepath.Ext(path) {
		case ".html":
			http.Redirect(w, r, strings.TrimSuffix(path, ".html"), http.StatusMovedPermanently)
		case "":
			http.ServeFile(w, r, filepath.Join(folder, path+".html"))
		default:
			http.ServeFile(w, r, filepath.Join(folder, path))
		}
	}))
	defer host.Close()
	b := newTab(t)
	b.visit(host.URL + "/report.html")
	ids := evaluate[[]string](b, `[...document.querySelectorAll("#game-list tbody tr")].map(row => row.dataset.key)`)
	players := evaluate[string](b, textOf("#game-list tbody tr:first-child .bot"))
	otherPlayers := evaluate[string](b, textOf("#game-list tbody tr:last-child .bot"))
	b.click("#game-list .watch")
	b.await("location.pathname + "+textOf("#name1, #name2"), "/pages-1/game"+players)

	// The address may be changed to that of another game.
	evaluate[string](b, `location.hash = "game=`+ids[1]+`"`)
	b.await(textOf("#name1, #name2"), otherPlayers)

	// Older reports put the game in the query.
	b.visit("file://" + filepath.ToSlash(folder) + "/pages-1/game.html?game=" + ids[0] + "#turn=3")
	b.await(textOf("#name1, #name2, #turn")+".startsWith('"+players+"|Turn 3 ')", "true")
}

func TestPageOfAGauntletShowsItsRunnersWorstMaps(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := playForReport(t, dir, "--maps", "1-8", "--turns", "60", "--gauntlet", "mine=bully", "max2", "rage", "dual", "random")
	type mapRecord struct {
		Map string
		rating.Record
	}
	var feedback struct {
		ByMap []mapRecord `json:"by_map"`
	}
	if err := json.Unmarshal([]byte(output(t, command(t, dir, "planetwars", "report", "run", "--bot", "mine", "--format", "json"))), &feedback); err != nil {
		t.Fatal(err)
	}
	slices.SortFunc(feedback.ByMap, func(a, b mapRecord) int {
		return cmp.Or(cmp.Compare(a.Score(), b.Score()), cmp.Compare(a.Map, b.Map))
	})
	var want []string
	for _, m := range feedback.ByMap {
		want = append(want, fmt.Sprintf("%s%d–%d–%d%.0f%%", m.Map, m.Wins, m.Draws, m.Losses, 100*m.Score()))
	}

	b := newTab(t)
	b.open(report, "")
	b.await(textOf("#maps .maps > *"), strings.Join(want, "|"))
	b.await(fmt.Sprintf("[%s, %s, %s]", textOf("#wins tbody th"), howMany("#wins tbody td"), howMany("#wins tbody td a")), "mine,4,4")
	b.click("#maps .map")
	b.await(chosenFilters+" + "+textOf("#games .game-count"), "mine||"+feedback.ByMap[0].Map+"|8 games")
}

func TestPageOfAReportTellsTwoCrashesApart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	b := newTab(t)
	b.open(playForReport(t, dir, "--maps", "1-3", "rage", "crasher=sh crasher/bot.sh"), "")
	b.await(textOf("#faults summary .bad"), "crash in 3 games: |crash in 3 games: ")
	b.await(textOf("#faults summary code")+".split('|').sort()", "KeyError: 7,index out of range")
}

func TestPageOfAReportKeepsColourCodesOutOfHeadlines(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const complaint = `printf '\033[1;35mKeyError\033[0m: 7\033[K\n\033[0m\n' >&2; exit 1`
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": strings.Replace(twoCrashes, "echo 'Traceback", complaint+"\n#", 1)})
	b := newTab(t)
	b.open(playForReport(t, dir, "--maps", "1", "rage", "crasher=sh crasher/bot.sh"), "")
	b.await(textOf("#faults summary code"), "KeyError: 7")
}

func TestPageOfAReportHidesNoFilter(t *testing.T) {
	t.Parallel()
	b := newTab(t)
	report := playForReport(t, t.TempDir(), "--maps", "1-2", "max2", "twin=max2", "rage")
	b.open(report, "")
	b.click(`#standings [data-key="rage"] .losses a`)
	b.await(chosenFilters, "rage|||losses")
	b.press("\t" + kb.Home)
	b.await(chosenFilters+" + "+textOf("#games .game-count"), "|||12 games")

	b.open(report, "result=wins&opponent=rage")
	b.await(chosenFilters+" + "+textOf("#games .game-count"), "|rage||8 games")
	b.open(report, "")
	b.click("#filter-map")
	b.press("2" + kb.Enter) // as --maps has it
	b.await(textOf("#games .game-count, #games tbody tr:first-child .where"), "6 games|map2")
	b.open(report, "bot=nobody")
	b.await(chosenFilters+" + "+textOf("#game-list"), `nobody|||There is no bot "nobody".`)
}

func TestPageOfAReportRoundsScoresAsTheTerminalDoes(t *testing.T) {
	t.Parallel()
	const mostGames = 400
	var want []string
	for games := 1; games <= mostGames; games++ {
		for points := range 2*games + 1 {
			score := 100 * rating.Record{Wins: points / 2, Draws: points % 2, Losses: games - (points+1)/2}.Score()
			want = append(want, fmt.Sprintf("%d/%d %.1f %.0f", points, games, score, score))
		}
	}
	host := httptest.NewServer(http.FileServer(http.Dir("internal/web/viewer/pages")))
	defer host.Close()
	b := newTab(t)
	b.expect("404") // the listing of a folder has no icon
	b.run(chromedp.Navigate(host.URL))
	evaluate[bool](b, `import("./report/format.js").then(format => window.format = format), true`)
	b.await("window.format !== undefined", "true")
	got := evaluate[[]string](b, fmt.Sprintf(`Array.from({length: %d}, (_, i) => i + 1).flatMap(games => Array.from({length: 2 * games + 1}, (_, points) => {
		const record = {wins: points >> 1, draws: points & 1, losses: games - ((points + 1) >> 1)};
		return points + "/" + games + " " + format.percent(record, 1) + " " + format.percent(record, 0);
	}))`, mostGames))
	for i := range want {
		if got[i] != want[i] {
			t.Fatalf("the page has %q, and the terminal %q", got[i], want[i])
		}
	}
}

func TestPageOfAReportKeepsItsScaleWhenAnIntervalIsUnknown(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	playForReport(t, dir, "--maps", "1-3", "--anchor", "max2", "rage", "dual", "bully")
	var apart []string // two pairs that never meet
	for _, line := range lines(filepath.Join(dir, "run", "games.jsonl")) {
		if strings.Contains(line, `"max2"`) == strings.Contains(line, `"rage"`) {
			apart = append(apart, line+"\n")
		}
	}
	writeFiles(t, dir, map[string]string{"run/games.jsonl": strings.Join(apart, "")})
	b := newTab(t)
	b.open(rewriteReport(t, dir), "")
	b.await(textOf(`#standings :is([data-key="dual"], [data-key="bully"]) .interval`), "unknown|unknown")
	b.await(textOf(`#standings [data-key="max2"] .interval`), "anchor")
	b.await(`(span => span.getBBox().width > span.parentNode.clientWidth / 4)(document.querySelector('#standings [data-key="rage"] .span'))`, "true")
	b.click(`#standings [data-key="dual"] .bot`)
	b.await(textOf("#profile .figures > :nth-child(3) dd"), "unknown")
	b.await(textOf("#history svg text")+`.match(/\d{5}/)`, "null")
}

func TestPageOfAReportSaysWhatToDoWithoutJavaScript(t *testing.T) {
	t.Parallel()
	report := playForReport(t, t.TempDir(), "--maps", "1", "max2", "rage")
	b := newTab(t)
	if _, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	b.run(chromedp.Navigate("file://" + filepath.ToSlash(report)))
	b.await(`/^These results need JavaScript.*planetwars report DIR\.$/s.test(document.body.innerText.trim())`, "true")
}
