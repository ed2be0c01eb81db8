package server_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/cmd/internal/web/site"
)

// crawl returns all that the site tells the holder of a secret.
func (c *contest) crawl(secret string) string {
	paths := []string{"", "game", "api/status", "api/standings", "api/wins", "api/faults", "api/maps", "api/games?limit=500"}
	standings := ask[site.Standings](c, "api/standings", secret)
	var names []string
	for _, row := range slices.Concat(standings.Standings, standings.Former) {
		names = append(names, row.Bot)
	}
	for _, absent := range standings.Absent {
		names = append(names, absent.Name)
	}
	for _, name := range names {
		paths = append(paths, "api/entrant?name="+name, "api/wins?bot="+name, "api/maps?bot="+name, "api/games?result=forfeits&bot="+name)
	}
	for _, game := range ask[site.GameList](c, "api/games?limit=500", secret).Games {
		paths = append(paths, "game/"+game.ID, "api/games/"+game.ID+"/replay")
	}
	var all strings.Builder
	for _, path := range paths {
		answer := c.get(path, secret)
		if answer.Code != http.StatusOK {
			c.t.Fatalf("%s: %d %s", path, answer.Code, answer.Body)
		}
		all.Write(answer.Body.Bytes())
	}
	return all.String()
}

func TestWhatIsPrivateReachesOnlyItsOwnerAndTheOrganiser(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	private := map[string][]string{ // by entrant
		"Ann Lee":   {"stderr-of-Ann", "stray-of-Ann", "label-of-Ann", "number-of-Ann", "bad-note-of-Ann", "line-of-Ann", "build-log-of-Ann", "Ann Lee", "s1001"},
		"s1002":     {"stderr-of-s10", "stray-of-s10", "line-of-s10", "Bo Tran", "s1002"},
		"Cy Okafor": {"Cy Okafor", "s1003"},
		"guest":     {"stderr-of-gue", "stray-of-gue", "line-of-gue"},
		"house":     {"stderr-of-hou", "label-of-hou"},
		"broken":    {"build-log-of-broken"},
	}
	// The organiser comes first, so that an answer which is shared too widely shows.
	readers := []course.Holder{
		{Organiser: true}, {Entrant: "Ann Lee"}, {}, {Entrant: "s1002"}, {Entrant: "guest"}, {Entrant: "Cy Okafor"}, {Entrant: "broken"},
		{Entrant: "Ann"},
	}
	for _, reader := range readers {
		secret := ""
		if reader != (course.Holder{}) {
			secret = c.issue(reader)
		}
		told := c.crawl(secret)
		for owner, texts := range private {
			for _, text := range texts {
				if want := reader.Organiser || reader.Entrant == owner; strings.Contains(told, text) != want {
					t.Errorf("%+v is shown %q: %v, want %v", reader, text, !want, want)
				}
			}
		}
		for _, name := range []string{`"Comet"`, `"Comet@1"`, `"` + c.publicName("s1002") + `"`, `"` + c.publicName("Cy Okafor") + `"`, `"guest"`} {
			if !strings.Contains(told, name) {
				t.Errorf("%+v is not shown %s", reader, name)
			}
		}
		if strings.Contains(told, "lecturer") != reader.Organiser || strings.Contains(told, filepath.Dir(c.dir)) {
			t.Errorf("%+v is shown the wrong paths", reader)
		}
	}
}

func TestAnEntrantSeesTheOutputOfEarlierVersions(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	faults := ask[site.Entrant](c, "api/entrant?name=Comet@1", c.issue(course.Holder{Entrant: "Ann Lee"})).Faults
	if len(faults) != 3 || slices.ContainsFunc(faults, func(f site.Cause) bool { return f.Withheld || f.Fault.Stderr == "" }) {
		t.Errorf("its owner is shown %+v", faults)
	}
	faults = ask[site.Entrant](c, "api/entrant?name=Comet@1", "").Faults
	if len(faults) != 3 || slices.ContainsFunc(faults, func(f site.Cause) bool { return !f.Withheld }) {
		t.Errorf("a visitor is shown %+v", faults)
	}
}

func TestAGuessAtARealNameIsNotConfirmed(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	for _, name := range []string{"Ann Lee", "Ann Lee@1", "s1002", "Cy Okafor", "nobody"} {
		for _, path := range []string{"api/entrant?name=", "api/wins?bot=", "api/maps?bot=", "api/games?bot=", "api/games?opponent="} {
			c.wantRefusal(path+name, "", http.StatusNotFound, "there is no bot")
		}
	}
}

