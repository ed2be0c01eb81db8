//go:build browsers

package cmd

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A siteProxy puts a website under a path, and notes what is asked of it.
type siteProxy struct {
	url string

	mu     sync.Mutex
	asked  []string
	broken string // a part of the addresses that get no answer
}

func newSiteProxy(t *testing.T, site *website) *siteProxy {
	t.Helper()
	target, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	p := new(siteProxy)
	forward := http.StripPrefix("/contest", httputil.NewSingleHostReverseProxy(target))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !p.admit(r.URL.String()) {
			panic(http.ErrAbortHandler)
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL + "/contest/"
	return p
}

func (p *siteProxy) admit(address string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.asked = append(p.asked, address)
	return p.broken == "" || !strings.Contains(address, p.broken)
}

// breakOff drops the requests whose addresses hold a text, or with "" none.
func (p *siteProxy) breakOff(part string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.broken = part
}

// count returns how many addresses have held a text.
func (p *siteProxy) count(part string) (n int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, address := range p.asked {
		if strings.Contains(address, part) {
			n++
		}
	}
	return n
}

// awaitRound waits until the page has made a whole poll, and acted on it.
func (p *siteProxy) awaitRound(t *testing.T) {
	t.Helper()
	polls := p.count("api/status")
	eventually(t, "the page has polled twice", func() bool { return p.count("api/status") >= polls+2 })
}

// startedLeague is one of weak bots, which any newcomer may overtake.
func startedLeague(t *testing.T) (dir string) {
	t.Helper()
	dir = t.TempDir()
	writeFiles(t, dir, map[string]string{"crasher/bot.sh": twoCrashes})
	inLeague(t, dir, "init")
	inLeague(t, dir, "add", "bully", "random", "crasher=sh crasher/bot.sh")
	inLeague(t, dir, "run", "--games", "40")
	return dir
}

func TestPageOfASiteFillsInFromNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	inLeague(t, dir, "init")
	b := newTab(t)
	b.run(chromedp.EmulateViewport(1280, 3000))
	front := newSiteProxy(t, startSite(t, dir, "run"))
	b.visit(front.url)
	b.await("document.title + "+textOf("#live, #trouble, main .bad"), "run · Planet Wars leagueLive|")
	b.await(textOf("#summary, #standings p, .game-count"), "No games yet; up to 30 turns with no clock.|No bot has a rank yet.|0 games")

	inLeague(t, dir, "add", "max2", "rage")
	b.await(textOf("#faults .bot"), "max2|rage")
	inLeague(t, dir, "run", "--games", "2")
	b.await(textOf("#standings .bot"), "max2|rage")
	b.await(fmt.Sprintf("[%s, %s, %s, %s]", howMany("#wins td a"), howMany("#maps .map"), howMany("#filter-bot option"), howMany("#faults .bot")), "2,2,3,0")
	front.awaitRound(t)
	b.click("#games .watch")
	b.await(textOf("#name1, #name2")+".split('|').sort()", "max2@1,rage@1")
}

func TestPageOfASiteHoldsItsRowsForTheReader(t *testing.T) {
	t.Parallel()
	dir := startedLeague(t)
	b := newTab(t)
	b.visit(startSite(t, dir, "run").url)
	order, first := textOf("#standings .bot"), textOf("#standings tbody tr:first-child .bot")
	// overtake adds a bot that belongs above the last row, and wants it at the end for now.
	overtake := func(bot string, games int) {
		t.Helper()
		before := evaluate[string](b, order)
		inLeague(t, dir, "add", bot)
		inLeague(t, dir, "run", "--games", "30")
		b.await(textOf("#summary")+".split(' ')[0]", fmt.Sprint(games))
		b.await(order+" + "+howMany("#standings.held"), before+"|"+bot+"1")
	}
	isInRankOrder := "(ranks => String(ranks) === String(ranks.toSorted()))(" + textOf("#standings td.rank") + ".split('|'))"

	b.restPointerAt(b.middleOf("#standings tbody .wins"))
	overtake("max2", 70)
	b.await(isInRankOrder, "false")
	b.restPointerAt(point{2, 2})
	b.await(first+" + "+isInRankOrder+" + "+howMany(".held"), "max2true0")

	b.click("nav [href='#standings']")
	b.await(hasFocus("#standings h2"), "true")
	b.press("\t\t")
	hasSameFocus := b.remember("document.activeElement.href")
	overtake("basicbot", 100)
	hasSameFocus()
	b.click("h1")
	b.await(isInRankOrder, "true")

	// Selected text does not change at all.
	at := b.pointAt("#standings tbody .score", "box.width - 30", "box.height / 2")
	b.run(chromedp.MouseClickXY(at[0], at[1], chromedp.ClickCount(2)))
	b.restPointerAt(point{2, 2})
	b.await("getSelection().isCollapsed", "false")
	isUnchanged := b.remember("getSelection() + " + textOf("#standings"))
	wins := evaluate[string](b, textOf("#standings td.wins"))
	inLeague(t, dir, "run", "--games", "30")
	b.await(textOf("#summary")+".split(' ')[0]", "130")
	isUnchanged()
	b.click("h1")
	b.await(textOf("#standings td.wins")+" !== '"+wins+"'", "true")
}

