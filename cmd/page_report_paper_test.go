//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func (b tab) setMedia(media string) {
	b.Helper()
	if _, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: media}); err != nil {
		b.Fatal(err)
	}
}

func howManyInSight(selector string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).length", selector)
}

func TestPageOfResultsPrintsItsListsOrSaysWhatIsLeftOut(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// The bot has one of 21 causes of a crash, or gives an illegal order, by the map and its seat.
	writeFiles(t, dir, map[string]string{"bot/bot.sh": `sum=0
		while read -r kind x y owner ships rest && [ "$kind" != go ]; do sum=$(((3 * sum + ships + owner) % 23)); done
		echo go
		while read -r line && [ "$line" != go ]; do :; done
		[ $sum = 0 ] && echo 0 0 1 && echo go && exec cat >/dev/null
		printf "%${sum}s\n" '!' | tr ' ' x >&2; exit 1`})
	report := playForReport(t, dir, "--maps", "1-100,seed:1234567", "--turns", "2", "--replays", "none", "rage", "faulty=sh bot/bot.sh")
	b := newTab(t)
	inSight := fmt.Sprintf("[%s, %s, %s]", howManyInSight("#faults .entry"), howManyInSight("#faults details > :last-child"), howManyInSight("#maps .map"))
	for _, address := range []string{"file://" + filepath.ToSlash(report), startSite(t, dir, "run").url} {
		b.visit(address)
		b.await(inSight+" + ',' + "+howManyInSight("p.paper"), "20,0,12,0")
		b.setMedia("print")
		b.await(inSight+" + ',' + "+howManyInSight("p.paper"), "22,22,100,2")
		b.await(textOf("p.paper"), "Only 100 of 101 are printed.|Only 25 of 202 are printed.")
		b.setMedia("screen")
		b.click("#faults .more")
		b.await(hasFocus("#faults .entry:nth-child(21) .bot")+" + ',' + "+inSight, "true,22,0,12")
	}
}
