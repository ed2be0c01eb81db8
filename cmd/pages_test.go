package cmd

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/planetwars/planetwars/cmd/internal/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/tournament/replay"
)

func readReplay(t testing.TB, path string) (*replay.Replay, []*engine.State) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := replay.Read(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var states []*engine.State
	for s := range r.States() {
		states = append(states, s.Clone())
	}
	return r, states
}

// showsState checks the board and the totals against the engine.
func (b tab) showsState(s *engine.State) {
	b.Helper()
	b.await("location.hash", fmt.Sprintf("#turn=%d", s.Turn+1))
	var ships []string
	for _, p := range s.Planets {
		ships = append(ships, fmt.Sprint(p.Ships))
	}
	b.await(fmt.Sprintf("drawn.map(d => d.text).filter(t => /^\\d+$/.test(t)).slice(-%d)", len(ships)), strings.Join(ships, ","))
	for _, p := range []engine.Player{engine.Player1, engine.Player2} {
		b.await(textOf(fmt.Sprint("#totals", p)), fmt.Sprintf("%s +%d a turn", text.Count(s.Ships(p), "ship"), s.Production(p)))
	}
}

// showsPlanet checks the panel of a selected planet against the engine.
func (b tab) showsPlanet(r *replay.Replay, s *engine.State, planet int) {
	b.Helper()
	names := []string{"neutral", r.Result.Bots[0], r.Result.Bots[1]}
	var incoming, events []string
	fleets := slices.Clone(s.Fleets)
	slices.SortStableFunc(fleets, func(x, y engine.Fleet) int { return x.Remaining - y.Remaining })
	for _, f := range fleets {
		if f.Destination == planet {
			incoming = append(incoming, fmt.Sprintf("%s of %s from %d, in %s", text.Count(f.Ships, "ship"), names[f.Owner], f.Source, text.Count(f.Remaining, "turn")))
		}
	}
	future := forecast.New(s)
	_, last := future.Settled(planet)
	for turn := 1; turn <= last; turn++ {
		p, verb := future.At(planet, turn), "falls to"
		if p.Owner == future.At(planet, turn-1).Owner {
			verb = "still"
		}
		if verb != "still" || turn == last {
			events = append(events, fmt.Sprintf("In %s: %s %s, %s", text.Count(turn, "turn"), verb, names[p.Owner], text.Count(p.Ships, "ship")))
		}
	}
	b.await(textOf("#garrison"), names[s.Planets[planet].Owner]+", "+text.Count(s.Planets[planet].Ships, "ship"))
	b.await(textOf("#incoming li")+".split('|').sort()", strings.Join(slices.Sorted(slices.Values(incoming)), ","))
	b.await(textOf("#forecast li"), strings.Join(events, "|"))
}

func TestGamePage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "maxungreedy", "leaderattack", "--turns", "40", "--turn-time", "0", "--replay", "game.json"))
	output(t, command(t, dir, "planetwars", "show", "game.json", "-o", "game.html"))
	r, states := readReplay(t, filepath.Join(dir, "game.json"))
	b := newTab(t)

	b.open(filepath.Join(dir, "game.html"), "turn=12")
	b.showsState(states[11])
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.showsState(states[12])
	b.click("#last")
	b.showsState(states[40])
	b.await(textOf("#turn"), "End, after 40 turns")
	b.clickAt("#chart-growth", "box.width / 4", "10")
	b.showsState(states[10])
	b.click("#scrub")
	b.showsState(states[20])
	b.await(`location.hash = "#turn=1"`, "#turn=1")
	b.showsState(states[0])

	const planet = 2
	spot := fmt.Sprintf("drawn[%d]", planet) // with no fleets, the first labels are the planets'
	b.clickAt("#board", spot+".x", spot+".y")
	var distances []string
	for i := range r.Start.Planets {
		if i != planet {
			distances = append(distances, fmt.Sprint(r.Start.Board.Distance(planet, i), "t"))
		}
	}
	b.await("drawn.map(d => d.text).filter(t => t.endsWith('t'))", strings.Join(distances, ","))
	for i, turn := range r.Turns {
		b.showsPlanet(r, states[i], planet)
		for seat, orders := range turn.Orders {
			var want []string
			for _, o := range orders {
				want = append(want, fmt.Sprintf("%d → %d: %d", o.Source, o.Destination, o.Ships))
			}
			b.await(textOf(fmt.Sprintf("#orders%d li", seat+1)), strings.Join(want, "|"))
		}
		b.press(kb.ArrowRight)
	}

	b.press(kb.Escape + "n" + kb.Home + "+++ ")
	b.showsState(states[40])
	b.await("[planet.hidden, speed.value, play.ariaLabel, drawn.at(-1).text.startsWith('#29 +')]", "true,60,Play,true")

	b.run(chromedp.EmulateViewport(375, 700, chromedp.EmulateScale(3)))
	b.await("[document.documentElement.scrollWidth <= innerWidth, board.width / board.clientWidth]", "true,3")
}

const hostile = "</script><img/src/onerror=alert(1)>\x1b[31m"

func TestReportPageLeadsToAForfeit(t *testing.T) {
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

func TestReportPageCountsTheGamesOfALostMap(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "1", "--turns", "1", "--in-process", "--out", "run", "max2", "rage"))
	writeFiles(t, dir, map[string]string{"run/maps.jsonl": ""})
	path := strings.TrimSpace(output(t, command(t, dir, "planetwars", "report", "--format", "html", "run")))
	b := newTab(t)
	b.open(filepath.Join(dir, path), "")
	b.await(textOf("#game-count, .maps strong"), "map1|2 games")
}

func TestPlaybackTextShowsTheSameGame(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	show := command(t, dir, "planetwars", "show", "-o", "game.html")
	show.Stdin = strings.NewReader(output(t, command(t, dir, "playgame", "50", "0", "30", "log", "max2", "maxungreedy", "--replay", "game.json")))
	output(t, show)
	r, states := readReplay(t, filepath.Join(dir, "game.json"))
	r.Result.Bots = [2]string{"Player 1", "Player 2"}

	b := newTab(t)
	b.open(filepath.Join(dir, "game.html"), "turn=20")
	b.showsState(states[19])
	for planet := range states[19].Planets {
		b.press("]")
		b.showsPlanet(r, states[19], planet)
	}
}

func TestPagesAreSmallAndPicturesWellFormed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "<&>=max2", "max2", "--turn-time", "0", "--replay", "game.html"))
	if info, err := os.Stat(filepath.Join(dir, "game.html")); err != nil || info.Size() > 1<<20 {
		t.Errorf("the page of a whole game: %v, %v", info, err)
	}
	for title, args := range map[string][]string{
		"map7":                             {"maps", "show", "7"},
		"<&> against max2 on map7, turn 9": {"replay", "svg", "game.html", "--turn", "9"},
	} {
		var picture struct {
			Title   string     `xml:"title"`
			Planets []struct{} `xml:"circle"`
			Fleets  []struct{} `xml:"path"`
		}
		err := xml.Unmarshal([]byte(output(t, command(t, dir, "planetwars", args...))), &picture)
		if err != nil || picture.Title != title || len(picture.Planets) != 30 || (len(picture.Fleets) > 0) != (args[0] == "replay") {
			t.Errorf("%v: got %+v, %v", args, picture, err)
		}
	}
}