func TestATokenHoldsUntilItIsRevokedOrReplaced(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	type account struct {
		Organiser    bool
		Entrant, Bot string
	}
	ann := course.Holder{Entrant: "Ann Lee"}
	c.wantRefusal("api/account", "", http.StatusUnauthorized, "needs a token")
	c.wantRefusal("api/standings", "pw_GUESS", http.StatusUnauthorized, "wrong")
	first, organiser := c.issue(ann), c.issue(course.Holder{Organiser: true})
	if got := ask[account](c, "api/account", first); got != (account{false, "Ann Lee", "Comet"}) {
		t.Errorf("got %+v", got)
	}
	second := c.issue(ann)
	c.wantRefusal("api/standings", first, http.StatusUnauthorized, "revoked")
	ask[account](c, "api/account", second)
	c.edit(func(l *course.Ledger) error {
		_, err := l.Revoke(ann.Entrant)
		return err
	})
	c.wantRefusal("api/standings", second, http.StatusUnauthorized, "revoked")
	if got := ask[account](c, "api/account", organiser); got != (account{Organiser: true}) {
		t.Errorf("got %+v", got)
	}

	check(t, os.WriteFile(filepath.Join(c.dir, "tokens.json"), []byte("{"), 0o600))
	c.wantRefusal("api/account", organiser, http.StatusInternalServerError, "told the organiser")
	ask[site.Standings](c, "api/standings", "")
}

func TestAFolderThatIsAwayRevokesNoToken(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	secret := c.issue(course.Holder{Organiser: true})
	c.said = nil
	check(t, os.Rename(c.dir, c.dir+"-moved"))
	for range 3 {
		c.wantRefusal("api/status", secret, http.StatusInternalServerError, "told the organiser")
	}
	if len(c.said) != 1 {
		t.Errorf("the organiser was told %q; want one warning", c.said)
	}
	check(t, os.Rename(c.dir+"-moved", c.dir))
	ask[site.Standings](c, "api/standings", secret)
}

func TestATokenIsInNoFileOrLogAndWorksInNoAddress(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	secret := c.issue(course.Holder{Organiser: true})
	c.crawl(secret)
	c.wantRefusal("api/account?token="+secret+"&access_token="+secret, "", http.StatusUnauthorized, "needs a token")
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/account", nil)
	request.AddCookie(&http.Cookie{Name: "token", Value: secret})
	answer := httptest.NewRecorder()
	if c.site.ServeHTTP(answer, request); answer.Code != http.StatusUnauthorized {
		t.Errorf("a cookie gives %d", answer.Code)
	}

	check(t, filepath.WalkDir(c.dir, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), secret[3:]) {
			t.Errorf("%s has the token", path)
		}
		return err
	}))
	if strings.Contains(strings.Join(c.said, "\n"), secret[3:]) {
		t.Errorf("the log has the token: %q", c.said)
	}
}

func TestNoFileOfTheFolderIsServed(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	organiser := c.issue(course.Holder{Organiser: true})
	check(t, os.MkdirAll(filepath.Join(c.dir, "bots", "ann"), 0o777))
	check(t, os.WriteFile(filepath.Join(c.dir, "bots", "ann", "main.py"), []byte("source"), 0o666))
	check(t, filepath.WalkDir(c.dir, func(path string, _ fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, c.dir+string(filepath.Separator)))
		if path == c.dir {
			return err
		}
		escaped := strings.ReplaceAll("../"+name, "/", "%2F")
		for _, address := range []string{name, "api/" + name, "game/" + escaped, "api/games/" + escaped + "/replay"} {
			c.wantRefusal(address, organiser, http.StatusNotFound, "there is no")
		}
		return err
	}))
}

func TestNoAnswerIsKeptByACacheOrTakenForAPage(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	for path, kind := range map[string]string{
		"": "text/html; charset=utf-8", "api/standings": "application/json", "api/entrant?name=<script>": "application/json",
	} {
		header := c.get(path, "").Header()
		got := []string{header.Get("Content-Type"), header.Get("X-Content-Type-Options"), header.Get("Cache-Control")}
		if !slices.Equal(got, []string{kind, "nosniff", "no-store"}) || !strings.Contains(header.Get("Content-Security-Policy"), "frame-ancestors 'none'") {
			t.Errorf("%q has %v", path, header)
		}
	}
}

func TestAnAnalysisIsTheSameForEveryReaderAndQuotesNoBot(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	organiser := c.issue(course.Holder{Organiser: true})
	for _, game := range ask[site.GameList](c, "api/games?bot=Comet&result=forfeits&limit=6", "").Games {
		path := "api/games/" + game.ID + "/analysis"
		first, second := c.get(path, organiser).Body.String(), c.get(path, "").Body.String()
		if first != second || !strings.Contains(first, `"kind":"forfeit"`) || strings.Contains(first, "-of-") || strings.Contains(first, "Ann") {
			t.Errorf("the organiser is told %s\nand a visitor %s", first, second)
		}
		c.wantRefusal(path, "wrong", http.StatusUnauthorized, "token")
	}
	c.wantRefusal("api/games/0/analysis", "", http.StatusNotFound, `no game "0"`)
}

func TestATokenPassesAProxysOwnPassword(t *testing.T) {
	t.Parallel()
	c := newContest(t)
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/account", nil)
	request.SetBasicAuth("class", "password")
	request.Header.Set(server.TokenHeader, c.issue(course.Holder{Entrant: "Ann Lee"}))
	answer := httptest.NewRecorder()
	if c.site.ServeHTTP(answer, request); !strings.Contains(answer.Body.String(), "Comet") {
		t.Errorf("got %d %s", answer.Code, answer.Body)
	}
}
