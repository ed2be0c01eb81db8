//go:build browsers

package cmd

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/planetwars/planetwars/cmd/internal/web/viewer"
)

// tracebackBot logs 60 lines on every turn, and crashes on its third.
const tracebackBot = `while read line; do
	[ "$line" = go ] || continue
	turn=$((turn + 1))
	seq 60 | sed 's/^/  a frame of the stack, number /' >&2
	echo "KeyError: $turn" >&2
	[ $turn = 3 ] && exit 1
	echo go
done`

// showsLastLine wants the end of an element's text to be on the screen, with no scrolling.
func (b tab) showsLastLine(selector string) {
	b.Helper()
	b.await(fmt.Sprintf(`(e => {
		const range = new Range(), end = e.lastChild.data.trimEnd().length;
		range.setStart(e.lastChild, end - 1);
		range.setEnd(e.lastChild, end);
		const box = range.getBoundingClientRect();
		return [box.top + 1, box.bottom - 1].every(y => document.elementFromPoint(box.left, y) === e);
	})(document.querySelector(%q))`, selector), "true")
}

func TestPageOfAGameShowsTheEndOfStderrBesideAPlanet(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot.sh": tracebackBot})
	path, b := gamePage(t, dir, "7", "sh bot.sh", "sh bot.sh"), newTab(t)
	b.run(chromedp.EmulateViewport(1280, 800))
	b.open(path, "turn=3")
	b.press("]")
	b.await("planet.hidden", "false")
	for _, selector := range []string{"#result pre", "#orders1 pre", "#orders2 pre", "#garrison"} {
		b.showsLastLine(selector)
	}
	b.await(textOf("#result .cut")+".split('|')[0]", " The start is cut: a forfeit keeps the last 2 KiB.")
}

func TestPageOfAReportShowsTheEndOfStderr(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"bot.sh": tracebackBot})
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "7", "--turn-time", "0", "--out", "run", "rage", "sh bot.sh"))
	b := newTab(t)
	b.open(filepath.Join(dir, "run", "report.html"), "")
	b.click("#faults summary")
	b.middleOf("#faults pre")
	b.showsLastLine("#faults pre")
}

func TestPageOfAGameSaysWhyOutputIsCut(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{
		"map.txt": "P 0 0 1 5 1\nP 9 0 2 5 1\n",
		"loud.sh": `while read line; do if [ "$line" = go ]; then printf '%05000d\n' 0; echo go; fi; done`,
		"dots.sh": `while read line; do if [ "$line" = go ]; then echo '… thinking'; echo go; fi; done`,
	})
	path, b := gamePage(t, dir, "map.txt", "sh loud.sh", "sh dots.sh", "--turns", "1600"), newTab(t)
	// These are the turns on which the referee's limits change.
	for turn, want := range map[int]string{
		32:   "4097| The start is cut: a replay keeps the last 4 KiB of a turn.",
		33:   "257| The start is cut: after 128 KiB in a game, a replay keeps the last 256 bytes of a turn.",
		1550: "257| The start is cut: after 128 KiB in a game, a replay keeps the last 256 bytes of a turn.",
		1551: "0| Not kept: a replay keeps no more after 512 KiB in a game.",
	} {
		b.run(chromedp.Navigate("about:blank"))
		b.open(path, fmt.Sprint("turn=", turn))
		b.await(textOf("#orders1 pre")+".length + '|' + "+textOf("#orders1 .cut"), want)
		b.await(textOf("#orders2 :is(pre, .cut)"), "… thinking\n")
	}
}

func TestPageOfAGameSaysWhoseOutputIsWithheld(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "playgame", "7", "rage", "max2", "--turns", "3", "--turn-time", "0", "--replay", "game.json"))
	r, _ := readReplay(t, filepath.Join(dir, "game.json"))
	game := viewer.FromReplay(r, "")
	game.Withheld[1] = true
	var written bytes.Buffer
	if err := viewer.WriteGame(&written, game); err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{"game.html": written.String()})
	b := newTab(t)
	b.open(filepath.Join(dir, "game.html"), "turn=1")
	b.await(textOf("#orders1 .withheld"), "")
	b.await(textOf("#orders2 .withheld"), "Its output is shown only to its author and the organiser.")
}

func TestPageOfAGameGivesItsResultWithoutJavaScript(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	const name = "</noscript><img>&amp;"
	writeFiles(t, dir, map[string]string{"bot.sh": "echo '<img>'; echo go; cat >/dev/null"})
	output(t, command(t, dir, "playgame", "7", "rage", "sh bot.sh", "--strict", "--turn-time", "0", "--replay", "game.json"))
	r, _ := readReplay(t, filepath.Join(dir, "game.json"))
	r.Result.Bots[1] = name
	var written bytes.Buffer
	if err := viewer.WriteGame(&written, viewer.FromReplay(r, name+" loses.")); err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{"game.html": written.String()})

	b := newTab(t)
	devtools(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.run(chromedp.Navigate("file://" + filepath.ToSlash(filepath.Join(dir, "game.html"))))
	want := []string{"rage vs " + name, name + " loses.", name + " forfeits, bad output: " + r.Result.Faults[0].Detail, "Watching the game needs JavaScript."}
	b.await("document.body.innerText", strings.Join(want, "\n\n"))
}
