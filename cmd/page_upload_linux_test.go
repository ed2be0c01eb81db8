//go:build browsers

package cmd

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/planetwars/planetwars/cmd/internal/web/upload"
)

// chooseFile answers a file input, as the system's dialog would.
func (b tab) chooseFile(selector, path string) {
	b.Helper()
	b.run(chromedp.SetUploadFiles(selector, []string{path}))
}

// An anyBrowser is a [tab] or a [firefox].
type anyBrowser interface {
	visit(address string)
	await(expression, want string)
	click(selector string)
	press(keys string)
	chooseFile(selector, path string)
	goBack()
}

func inEachBrowser(t *testing.T, test func(*testing.T, anyBrowser)) {
	t.Run("Chromium", func(t *testing.T) { test(t, newTab(t)) })
	t.Run("Firefox", func(t *testing.T) { test(t, newFirefox(t)) })
}

func hasText(selector, text string) string {
	return fmt.Sprintf("%s.includes(%q)", textOf(selector), text)
}

func signInWith(b anyBrowser, token string) {
	b.click("#sign-in")
	b.click("#token")
	b.press(token)
	b.click("#sign-in-submit")
	b.await(hasText("#account", "Signed in as")+" && document.body.dataset.ready", "yes")
}

func uploadFrom(b anyBrowser, path string) {
	b.chooseFile("#upload-file", path)
	b.click("#upload-send")
}

const latestUpload = "#upload-list details[data-key]:first-child"

func TestPageLeadsFromAnUploadToItsGame(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b anyBrowser) {
		dir := newSeason(t)
		token := newToken(t, dir, "season", "ann")
		writeFiles(t, dir, map[string]string{
			"<i>broken.sh": "echo '" + hostile + "' >&2; exit 1",
			"mine.sh":      `while read l; do [ "$l" = go ] && echo "my secret plan" >&2 && echo go; done`,
		})
		site := startSite(t, dir, "season", "--uploads", "--play", "--deadline", "2999-01-15T12:00:00Z")
		b.visit(site.url)
		b.await(hasText("#upload-terms", "2999")+" && document.getElementById('upload-form').hidden", "true")
		signInWith(b, token)

		uploadFrom(b, filepath.Join(dir, "<i>broken.sh"))
		b.await(hasText(latestUpload+"[data-state=refused][open] pre", "</script><img/src/onerror=alert(1)>"), "true")
		b.await("["+textOf(latestUpload+" strong")+", document.querySelectorAll('img, i').length]", "<i>broken.sh,0")

		uploadFrom(b, filepath.Join(dir, "mine.sh"))
		b.await(textOf(latestUpload+" .verdict"), "It is entered as version 1, and passes the check.")
		b.await(hasText(latestUpload+" pre", "plays by the rules"), "true")
		eventually(t, "it has played", func() bool { return gamesOnSite(t, site, "bot=ann") > 0 })
		b.click("nav a") // as only what is on the screen is kept up to date
		b.await(textOf("#standings .own .bot"), "ann")

		b.click(".its-games")
		b.await("location.hash", "#bot=ann")
		b.click("#game-list a.watch")
		b.await("document.body.dataset.ready && "+textOf("h1")+".split('|').sort()", "ann@1,rage@1")
		b.click("#first")
		b.await(hasText("pre", "my secret plan")+" && "+hasText("aside", "shown only to its author"), "true")
		b.click("#last")
		b.await(textOf("#turn"), "End, after 2 turns")
		b.await("location.href.includes('"+token+"') || document.cookie", "")

		b.goBack()
		b.await("document.body.dataset.ready && location.hash", "#bot=ann")
		b.click("#sign-out")
		b.await("document.body.dataset.ready && "+hasText("#upload-terms", "Sign in to send"), "true")
		b.click("#game-list a.watch")
		b.click("#first")
		b.await("document.body.dataset.ready && "+hasText("body", "my secret plan"), "false")
	})
}

func TestPageOnAPhoneShowsARefusalToItsEnd(t *testing.T) {
	t.Parallel()
	dir := newSeason(t)
	ann := newToken(t, dir, "season", "ann")
	site := startSite(t, dir, "season", "--uploads")
	for _, name := range []string{"a", "b", strings.Repeat("a_long_name", 12)} {
		if status := askSite(t, http.MethodPost, site.url+"api/uploads?file="+name+".zip", ann, "no archive", new(upload.Upload)); status != http.StatusAccepted {
			t.Fatalf("status %d", status)
		}
	}
	b := newTab(t)
	b.becomePhone()
	b.visit(site.url)
	signInWith(b, ann)
	const refusals, clipped = "#upload-list [data-state=refused]", `[...document.querySelectorAll("#uploads *")].filter(e => e.scrollHeight > e.clientHeight + 1).length`
	b.await(howMany(refusals)+" + ',' + "+clipped, "2,0")
	b.click("#upload-list .more")
	b.await(howMany(refusals)+" + ',' + "+clipped+" + ',' + "+hasFocus(refusals+":last-child summary"), "3,0,true")
}

