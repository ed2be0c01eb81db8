//go:build browsers

package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/planetwars/planetwars/engine"
)

// smallMap is the same from both sides. Planets 1 and 2 are 9 turns apart.
const smallMap = `P 4.5 4 0 60 3
P 0 4 1 100 5
P 9 4 2 100 5
P 2 7 0 10 4
P 7 1 0 10 4
P 2 1 0 20 2
P 7 7 0 20 2
`

func smallMapIn(t *testing.T) (dir string) {
	dir = t.TempDir()
	writeFiles(t, dir, map[string]string{"small.txt": smallMap})
	return dir
}

// checkWin holds a saved game to be a real victory that other commands accept.
func checkWin(t *testing.T, dir, file string) {
	t.Helper()
	game, _ := readReplay(t, filepath.Join(dir, file))
	if r := game.Result; r.Winner != engine.Player1 || r.Reason != engine.Elimination || r.Bots != [2]string{"human", "bully"} {
		t.Errorf("the saved result is %+v", r)
	}
	output(t, command(t, dir, "planetwars", "replay", "verify", file))
	if answer := output(t, command(t, dir, "planetwars", "ask", "bully", file, "--json")); !strings.Contains(answer, `"same":true}`) {
		t.Errorf("bully does not repeat the game: %s", answer)
	}
}

func TestPageOfTheLadderIsClimbedWithAMouse(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := startPlay(t, dir)
	b := sitDown(t, server)
	b.visit(server.url)
	b.await(textOf("#rungs .primary strong"), "bully")
	b.click("#rungs .primary")
	b.playToWin(b.mouse())
	b.await(textOf("#verdict .dim"), "The replay is in human-vs-bully-map92.json")
	checkWin(t, dir, "human-vs-bully-map92.json")

	b.click("#next")
	b.await(textOf("#their-name, #turn"), "Turn 1 of 200|prospector")
	b.visit(startPlay(t, dir).url) // The folder remembers.
	b.await(textOf("#rungs .primary strong"), "prospector")
}

func TestPageOfAGameByHandIsWonByTouchOnAPhone(t *testing.T) {
	t.Parallel()
	dir := smallMapIn(t)
	server := startPlay(t, dir, "small.txt", "bully")
	b := sitDown(t, server)
	b.becomePhone()
	b.visit(server.url)
	finger := b.finger()
	finger.send(1, 3)
	b.look()
	b.await(`[document.documentElement.scrollWidth, scrollY, cancel.getBoundingClientRect().bottom < innerHeight]`, "390,0,true")
	b.tap("#cancel")
	b.await(textOf("#draft li"), "None yet.")
	b.playToWin(finger)
	checkWin(t, dir, "human-vs-bully-small.json")
}

func TestPageOfAGameByHandIsWonByKeyboardAndEndsWithItsAnalysis(t *testing.T) {
	t.Parallel()
	dir := smallMapIn(t)
	server := startPlay(t, dir, "small.txt", "bully", "--replay", "won.json")
	b := sitDown(t, server)
	b.visit(server.url)
	b.playToWin(b.keyboard())
	checkWin(t, dir, "won.json")
	b.await(`/no costly move|Try turn \d+ again/.test(mistakes.textContent)`, "true")
	b.press(kb.Enter) // The result has taken the focus.
	b.await(`document.body.dataset.ready + " " + document.getElementById("review")?.hidden`, "yes false")
}

func TestPageOfAGameByHandSizesOrdersAndShowsTheirFuture(t *testing.T) {
	t.Parallel()
	server := startPlay(t, smallMapIn(t), "small.txt", "bully")
	b := sitDown(t, server)
	b.visit(server.url)
	draft := textOf("#draft li")

	b.press(kb.ArrowUp + kb.Enter + kb.ArrowUp)
	b.await(textOf("#status"), "Send 11 from 1 to 3, in 4 turns. It needs 11.")
	b.awaitDrawn("146 · 9t")
	b.press(kb.Enter)
	b.await(draft, "1 → 3: 11")
	b.await(textOf("#future li"), "Now: neutral, with 10 ships|In 4 turns: yours, with 1 ship")
	b.awaitDrawn("1 in 4t")
	b.awaitDrawn("89")
	for _, step := range [][2]string{{"25", "25"}, {"+", "26"}, {"999", "100"}, {"n-", "10"}, {"/", "50"}, {"a", "100"}, {"7", "7"}} {
		b.press(step[0])
		b.await(draft, "1 → 3: "+step[1])
	}
	b.await(textOf("#route"), "From 1 to 3, in 4 turns. That is 4 short of the 11 needed.")
	b.clickAt("#slider", "box.width - 2", "box.height / 2")
	b.await(draft, "1 → 3: 100")
	b.click("#needed")
	b.mouse().send(1, 5)
	b.await(draft, "1 → 3: 11|1 → 5: 21")
	b.click("#draft button")
	b.press(kb.Delete)
	b.await(draft, "1 → 5: 21")
	b.press(kb.ArrowUp + "g")
	b.await(draft, "1 → 3: 79|1 → 5: 21")

	b.press("h")
	b.await(textOf("#hint"), "Use hint")
	advice := evaluate[string](b.tab, textOf("#advice li"))
	b.awaitDrawn(advice[strings.LastIndex(advice, " ")+1:])
	b.click("#hint")
	b.await(draft, advice)
}

