package cmd

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"
)

// gamesOnSite returns the total of a query of api/games, or 0 if the site refuses it.
func gamesOnSite(t testing.TB, site *website, query string) int {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site.url+"api/games?"+query, nil)
	if err != nil {
		t.Fatal(err)
	}
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	var list struct{ Total int }
	if err := json.NewDecoder(answer.Body).Decode(&list); err != nil {
		t.Fatal(err)
	}
	return list.Total
}

func TestOneCommandHostsALeague(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	output(t, command(t, dir, "planetwars", "league", "init", "season", "--anchor", "rage", "--turns", "5"))
	site := startSite(t, dir, "season", "--play")
	output(t, command(t, dir, "planetwars", "league", "add", "season", "bully"))
	eventually(t, "the newcomer's games are on the site", func() bool { return gamesOnSite(t, site, "bot=bully") > 0 })

	address, err := url.Parse(site.url)
	if err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"is in use; stop what serves there": {"--listen", address.Host},
		"is in use by another run":          {"--listen", "127.0.0.1:0", "--play"},
	} {
		said, err := command(t, dir, "planetwars", append([]string{"serve", "season"}, args...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(said), want) {
			t.Errorf("a second server with %v: %v\n%s", args, err, said)
		}
	}

	output(t, command(t, dir, "planetwars", "report", "season", "--format", "html"))
	if err := site.cmd.Process.Signal(syscall.SIGINT); err != nil {
		t.Fatal(err)
	}
	if err := site.cmd.Wait(); err != nil || !strings.Contains(site.stderr.String(), "To bring the report up to date") {
		t.Errorf("after Ctrl-C: %v\n%s", err, site.stderr)
	}
}
