package server_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/replay"
)

func newEmptyContest(t *testing.T) *contest {
	c := &contest{t: t, dir: filepath.Join(t.TempDir(), "season")}
	_, err := league.Create(t.Context(), c.dir, league.Settings{Rules: replay.Rules{Turns: 7}}, nil, nil)
	check(t, err)
	c.open()
	return c
}

// notice writes the organiser's, and returns what a visitor is shown.
func (c *contest) notice(markdown string) string {
	check(c.t, os.WriteFile(filepath.Join(c.dir, "notice.md"), []byte(markdown), 0o666))
	return ask[struct{ HTML string }](c, "api/notice", "").HTML
}

func TestAVisitorGetsTheRulesAndEveryStarter(t *testing.T) {
	t.Parallel()
	c := newEmptyContest(t)
	rules := ask[struct {
		Rules    replay.Rules
		Starters []struct{ Language, Strategy string }
	}](c, "api/rules", "")
	if rules.Rules.Turns != 7 || len(rules.Starters) == 0 {
		t.Fatalf("got %+v", rules)
	}
	for _, s := range rules.Starters {
		content := c.get("api/starters/"+s.Language+".zip", "").Body.Bytes()
		archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
		check(t, err)
		if strategy, err := fs.ReadFile(archive, "mybot/"+s.Strategy); len(strategy) == 0 {
			t.Errorf("the %s starter lacks its strategy: %v", s.Language, err)
		}
	}
	c.wantRefusal("api/starters/cobol.zip", "", http.StatusNotFound, "python.zip")
}

func TestANoticeIsTheSameHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	c := newEmptyContest(t)
	const plain, want = "# Café\n\n- one\n- two\n", "<h1>Café</h1>\n<ul>\n<li>one</li>\n<li>two</li>\n</ul>\n"
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	check(t, err)
	for _, saved := range []string{
		plain, "\ufeff" + plain, wide, strings.ReplaceAll(plain, "é", "\xe9"), strings.ReplaceAll(plain, "\n", "\r\n"), strings.ReplaceAll(plain, "\n", "\r"),
	} {
		if got := c.notice(saved); got != want {
			t.Errorf("%q gives %q", saved, got)
		}
	}
}

func TestANoticeHasNoCode(t *testing.T) {
	t.Parallel()
	c := newEmptyContest(t)
	for _, markdown := range []string{
		"<script>alert(1)</script>", "a <img src=x onerror=alert(1)>", "[a](javascript:alert(1))", "[a](JavaScript:alert(1))",
		"[a](&#106;avascript:alert(1))", "<javascript:alert(1)>", `[a](x "\" onclick=\"alert(1)")`,
	} {
		got := strings.ToLower(c.notice(markdown))
		for _, code := range []string{"<script", "<img", `="javascript:`, `onclick="`} {
			if got == "" || strings.Contains(got, code) {
				t.Errorf("%s gives %q", markdown, got)
			}
		}
	}
}

func TestTheStatusTellsOfANewNoticeAndTheOrganiserOfABadOne(t *testing.T) {
	t.Parallel()
	c := newEmptyContest(t)
	revision := func(markdown string) string {
		c.notice(markdown)
		return ask[struct{ Notice string }](c, "api/status", "").Notice
	}
	if first, second, blank := revision("one"), revision("two"), revision(" \n"); first == "" || first == second || blank != "" {
		t.Errorf("got %q, %q and %q", first, second, blank)
	}
	if huge := revision(strings.Repeat("x", 64<<10+1)); huge != "" || len(c.said) != 1 || !strings.Contains(c.said[0], "64 KiB") {
		t.Errorf("got %q, and the organiser was told %q", huge, c.said)
	}
}
