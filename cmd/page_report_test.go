package cmd

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const hostile = "</script><img/src/onerror=alert(1)>\x1b[31m"

func TestPageOfAReportLeadsToAForfeit(t *testing.T) {
	needBrowsers(t)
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
	b.await(textOf("#summary")+".endsWith(' rage had 60000 ms a turn.')", "true")
	b.await(textOf("#faults summary"), name+` bad output in 8 games: line "0 0 0.5": 0.5 is not written as a whole number`)
	b.click(".maps a:nth-child(2)")
	b.await(textOf("#game-count, #map-wins tbody tr:last-child small"), "6 games|0–0–2|0–0–2")
	b.click("#wins tbody tr:last-child a")
	b.await(textOf("#game-count"), "4 games")

	b.click("#game-list .watch")
	b.await("document.body.dataset.ready && location.pathname.endsWith('game.html')", "true")
	b.click("#result button")
	b.await(textOf("#turn"), "Turn 3 of 3")
	b.await(textOf("#result pre")+".includes('"+strings.Replace(hostile, "\x1b", "␛", 1)+"')", "true")
	b.await("["+textOf("h1")+".includes('"+name+"'), document.querySelectorAll('img, i').length]", "true,0")
}

func TestPageOfAReportCountsTheGamesOfALostMap(t *testing.T) {
	needBrowsers(t)
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "1", "--turns", "1", "--in-process", "--out", "run", "max2", "rage"))
	writeFiles(t, dir, map[string]string{"run/maps.jsonl": ""})
	path := strings.TrimSpace(output(t, command(t, dir, "planetwars", "report", "--format", "html", "run")))
	b := newTab(t)
	b.open(filepath.Join(dir, path), "")
	b.await(textOf("#game-count, .maps strong"), "map1|2 games")
}
