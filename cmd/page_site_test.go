//go:build browsers

package cmd

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// inLeague runs a command of planetwars league on dir/run.
func inLeague(t *testing.T, dir, verb string, args ...string) {
	t.Helper()
	switch verb {
	case "init":
		args = append(args, "--turns", "30", "--turn-time", "0")
	case "run":
		args = append(args, "--in-process")
	}
	output(t, command(t, dir, "planetwars", append([]string{"league", verb, "run"}, args...)...))
}

// drawnResults is all that is on show, but for what only the website has or withholds.
const drawnResults = `(() => {
	const page = document.querySelector("` + onShow + `").cloneNode(true);
	for (const e of page.querySelectorAll("summary code, .entry details > :is(div, .dim)")) e.remove();
	for (const e of page.querySelectorAll("a.watch")) e.href = e.hash;
	return [document.title, document.querySelector("#heading").innerHTML, page.innerHTML].join("\n").replaceAll("><", ">\n<");
})()`

// drawnAt goes to a route, extends its lists to their ends, and returns what is drawn.
func (b tab) drawnAt(route string) []string {
	b.Helper()
	evaluate[string](b, fmt.Sprintf("location.hash = %q", route))
	b.await("history.state !== null", "true") // the place is kept once it is drawn
	for evaluate[int](b, howMany(onShow+" .more")) > 0 {
		before := evaluate[int](b, howMany("[data-key]:not(.paper)"))
		b.click(onShow + " .more")
		b.await(fmt.Sprint(howMany("[data-key]:not(.paper)"), " > ", before), "true")
	}
	return strings.Split(evaluate[string](b, drawnResults), "\n")
}

// drawAlike wants the same page from the static report and the website at each route.
func drawAlike(t *testing.T, dir string, routes ...string) {
	t.Helper()
	b := newTab(t)
	b.expect("404")
	b.visit(startSite(t, dir, "run").url)
	served := map[string][]string{}
	for _, route := range routes {
		served[route] = b.drawnAt(route)
	}
	b.open(rewriteReport(t, dir), "")
	for _, route := range routes {
		want, got := served[route], b.drawnAt(route)
		for i := range min(len(want), len(got)) {
			if got[i] != want[i] {
				t.Fatalf("at #%s, after %s\nthe report has  %s\nthe website has %s", route, want[max(0, i-3):i], got[i], want[i])
			}
		}
		if len(got) != len(want) {
			t.Fatalf("at #%s, the report has %d lines and the website %d", route, len(got), len(want))
		}
	}
}

func TestPageOfATournamentIsTheSameServedOrStatic(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	playForReport(t, dir, "--maps", "1-3", "max2", "twin=max2", "rage", "crasher=sh crasher/bot.sh")
	drawAlike(t, dir, "games", "map=map2", "map=2", "result=draws", "result=forfeits", "bot=crasher&result=forfeits", "bot=rage&result=forfeits",
		"opponent=crasher&result=forfeits", "bot=max2&opponent=rage&map=map3&result=wins", "map=none", "entrant=twin", "entrant=crasher", "entrant=nobody")
}

func TestPageOfALeagueIsTheSameServedOrStatic(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	inLeague(t, dir, "init", "--anchor", "max2", "--maps", "1-14")
	inLeague(t, dir, "add", "mine=sh crasher/bot.sh", "twin=max2", "rage", "dual")
	inLeague(t, dir, "run", "--games", "60")
	inLeague(t, dir, "add", "mine=basicbot")
	inLeague(t, dir, "retire", "dual")
	inLeague(t, dir, "run", "--games", "460", "--replays", "none") // more than one answer may list
	inLeague(t, dir, "add", "rage=bully", "late=random")
	drawAlike(t, dir, "games", "bot=mine@1&result=forfeits", "bot=mine@2&result=losses", "opponent=dual", "bot=late",
		"entrant=mine", "entrant=mine@1", "entrant=mine@2", "entrant=dual", "entrant=rage", "entrant=rage@1", "entrant=late")
}

func TestPageOfAnEntrantHasItsRatingsAndVersions(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes, "broken/bot.sh": "echo no such module >&2; exit 1"})
	inLeague(t, dir, "init", "--anchor", "max2")
	inLeague(t, dir, "add", "mine=sh crasher/bot.sh", "rage")
	inLeague(t, dir, "run", "--games", "20")
	inLeague(t, dir, "add", "mine=basicbot")
	inLeague(t, dir, "run", "--games", "40")
	if command(t, dir, "planetwars", "league", "add", "run", "mine=sh broken/bot.sh").Run() == nil {
		t.Fatal("a broken bot was added")
	}
	var feedback struct {
		Standing struct {
			Rank, Elo, Games, Wins, Draws, Losses int
			Low                                   int `json:"elo_low"`
			High                                  int `json:"elo_high"`
			Score                                 float64
		}
	}
	if err := json.Unmarshal([]byte(output(t, command(t, dir, "planetwars", "report", "run", "--bot", "mine", "--format", "json"))), &feedback); err != nil {
		t.Fatal(err)
	}
	s := feedback.Standing
	rating := strings.ReplaceAll(fmt.Sprintf("%+d|%+d to %+d", s.Elo, s.Low, s.High), "-", "−")

	b := newTab(t)
	b.open(rewriteReport(t, dir), "")
	b.click(`#wins thead [data-key="mine"] a`)
	b.await("document.title", "mine · run · Planet Wars league")
	b.await(textOf("#profile dd")+".replace('?', '')", fmt.Sprintf("%d of 3|%s|%.1f%%|%d|%d|%d|%d", s.Rank, rating, 100*s.Score, s.Games, s.Wins, s.Draws, s.Losses))
	b.await(textOf("#profile .bad")+" + "+textOf("#profile pre")+".includes('no such module')", "It plays on with version 2, as a later one cannot:true")
	b.await(textOf("#history .version:not(th, td)")+" + "+howMany("#history .band"), "@1|@22")
	b.click("#history summary")
	b.await(textOf("#history [open] tbody tr:last-child td"), "60|2|"+rating)
	b.await(howMany("#history .dot")+" === "+howMany("#history tbody tr"), "true")
	b.await(textOf("#losses .game-count")+".split(' ')[0]", fmt.Sprint(s.Losses))

	b.click("#versions .bot")
	b.await(textOf("#profile :is(h2, .figures > :first-child dd)"), "mine@1|no longer plays")
	b.await(howMany("#forfeits .entry"), "2")
}

