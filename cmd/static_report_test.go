package cmd

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// unpacked returns the data that a report, or a game's file beside it, holds.
func unpacked(t *testing.T, path string) string {
	t.Helper()
	file, err := os.ReadFile(path)
	packed := packedText.Find(file)
	if err != nil || packed == nil {
		t.Fatalf("%s has no data: %v", path, err)
	}
	return gunzipped(t, base64.NewDecoder(base64.StdEncoding, strings.NewReader(string(packed))))
}

// checkStoredPages wants a page for each game of a report, with the names and winner of its row.
func checkStoredPages(t *testing.T, dir string, bots ...string) (paths []string) {
	t.Helper()
	for line := range strings.Lines(unpacked(t, filepath.Join(dir, "report.html"))) {
		var row, page struct {
			ID, Map, Headline string
			Bots              []string
			Winner            int
			Viewable          bool
		}
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		if row.ID == "" {
			continue
		}
		path := filepath.Join(dir, "pages-1", row.ID[:2], row.ID+".js")
		if err := json.Unmarshal([]byte(unpacked(t, path)), &page); err != nil {
			t.Fatal(err)
		}
		headline := fmt.Sprintf("%s (player %d) wins on %s ", row.Bots[row.Winner-1], row.Winner, row.Map)
		if !row.Viewable || !slices.Equal(slices.Sorted(slices.Values(row.Bots)), bots) || !slices.Equal(page.Bots, row.Bots) || !strings.HasPrefix(page.Headline, headline) {
			t.Errorf("the row is %+v, and the page %+v", row, page)
		}
		paths = append(paths, path)
	}
	if len(paths) != 2 {
		t.Fatalf("the report has %d games", len(paths))
	}
	return paths
}

func TestStoredPagesAreMadeAgainWhenLostCutShortOrRenamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run := filepath.Join(dir, "run")
	play := func(args ...string) {
		output(t, command(t, dir, "planetwars", append([]string{"tournament", "--turns", "60", "--in-process", "--out", "run"}, args...)...))
	}
	play("--maps", "7", "a=max2", "b=bully")
	pages := checkStoredPages(t, run, "a", "b")

	if err := os.RemoveAll(filepath.Join(run, "pages-1")); err != nil {
		t.Fatal(err)
	}
	play("--maps", "7", "a=max2", "b=bully")
	checkStoredPages(t, run, "a", "b")

	for i, length := range []int64{0, 500} {
		if err := os.Truncate(pages[i], length); err != nil {
			t.Fatal(err)
		}
	}
	output(t, command(t, dir, "planetwars", "report", "run", "--format", "html"))
	checkStoredPages(t, run, "a", "b")

	play("--maps", "7", "b=max2", "a=bully")
	checkStoredPages(t, run, "a", "b")

	text, err := os.ReadFile(filepath.Join("..", "maps", "map7.txt"))
	if err != nil {
		t.Fatal(err)
	}
	writeFiles(t, dir, map[string]string{"renamed.txt": string(text)})
	play("--maps", "renamed.txt", "b=max2", "a=bully")
	checkStoredPages(t, run, "a", "b")

	if runtime.GOOS != "windows" { // whose arguments are not bytes
		play("--maps", "7", "a\xfe=max2", "a\xff=bully")
		checkStoredPages(t, run, `a\xfe`, `a\xff`)
	}
}

func TestARunWritesItsReportOnlyIfThatWouldChange(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := filepath.Join(dir, "run", "report.html")
	longAgo := time.Unix(1e9, 0)
	rewrites := func(args ...string) bool {
		t.Helper()
		_ = os.Chtimes(report, longAgo, longAgo) // at first there is none
		output(t, command(t, dir, "planetwars", append([]string{"tournament", "--turns", "5", "--in-process", "--out", "run"}, args...)...))
		info, err := os.Stat(report)
		if err != nil {
			t.Fatal(err)
		}
		return !info.ModTime().Equal(longAgo)
	}
	rewrites("--maps", "7", "max2", "bully")
	if rewrites("--maps", "7", "max2", "bully") {
		t.Error("the same run wrote the report again")
	}
	if !rewrites("--maps", "7,8", "max2", "bully") {
		t.Error("the report lacks new games")
	}
	if !rewrites("--maps", "7,8", "max2", "renamed=bully") {
		t.Error("the report lacks a new name")
	}
	output(t, command(t, dir, "planetwars", "report", "run", "--format", "html", "--anchor", "max2"))
	if !rewrites("--maps", "7,8", "max2", "renamed=bully") {
		t.Error("the report keeps an anchor that is not the folder's")
	}
	if err := os.Truncate(report, 1000); err != nil {
		t.Fatal(err)
	}
	if !rewrites("--maps", "7,8", "max2", "renamed=bully") {
		t.Error("the report stays cut short")
	}
}

func TestTheFirstReleasesPagesAreReplaced(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "tournament", "--maps", "7", "--turns", "60", "--in-process", "--out", "run", "a=max2", "b=bully"))
	run := filepath.Join(dir, "run")
	page := checkStoredPages(t, run, "a", "b")[0]
	flat := filepath.Join(run, "pages-1", filepath.Base(page))
	if err := os.Rename(page, flat); err != nil {
		t.Fatal(err)
	}
	output(t, command(t, dir, "planetwars", "report", "run", "--format", "html"))
	checkStoredPages(t, run, "a", "b")
	if _, err := os.Stat(flat); err == nil {
		t.Error("the old page is left, with the names of its time")
	}
}