// Signing out forgets the token and then reloads the page, and a poll may fall in between.
func TestPageAsksAsItsReaderUntilItIsReloaded(t *testing.T) {
	t.Parallel()
	dir := newSeason(t)
	ann := newToken(t, dir, "season", "ann")
	site := startSite(t, dir, "season", "--uploads")
	b := newTab(t)
	b.visit(site.url)
	signInWith(b, ann)

	b.await("(sessionStorage.clear(), sessionStorage.length + localStorage.length)", "0")
	if status := askSite(t, http.MethodPost, site.url+"api/uploads?file=mine.sh", ann, idleScript, new(upload.Upload)); status != http.StatusAccepted {
		t.Fatalf("status %d", status)
	}
	b.await(textOf(latestUpload+" strong"), "mine.sh")
}

func TestPageOfAReportLeadsToAGameAndBack(t *testing.T) {
	t.Parallel()
	inEachBrowser(t, func(t *testing.T, b anyBrowser) {
		dir := t.TempDir()
		output(t, command(t, dir, "planetwars", "tournament", "--maps", "7", "--turns", "30", "--in-process", "--out", "run", "max2", "bully"))
		b.visit((&url.URL{Scheme: "file", Path: filepath.Join(dir, "run", "report.html")}).String())
		b.click("#standings tbody tr:last-child .bot")
		b.await(textOf("#profile h2"), "bully")
		b.click("#losses a.watch")
		b.await("document.body.dataset.ready && "+hasText("#result", "max2 (player"), "true")
		b.click("#last")
		b.await(textOf("#turn"), "End, after 30 turns")
		b.press("]")
		b.await(hasText("#planet h2", "Planet 0"), "true")
		b.click("#report")
		b.await("document.body.dataset.ready && "+textOf("#profile h2"), "bully")
	})
}

func TestPageSaysWhyAnUploadIsNotTaken(t *testing.T) {
	t.Parallel()
	dir := newSeason(t)
	ann, organiser := newToken(t, dir, "season", "ann"), newToken(t, dir, "season", "--organiser")
	writeFiles(t, dir, map[string]string{"huge.zip": strings.Repeat("x", upload.MaxBytes+1), "empty.py": "", "mine.sh": idleScript})
	site := startSite(t, dir, "season", "--uploads")
	b := newTab(t)
	b.expect("status of 400")
	b.expect("ERR_CONNECTION_")
	b.becomePhone()
	b.visit(site.url)
	signInWith(b, ann)

	uploadFrom(b, filepath.Join(dir, "huge.zip"))
	b.await(textOf("#upload-error"), "The file is over the limit of 16 MiB.")
	uploadFrom(b, filepath.Join(dir, "empty.py"))
	b.await(hasText("#upload-error", "empty"), "true")

	// One that is sent by other means turns up, and opens at a touch.
	if status := askSite(t, http.MethodPost, site.url+"api/uploads?file=mine.sh", ann, idleScript, new(upload.Upload)); status != http.StatusAccepted {
		t.Fatalf("status %d", status)
	}
	b.await(hasText(latestUpload+" .verdict", "entered as version 1"), "true")
	b.tap(latestUpload + " summary")
	b.await(hasText(latestUpload+" pre", "plays by the rules")+" && document.documentElement.scrollWidth <= innerWidth", "true")
	b.run(chromedp.EmulateViewport(390, 400, chromedp.EmulateMobile, chromedp.EmulateTouch)) // which the output fills
	b.tap(latestUpload + " a:last-child")
	b.await(hasFocus("#profile h2")+" && document.activeElement.getBoundingClientRect().bottom < innerHeight", "true")
	b.becomePhone()

	site.kill()
	uploadFrom(b, filepath.Join(dir, "mine.sh"))
	b.await(hasText("#upload-error", "may not have arrived"), "true")

	address, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	startSite(t, dir, "season", "--uploads", "--listen", address.Host, "--deadline", "2001-02-15T12:00:00Z")
	b.await(hasText("#upload-terms", "Uploads closed on 15 Feb 2001")+" && document.getElementById('upload-form').hidden", "true")
	b.click("#sign-out")
	b.await("document.body.dataset.ready && "+howMany("#upload-list details"), "0")
	signInWith(b, organiser)
	b.await(textOf(latestUpload+" strong"), "ann: mine.sh")
}

func TestPageSignsInBehindAPasswordAndChoosesAVersion(t *testing.T) {
	t.Parallel()
	dir, b := newSeason(t), newTab(t)
	token := newToken(t, dir, "season", "ann")
	writeFiles(t, dir, map[string]string{"a.sh": idleScript, "b.sh": idleScript})
	output(t, command(t, dir, "planetwars", "league", "add", "season", "ann=a.sh"))
	address := behindPassword(t, startSite(t, dir, "season", "--uploads"))
	b.expect("class:sesame@")
	b.visit(address)
	b.visit(strings.Replace(address, "class:sesame@", "", 1)) // the browser now knows the password
	signInWith(b, token)
	uploadFrom(b, filepath.Join(dir, "b.sh"))
	b.await(textOf(latestUpload+" .verdict"), "It is entered as version 2, and passes the check.")

	b.click("#account a")
	b.await(hasText("#own-versions [data-key='2']", "plays"), "true")
	b.click("#own-versions [data-act=choose]")
	b.await(hasText("#own-versions [data-key='1']", "plays"), "true")
	if row := readCSV(t, output(t, command(t, dir, "planetwars", "report", "season", "--format", "csv")))[1]; row["bot"] != "ann" || row["version"] != "1" {
		t.Errorf("got %v", row)
	}
}
