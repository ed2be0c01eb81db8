//go:build browsers

package cmd

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// staticHost serves a folder as a storage bucket does, with 403 for what it lacks.
func staticHost(t *testing.T, dir string) string {
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		path := filepath.Join(dir, r.URL.Path)
		if strings.HasSuffix(r.URL.Path, "/") {
			path = filepath.Join(path, "index.html")
		}
		if file, err := os.ReadFile(path); err != nil {
			http.Error(w, "Access denied", http.StatusForbidden)
		} else {
			http.ServeContent(w, r, path, time.Time{}, bytes.NewReader(file))
		}
	}))
	t.Cleanup(host.Close)
	return host.URL
}

func TestPageOfAGameLeadsBackToARenamedReportOrASite(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := playForReport(t, dir, "--maps", "1", "max2", "rage")
	output(t, command(t, dir, "planetwars", "publish", "run", "--out", "site", "--title", "<Cup>"))
	b, host, disk := newTab(t), staticHost(t, dir), "file://"+filepath.ToSlash(dir)
	b.expect("Failed to load resource")
	comesBack := func(address, title string) {
		t.Helper()
		b.visit(address)
		b.click("#game-list .watch")
		b.await(textOf("#turn")+".startsWith('Turn')", "true")
		b.click("#report")
		b.await("document.body.dataset.ready && document.title", title+" · Planet Wars tournament")
	}
	comesBack(disk+"/site/index.html", "<Cup>")
	comesBack(host+"/site/", "<Cup>")
	link := evaluate[string](b, `document.querySelector("#game-list .download").pathname`)
	readReplay(t, filepath.Join(dir, link))

	for _, name := range []string{"week #1 é.html", "index.html"} {
		renamed := filepath.Join(dir, "run", name)
		if err := os.Rename(report, renamed); err != nil {
			t.Fatal(err)
		}
		report = renamed
		comesBack(host+"/run/"+url.PathEscape(name), "run")
	}

	if err := os.RemoveAll(filepath.Join(dir, "run", "pages-1")); err != nil {
		t.Fatal(err)
	}
	b.visit(host + "/run/")
	b.click("#game-list .watch")
	b.await(howMany("#no-replays[open]"), "1")
}

func TestPageOfAReportSaysThatAKilledRunHasOutdatedIt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := playForReport(t, dir, "--maps", "1", "max2", "rage")
	kept := filepath.Join(dir, "run", "bots") // The late bot stops answering once it is there.
	writeFiles(t, dir, map[string]string{"late/bot.sh": `while read -r line; do [ "$line" = go ] && [ ! -e '` + kept + `' ] && echo go; done`})
	run := command(t, dir, "planetwars", "tournament", "--turn-time", "0", "--turns", "20", "--maps", "1", "--out", "run", "max2", "rage", "late")
	start(t, run)
	eventually(t, "the late bot is entered", func() bool {
		_, err := os.Stat(kept)
		return err == nil
	})
	_ = run.Process.Kill()
	_ = run.Wait()
	b := newTab(t)
	b.open(report, "")
	b.await(textOf("body > :first-child")+".startsWith('These results are out of date')", "true")

	b.open(playForReport(t, dir, "--maps", "1", "max2", "rage"), "")
	b.await(textOf("#outdated, #warnings"), "The run is unfinished: 2 of 6 games.")
	b.await(textOf("#summary")+".startsWith('2 games between 2 of 3 bots ')", "true")
	b.await("document.body.innerText.includes('it has not played yet')", "true")
}
