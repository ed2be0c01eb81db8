//go:build browsers

package cmd

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
)

// clickToDownload returns the path and content of the file that a click saves under a name.
func (b tab) clickToDownload(selector, name string) (path, content string) {
	b.Helper()
	dir := b.TempDir()
	devtools(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	b.click(selector)
	path = filepath.Join(dir, name)
	eventually(b, "the saving of "+name, func() bool {
		file, _ := os.ReadFile(path)
		content = string(file)
		return content != ""
	})
	return path, content
}

func TestPageIsEnoughToTakePart(t *testing.T) {
	t.Parallel()
	dir, b := newSeason(t), newTab(t)
	token := newToken(t, dir, "season", "ann")
	writeFiles(t, dir, map[string]string{"season/notice.md": "# Welcome\n\nRead [the rules](#rules). <img src=x onerror=alert(1)>", "idle.sh": idleScript})
	site := startSite(t, dir, "season", "--uploads")
	b.expect("status of 404") // The results know nothing of ann yet.
	b.visit(site.url)
	b.await(textOf("#notice h1")+" + "+howMany("img"), "Welcome0")
	b.click("#notice a")
	b.await(hasFocus("#rules h2")+" && "+hasText("#rules", "up to 2 turns"), "true")
	starter, zipped := b.clickToDownload("#starters a[href$='python.zip']", "mybot-python.zip")

	signInWith(b, token)
	b.click("#account a")
	b.await(hasText("#profile", "You have no bot here yet"), "true")
	uploadFrom(b, starter)
	b.await(textOf(latestUpload+" .verdict"), "It is entered as version 1, and passes the check.")
	b.chooseFile("#upload-file", filepath.Join(dir, "idle.sh"))
	b.click("#upload-try")
	b.await(hasText(latestUpload+" .verdict", "only a trial"), "true")

	b.click(".to-challenge")
	b.await(hasText("#profile", "no bot")+" || "+howMany("#challenges [name=own] option"), "2")
	if _, own := b.clickToDownload("#own-versions [data-act=download]", "mybot-python.zip"); own != zipped {
		t.Error("the version is not as it was uploaded")
	}
	evaluate[bool](b, `document.querySelector("#challenges [name=own]").focus(), true`)
	b.press("T") // That chooses the trial.
	b.click("#challenges [data-act=challenge]")
	b.click("#challenges a.watch")
	b.await("document.body.dataset.ready && "+hasText("#result", "unrated"), "true")
	id := strings.TrimPrefix(strings.Split(evaluate[string](b, "location.hash"), "&")[0], "#game=")
	path, _ := b.clickToDownload("#download", id+".json")
	if game, _ := readReplay(t, path); !slices.Contains(game.Result.Bots[:], "ann (trial)") {
		t.Errorf("the replay is of %q", game.Result.Bots)
	}

	output(t, command(t, dir, "planetwars", "league", "retire", "season", "ann"))
	b.goBack()
	b.await(hasText("#upload-terms", "retired")+" && document.getElementById('upload-form').hidden && "+howMany("[data-act=challenge]"), "0")
}