func TestPageOfASiteKeepsItsWinTableUpToDate(t *testing.T) {
	t.Parallel()
	dir := startedLeague(t)
	b := newTab(t)
	b.run(chromedp.EmulateViewport(1280, 3000))
	site := startSite(t, dir, "run")
	b.visit(site.url)
	b.await(howMany("#wins tbody tr"), "3")
	evaluate[bool](b, "!document.querySelector('#wins td a').focus()")
	hasSameFocus := b.remember("document.activeElement.href")
	inLeague(t, dir, "add", "max2")
	inLeague(t, dir, "run", "--games", "60")
	b.await(textOf("#summary")+".split(' ')[0] + "+howMany("#wins tbody tr"), "1004")
	hasSameFocus()
	b.click("h1")

	const table = "document.querySelector('#wins tbody')?.innerHTML"
	fresh := newTab(t)
	fresh.run(chromedp.EmulateViewport(1280, 3000))
	fresh.visit(site.url)
	fresh.await(howMany("#wins tbody tr"), "4")
	b.await(table, evaluate[string](fresh, table))
}

func TestPageOfASiteAnnouncesNewGames(t *testing.T) {
	t.Parallel()
	dir := startedLeague(t)
	front := newSiteProxy(t, startSite(t, dir, "run"))
	b := newTab(t)
	b.run(chromedp.EmulateViewport(1280, 1400))
	b.visit(front.url + "#faults")
	b.click("#games .more")
	b.await(howMany("#games tbody tr"), "40")
	b.click("#faults summary")
	b.click("#filter-bot")
	b.await(howMany("#filter-bot:open"), "1")
	b.await("scrollY > 0", "true")
	isUndisturbed := b.remember(fmt.Sprintf("[%s, %s, %s, %s, %s, document.activeElement.id]",
		heightInWindow("#filter-bot"), textOf("#games tbody tr"), textOf("#filter-bot:open option"), howMany("details[open]"), howManyInSight("#maps .map")))

	inLeague(t, dir, "add", "max2")
	inLeague(t, dir, "run", "--games", "12")
	b.await(textOf("#games .tally > *"), "40 games|12 new games")
	front.awaitRound(t)
	isUndisturbed()

	b.press(kb.Escape)
	b.click("#games .newer")
	b.await(textOf("#games .tally > *")+" + "+howMany("#games tbody tr")+" + "+hasFocus("#games tbody tr:first-child .watch"), "52 games52true")
	b.await(howMany("#filter-bot [value=max2]"), "1")
}

func TestPageOfASiteAsksOnlyForWhatIsOnShow(t *testing.T) {
	t.Parallel()
	dir := startedLeague(t)
	site := startSite(t, dir, "run")
	front, clock := newSiteProxy(t, site), newSiteProxy(t, site)
	b := newTab(t)
	b.run(chromedp.EmulateViewport(1280, 250))
	b.visit(front.url)
	askedFor := func() string {
		return fmt.Sprint(front.count("api/wins"), front.count("api/faults"), front.count("api/maps"), front.count("api/games"), front.count("api/entrant"))
	}
	front.awaitRound(t)
	if got := fmt.Sprint(front.count("api/standings"), " ", askedFor()); got != "1 1 1 1 1 0" {
		t.Errorf("with no change, the requests were %s", got)
	}
	inLeague(t, dir, "run", "--games", "2")
	b.await(textOf("#summary")+".split(' ')[0]", "42")
	if got := askedFor(); got != "1 1 1 1 0" {
		t.Errorf("with only the standings on show, the requests were %s", got)
	}
	b.middleOf("#games .tally")
	b.await(textOf("#games .newer"), "2 new games")

	setWindow := func(state browser.WindowState) {
		t.Helper()
		window, err := chromedp.Call(b.ctx, browser.GetWindowForTarget, browser.GetWindowForTargetParams{})
		if err == nil {
			_, err = chromedp.Call(b.ctx, browser.SetWindowBounds, browser.SetWindowBoundsParams{WindowID: window.WindowID, Bounds: &browser.Bounds{WindowState: state}})
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	setWindow(browser.WindowStateMinimized)
	b.await("document.hidden", "true")
	newTab(t).visit(clock.url)
	polls := front.count("api/")
	inLeague(t, dir, "run", "--games", "2")
	clock.awaitRound(t)
	if front.count("api/") != polls {
		t.Error("a hidden page went on asking")
	}
	setWindow(browser.WindowStateNormal)
	b.await(textOf("#games .newer"), "4 new games")
}

func TestPageOfASiteSaysWhenItIsNotLive(t *testing.T) {
	t.Parallel()
	dir := startedLeague(t)
	front := newSiteProxy(t, startSite(t, dir, "run"))
	b := newTab(t)
	b.expect("Failed to load resource")
	state, games := textOf("#live, #trouble"), textOf("#summary")+".split(' ')[0]"
	const unreachable = "Not live|The server cannot be reached. These results may be out of date. Trying again…"

	front.breakOff("api/")
	b.visit(front.url)
	b.await(state, unreachable)
	b.await("[...document.querySelectorAll('main .bad')].filter(e => e.checkVisibility()).length", "1")
	front.breakOff("")
	b.await(state+" + "+games+" + "+howMany("#games tbody tr, .card.bad"), "Live|4025")

	// What is on show stays, and catches up although the revision has not changed again.
	front.breakOff("api/standings")
	inLeague(t, dir, "run", "--games", "2")
	b.await(state+" + "+howMany("#standings tbody tr"), unreachable+"3")
	front.breakOff("")
	b.await(state+" + "+games, "Live|42")

	manifest := strings.Join(lines(filepath.Join(dir, "run", "manifest.json")), "\n")
	writeFiles(t, dir, map[string]string{"run/manifest.json": "{"})
	b.await("/^Not live.+These are the last sound results/.test("+state+") + "+games, "true42")
	writeFiles(t, dir, map[string]string{"run/manifest.json": manifest})
	b.await(state, "Live|")
}