func TestPageOfAGameByHandPlaysEachTurnOnce(t *testing.T) {
	t.Parallel()
	server := startPlay(t, smallMapIn(t), "small.txt", "bully")
	b, other := sitDown(t, server), sitDown(t, server)
	b.visit(server.url)
	b.mouse().send(1, 3)
	b.look()
	b.visit(server.url)
	b.await(textOf("#draft li"), "1 → 3: 11")

	other.expect("409")
	other.visit(server.url)
	b.doubleClick("#end")
	b.await(textOf("#turn, #news li"), "Turn 2 of 200|bully sent 50 from 2 to 3.")
	other.click("#end")
	other.await(textOf("#turn, #problem"), "Turn 2 of 200|That was not done: the game has moved on in another tab")

	b.press("f")
	b.await(textOf("#turn, #news li"), "Turn 5 of 200|You took planet 3.")
	b.press("u")
	b.await(textOf("#turn"), "Turn 2 of 200")
	b.press("u")
	b.await(textOf("#turn, #draft li"), "Turn 1 of 200|1 → 3: 11")

	b.expect("ERR_CONNECTION_REFUSED")
	b.expect("ERR_CONNECTION_RESET")
	server.kill()
	b.press(" ")
	b.await(`problem.textContent.includes("has stopped")`, "true")
}

func TestPageOfAGameByHandKeepsItsClock(t *testing.T) {
	t.Parallel()
	dir := smallMapIn(t)
	server := startPlay(t, dir, "small.txt", "bully", "--clock", "2m", "--turns", "4")
	b := sitDown(t, server)
	b.visit(server.url)
	const stopped = "|The clock is stopped until you end this turn."
	b.await(textOf("#turn, #status"), "Turn 1 of 4"+stopped)
	b.press(" ")
	b.await(`[/^ \(1\d\d\)$/.test(countdown.textContent), undo.disabled]`, "true,true")
	b.press("p")
	b.await(textOf("#turn, #status"), "Turn 2 of 4"+stopped)
	b.run(chromedp.Focus("#clock"))
	b.press(kb.End)
	b.await(`location.hash`, "#clock=1")
	b.mouse().send(1, 5)
	b.press(" ")
	b.await(textOf("#turn"), "Game over")
	game, _ := readReplay(t, filepath.Join(dir, "human-vs-bully-small.json"))
	if got := game.Turns[1].Orders[0]; len(got) != 1 || game.Result.Turns != 4 {
		t.Errorf("the game has %d turns, and the second has the orders %v", game.Result.Turns, got)
	}
}

func TestPageOfAGameByHandTakesOverAReplayAndExplainsAForfeit(t *testing.T) {
	t.Parallel()
	dir := smallMapIn(t)
	writeFiles(t, dir, map[string]string{
		"bot.sh": `while read line; do [ "$line" = go ] || continue; n=$((n+1)); [ $n = 9 ] && echo '<b>oops</b>' >&2 && exit 3; echo go; done`,
	})
	output(t, command(t, dir, "playgame", "small.txt", "max2", "bully", "--replay", "game.html"))
	server := startPlay(t, dir, "game.html", "<i>=sh bot.sh", "--turn", "8")
	b := sitDown(t, server)
	b.run(chromedp.EmulateViewport(1366, 650))
	b.visit(server.url)
	b.await(textOf("#our-name .owner2, #turn, #their-name"), "You|Turn 8 of 200|<i>")
	b.click("#finish")
	b.await(`/forfeits on turn 9, crash.*<b>oops<\/b>/s.test(document.querySelector("#verdict pre")?.textContent)`, "true")

	entries, _ := os.ReadDir(dir)
	if !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == "max2+-i-vs-bully+human-small.json" }) {
		t.Errorf("the folder has %v", entries)
	}
}
