//go:build browsers

package cmd

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// keepDownloads has the page note each file's name and text, with any byte-order mark, rather than save it.
const keepDownloads = `(() => {
	let blob;
	URL.createObjectURL = (made) => (blob = made, "");
	HTMLAnchorElement.prototype.click = async function () {
		window.saved = this.download + "\n" + new TextDecoder("utf-8", {ignoreBOM: true}).decode(await blob.arrayBuffer());
	};
	return true;
})()`

// choose gives a field a value, as its menu or calendar would.
func (b tab) choose(selector, value string) {
	b.Helper()
	evaluate[bool](b, fmt.Sprintf(`(e => (e.value = %q, ["input", "change"].every(type => e.dispatchEvent(new Event(type, {bubbles: true})))))(document.querySelector(%q))`, value, selector))
}

func TestPageOfTheOrganiserRunsAClass(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"roster.csv": "name,id,login,alias\nAnn Lee,s1,ann,Comet\n<i>José Wu,s2,jo,Nova\n"})
	inLeague(t, dir, "init", "--anchor", "rage", "--roster", "roster.csv", "--maps", "1-8")
	inLeague(t, dir, "add", "ann=bully")
	inLeague(t, dir, "run", "--games", "16")
	inLeague(t, dir, "deadline", "2037-01-15T23:59:00-05:00")
	organiser := newToken(t, dir, "run", "--organiser")
	printed := func(args ...string) string { return output(t, command(t, dir, "planetwars", args...)) }
	b := newTab(t)
	b.expect("status of 40")
	if _, err := chromedp.Call(b.ctx, emulation.SetTimezoneOverride, emulation.SetTimezoneOverrideParams{TimezoneID: "America/New_York"}); err != nil {
		t.Fatal(err)
	}
	signIn := func(front, token string) {
		t.Helper()
		b.visit(front)
		b.click("#sign-in")
		b.press(token + kb.Enter)
		b.await("document.body.dataset.ready && "+howMany("#sign-out:not([hidden])"), "1")
		b.run(chromedp.Navigate(front + "organiser"))
	}
	const shown = "#people tbody tr:not([hidden]) "

	readOnly := startSite(t, dir, "run").url
	signIn(readOnly, organiser)
	b.await(textOf(shown+"td"), "Ann Lee|s1|Comet||1|1|none||<i>José Wu|s2|Nova||none|0|none|")
	b.await(`[...document.querySelectorAll("#read-only, #sheet")].map(e => e.checkVisibility())`, "true,false")
	evaluate[bool](b, keepDownloads)
	b.click("#gradebook button")
	b.await("window.saved", "run-gradebook.csv\n"+printed("report", "run", "--format", "excel"))
	b.choose("#format", "canvas")
	b.click("#points")
	b.press("12.5" + kb.Enter)
	b.await("window.saved", "run-canvas.csv\n"+printed("report", "run", "--format", "canvas", "--points", "12.5"))

	front := newSiteProxy(t, startSite(t, dir, "run", "--uploads", "--no-sandbox"))
	b.becomePhone()
	signIn(front.url, organiser)
	b.await(textOf("#deadline"), "The deadline is Thu, 15 Jan 2037, 23:59:00 UTC-05:00 (Fri, 16 Jan 2037, 04:59:00 UTC).")
	b.click("#search")
	b.press("wu, jose")
	b.await(textOf(shown+"button, #shown"), "1 of 2|<i>José Wu")
	b.click(shown + "button")
	b.click("#issue")
	b.await(howMany("code.token")+" + "+textOf(shown+".token, #issue"), "1active|Replace")
	token := evaluate[string](b, textOf("code.token"))

	for _, try := range [][2]string{{"2037-03-08T02:30", "skip that time"}, {"2037-11-01T01:30", "repeat that time"}, {"2037-01-15T23:00", "after the deadline"}, {"2037-07-01T12:00", "saved"}} {
		b.choose("#until", try[0])
		b.click("#extend button")
		b.await(textOf("#person-extension output")+".includes('"+try[1]+"')", "true")
	}
	b.await(textOf("#zone, #until-meaning"), "America/New_York|That is Wed, 1 Jul 2037, 12:00:00 UTC-04:00 (Wed, 1 Jul 2037, 16:00:00 UTC).")
	if got := printed("league", "deadline", "run"); !strings.Contains(got, "José Wu has an extension until Wednesday 1 July 2037, 12:00:00 (UTC-04:00)") {
		t.Errorf("the command says %q", got)
	}
	b.await(cutOff("html, dialog, dialog p:not(:empty), "+shown+"td:not(:empty)")+" + "+howMany("i"), "0")
	b.click("#unextend")
	b.await(textOf(shown+".extension"), "")
	b.press(kb.Escape)
	b.await(howMany("code.token")+" + ',' + "+hasFocus(shown+"button"), "0,true")

	evaluate[bool](b, keepDownloads)
	b.click("#sheet button")
	b.await("window.saved?.includes('"+token+"')", "true")
	b.await("window.saved", "run-tokens.csv\n"+printed("league", "token", "run", "--all"))
	b.click(shown + "button")
	b.click("#revoke")
	b.await(textOf(shown+".token"), "revoked")
	b.press(kb.Escape)
	b.click("#newcomer")
	b.press("guest" + kb.Enter)
	b.await(howMany("code.token"), "1")
	guest := evaluate[string](b, textOf("code.token"))
	b.click("#sign-out")
	b.await("location.href", front.url)
	signIn(front.url, guest)
	b.await(textOf("#failure p")+`.startsWith("This page is the organiser's.")`, "true")

	record := strings.Join(lines(filepath.Join(dir, "run", "commands.jsonl")), "\n")
	if strings.Count(record, `"website":true`) != 6 || !strings.Contains(record, `"--organiser"`) || strings.Contains(record, "pw_") || front.count("pw_") > 0 {
		t.Errorf("a change is not on record, or a token is there or in an address:\n%s", record)
	}
}
