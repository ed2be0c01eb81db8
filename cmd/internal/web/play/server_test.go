package play

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament/replay"
)

// serve returns the address of a game whose replay cannot be saved.
func serve(t *testing.T) string {
	ctx, cancel := context.WithCancel(t.Context())
	o := Options{From: untimed(duel, 3), Player: engine.Player1, Opponents: []Opponent{bundled("max2")}, Say: func(string) {}}
	o.Archive.Path = filepath.Join(t.TempDir(), "gone", "game.json")
	address, done := make(chan string, 1), make(chan error)
	go func() { done <- Serve(ctx, o, func(a string) error { address <- a; return nil }) }()
	t.Cleanup(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	return <-address
}

func fetch(method, address, body, site string) (status int, answer string) {
	request := must(http.NewRequest(method, address, strings.NewReader(body)))
	request.Header.Set("Sec-Fetch-Site", site)
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

func TestOnlyThePageIsAnswered(t *testing.T) {
	t.Parallel()
	address := serve(t)
	page := must(url.Parse(address))
	if page.Hostname() != "127.0.0.1" || len(page.Path) < 26 || strings.HasSuffix(serve(t), page.Path) {
		t.Errorf("the address is %s", address)
	}
	root := "http://" + page.Host
	for _, test := range []struct {
		method, address, body, site string
		want                        int
	}{
		{"GET", root + "/", "", "none", http.StatusNotFound},
		{"GET", root + "/api/view", "", "same-origin", http.StatusNotFound},
		{"POST", root + "/WRONG/api/turn", "{}", "same-origin", http.StatusNotFound},
		{"POST", address + "api/turn", "{}", "cross-site", http.StatusForbidden},
		{"POST", address + "api/turn", "{}", "same-site", http.StatusForbidden},
		{"GET", address + "api/turn", "{}", "same-origin", http.StatusMethodNotAllowed},
		{"POST", address + "api/start", `{"rung":"sh bot.sh"}`, "same-origin", http.StatusUnprocessableEntity},
		{"GET", address + "replay", "", "same-origin", http.StatusUnprocessableEntity},
		{"POST", address + "api/turn", `{"version":0}`, "same-origin", http.StatusOK}, // So none of those changed the game.
	} {
		if got, answer := fetch(test.method, test.address, test.body, test.site); got != test.want {
			t.Errorf("%+v: got %d, %s", test, got, answer)
		}
	}
}

func TestOneOfManyEqualCommandsIsPlayed(t *testing.T) {
	t.Parallel()
	address := serve(t)
	var played atomic.Int32
	var tabs sync.WaitGroup
	for range 8 {
		tabs.Go(func() {
			if status, _ := fetch("POST", address+"api/turn", `{"version":0}`, ""); status != http.StatusConflict {
				played.Add(1)
			}
		})
	}
	tabs.Wait()
	if _, view := fetch("GET", address+"api/view", "", ""); played.Load() != 1 || !strings.Contains(view, `"turns":1,"limit":3`) {
		t.Errorf("%d were played: %s", played.Load(), view)
	}
}

func TestTheBotsSearchIsShownOnlyAfterTheGame(t *testing.T) {
	t.Parallel()
	address := serve(t)
	want := func(query, words string) {
		t.Helper()
		if _, answer := fetch("GET", address+"search?"+query, "", ""); !strings.Contains(answer, words) {
			t.Errorf("%s gave %.200s, want %s", query, answer, words)
		}
	}
	want("turn=1&player=2", "the game is not over")
	fetch("POST", address+"api/turn", `{"pace":"end"}`, "")
	want("turn=1&player=2", "<title>Planet Wars: a search</title>")
	for _, query := range []string{"turn=1&player=1", "turn=4&player=2", "turn=1&player=258", ""} {
		want(query, "no bundled bot searched")
	}
}

func TestAGameThatCannotBeSavedCanBeDownloaded(t *testing.T) {
	t.Parallel()
	address := serve(t)
	if _, view := fetch("POST", address+"api/turn", `{"pace":"end"}`, ""); !strings.Contains(view, `"file":"","unsaved":"open `) {
		t.Errorf("the view is %s", view)
	}
	_, file := fetch("GET", address+"replay", "", "")
	if game, err := replay.Read(strings.NewReader(file)); err != nil || game.Result.Turns != 3 {
		t.Errorf("the download gives %v: %s", err, file)
	}
}
