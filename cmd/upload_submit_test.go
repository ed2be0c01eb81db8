package cmd

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

const someToken = "pw_AAAAAAAAAAAAAAAAAAAAAAAAAA"

// submit runs planetwars submit, and returns all that it prints.
func submit(t *testing.T, dir, token, address, bot string, env ...string) (said string, status int) {
	t.Helper()
	cmd := command(t, dir, "planetwars", "submit", address, bot)
	cmd.Env = append(append(cmd.Env, "PLANETWARS_TOKEN="+token), env...)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(printed), cmd.ProcessState.ExitCode()
}

// imitationSite lies under /league/. The handlers replace those for the same patterns.
func imitationSite(t *testing.T, handlers map[string]http.HandlerFunc) string {
	mux := http.NewServeMux()
	for pattern, body := range map[string]string{
		"GET /api/status":    `{"revision": "r", "uploads": {"open": true, "max_bytes": 1024}}`,
		"GET /api/account":   `{"entrant": "ann", "bot": "Red & Co"}`,
		"POST /api/uploads":  `{"id": "1", "state": "waiting"}`,
		"GET /api/uploads/1": `{"state": "unchanged", "passed": true}`,
	} {
		if handlers[pattern] == nil {
			mux.Handle(pattern, answerWith(http.StatusOK, body))
		} else {
			mux.Handle(pattern, handlers[pattern])
		}
	}
	site := httptest.NewServer(http.StripPrefix("/league", mux))
	t.Cleanup(site.Close)
	return site.URL + "/league"
}

func answerWith(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func askForPassword(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("WWW-Authenticate", `Basic realm="class"`)
	w.WriteHeader(http.StatusUnauthorized)
}

func TestSubmitRefusesWhatCannotWorkOrWouldShowTheToken(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"a.py": "x", "large.py": strings.Repeat("x", 1025)})
	elsewhere := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s was asked for", r.URL) }))
	defer elsewhere.Close()
	with := func(pattern string, h http.HandlerFunc) string {
		return imitationSite(t, map[string]http.HandlerFunc{pattern: h})
	}
	redirect := http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect).ServeHTTP
	busy := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "90")
		answerWith(http.StatusTooManyRequests, `{"error": "too many"}`)(w, r)
	}
	site := imitationSite(t, nil)
	for _, test := range []struct{ token, address, bot, want string }{
		{someToken, "http://league.invalid/", "a.py", "plain http"},
		{someToken, elsewhere.URL + "/?token=" + someToken, "a.py", "no token"},
		{someToken, elsewhere.URL + "/#" + someToken, "a.py", "no token"},
		{someToken, "a.py", site, "must be the site's address"},
		{someToken, site + "/other", "a.py", "not the front page"},
		{someToken, site, "b.py", "b.py"},
		{someToken, site, "large.py", "larger than the site's limit"},
		{"", site, "a.py", "set PLANETWARS_TOKEN"},
		{someToken, with("GET /api/status", askForPassword), "a.py", "NAME:PASSWORD@"},
		{someToken, with("POST /api/uploads", redirect), "a.py", "follows no redirect"},
		{someToken, with("POST /api/uploads", busy), "a.py", "too many; try again in 1m30s"},
		{someToken, with("GET /api/status", answerWith(200, `{"revision": "r"}`)), "a.py", "takes no uploads"},
		{someToken, with("GET /api/status", answerWith(200, `{"revision": "r", "uploads": {"max_bytes": 9}}`)), "a.py", "uploads closed"},
		{someToken, with("GET /api/account", answerWith(200, `{"organiser": true}`)), "a.py", "organiser"},
	} {
		// Through the proxy, even an address that is wrongly accepted leads only to this test.
		said, status := submit(t, dir, test.token, test.address, test.bot, "HTTP_PROXY="+elsewhere.URL, "NO_PROXY=", "no_proxy=")
		if status != 2 || !strings.Contains(said, test.want) || strings.Contains(said, someToken) {
			t.Errorf("%s %s: status %d, want 2 and %q:\n%s", test.address, test.bot, status, test.want, said)
		}
	}
}

func TestSubmitShowsEachLineOnceAsTextAndOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"a.py": "x"})
	answers := []http.HandlerFunc{
		answerWith(200, `{"state": "checking", "build": "built\u001b[2J\n", "check": "one\n"}`),
		answerWith(http.StatusBadGateway, "<html>"),
		answerWith(200, `{"state": "entered", "build": "built\u001b[2J\n", "check": "one\ntwo\n", "passed": false, "summary": "Done\u0007."}`),
	}
	var polls atomic.Int32
	site := imitationSite(t, map[string]http.HandlerFunc{
		"GET /api/uploads/1": func(w http.ResponseWriter, r *http.Request) { answers[polls.Add(1)-1](w, r) },
	})
	want := `Uploaded a.py, 1 byte, for ann.

Build:
built\x1b[2J

Check:
one
The site does not answer. The upload is safe there; waiting for it to come back.
two

Done\a.
Your page: ` + site + "/#entrant=Red%20%26%20Co\n"
	if said, status := submit(t, dir, someToken, site, "a.py"); said != want || status != 1 {
		t.Errorf("status %d:\n%s", status, said)
	}
}