func TestPageOfResultsTakesAnyNameAsText(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	names := []string{"__proto__", "a&b=c#d", "../x", "<img src=x>", "50% + é", "games"}
	args, renames := []string{"--maps", "1"}, []string{}
	for i, name := range names {
		args = append(args, fmt.Sprintf("bot%d=basicbot --dist-factor %d", i, 1+5*i))
		renames = append(renames, fmt.Sprintf(`"name": "bot%d"`, i), fmt.Sprintf(`"name": %q`, name))
	}
	playForReport(t, dir, args...)
	manifest := strings.Join(lines(filepath.Join(dir, "run", "manifest.json")), "\n")
	writeFiles(t, dir, map[string]string{"run/manifest.json": strings.NewReplacer(renames...).Replace(manifest)})

	b := newTab(t)
	for _, address := range []string{"file://" + filepath.ToSlash(rewriteReport(t, dir)), startSite(t, dir, "run").url} {
		b.visit(address)
		for _, name := range names {
			b.click(fmt.Sprintf("#standings [data-key=%q] .bot", name))
			b.await(hasFocus("#profile h2")+" && document.activeElement.textContent + "+howMany("#opponents tbody tr"), name+"5")
			b.await("location.hash", "#entrant="+url.QueryEscape(name))
			b.click("#profile dd a")
			b.await(hasFocus("#games h2")+" && "+chosenFilters+" + "+textOf("#games .game-count"), name+"|||10 games")
		}
		b.await(howMany("img"), "0")
	}
}

func TestPageOfASiteShowsOutputToItsAuthor(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"class/ann/MyBot.sh": twoCrashes, "roster.csv": "name,login,alias\nAnn Lee,ann,Comet\n"})
	inLeague(t, dir, "init", "--anchor", "rage")
	inLeague(t, dir, "add", "--no-sandbox", "--bots-from", "class", "--run", "sh MyBot.sh", "--roster", "roster.csv")
	inLeague(t, dir, "run", "--no-sandbox", "--games", "2")
	token := newToken(t, dir, "run", "ann")
	front := newSiteProxy(t, startSite(t, dir, "run"))
	b := newTab(t)
	b.expect("401")
	const kept = "[sessionStorage, localStorage].map(store => Object.keys(store).some(key => key.includes('token')))"
	isVisitor := func() {
		t.Helper()
		b.await("document.body.dataset.ready && "+howMany("#sign-in:not([hidden])"), "1")
		b.await(textOf("#faults details")+".includes('Its author and the organiser can see it')", "true")
		b.await("/KeyError|Ann Lee/.test(document.body.textContent) + ',' + "+kept, "false,false,false")
	}

	b.visit(front.url)
	isVisitor()
	b.click("#sign-in")
	for _, wrong := range []string{"guess", "пароль"} {
		b.press(wrong + kb.Enter)
		b.await(textOf("#sign-in-error")+" + document.querySelector('#token').selectionStart", "That token is wrong, or has been revoked.0")
	}
	b.press(" " + token + kb.Enter)
	b.await(textOf("#account, #standings .own .name"), "Signed in as ann. Your page: Comet|Cometyou")
	b.await(kept, "true,false")
	b.await("document.body.dataset.ready", "yes")
	b.click("#account a")
	b.await(hasFocus("#profile h2"), "true")
	b.await(textOf("#student")+".includes('Ann Lee') && "+textOf("#forfeits code")+".includes('KeyError: 7')", "true")
	b.click("#losses .watch")
	b.await(textOf("#result pre")+".includes('giving up')", "true")
	b.click("#report")
	b.await("document.body.dataset.ready && location.hash", "#entrant=Comet")

	writeFiles(t, dir, map[string]string{"roster.csv": "name,login,alias\nAnn Lee,ann,Nova\nBo Wu,bo,Comet\n"})
	inLeague(t, dir, "add", "--roster", "roster.csv")
	b.await("document.body.dataset.ready && "+textOf("#account, #profile h2"), "Signed in as ann. Your page: Nova|Comet")
	b.click("nav [href='#faults']")
	b.await(hasFocus("#faults h2"), "true")
	b.click("#sign-out")
	isVisitor()

	b.click("#sign-in")
	b.press(newToken(t, dir, "run", "--organiser") + "\t ")
	b.click("#sign-in-submit")
	b.await(textOf("#account, #standings .own")+" + ',' + "+kept, "Signed in as the organiser. The organiser's page,false,true")
	newToken(t, dir, "run", "--organiser") // which revokes the last
	isVisitor()
	b.await(textOf("#account"), "Your token has been revoked or replaced.")
	if front.count(token) > 0 {
		t.Error("a token was in an address")
	}
}
