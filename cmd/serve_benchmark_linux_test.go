package cmd

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// The scene of BenchmarkServe.
const (
	crowdPages    = 200
	crowdEntrants = 60
	crowdVersions = 4 // of each entrant
	crowdGames    = 100_000
	crowdSpan     = time.Minute

	pollEvery  = 2 * time.Second
	pollsAStop = 5 // a reader moves on after so many, on average
	gameEvery  = 100 * time.Millisecond
)

// BenchmarkServe times the requests of many open pages, on a large league that is playing.
// Every second page is signed in. The clients and the league share the server's machine.
func BenchmarkServe(b *testing.B) {
	dir := b.TempDir()
	l := crowdedLeague(b, filepath.Join(dir, "season"))
	tokens := make([]string, 2*crowdEntrants)
	for i := range crowdEntrants {
		tokens[2*i] = newToken(b, dir, "season", entrantName(i))
	}
	began := time.Now()
	site := startSite(b, dir, "season")
	startUp := time.Since(began)

	var times requestTimes
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), crowdSpan)
		group, ctx := errgroup.WithContext(ctx)
		group.Go(func() error {
			return l.Run(ctx, league.Run{Games: crowdGames, Find: findRealPlayer, Executor: pacedGames{}, Jobs: 1})
		})
		for i := range crowdPages {
			page := &openPage{
				site: site.url, token: tokens[i%len(tokens)], times: &times,
				client: &http.Client{Transport: new(http.Transport)}, rng: rand.New(rand.NewPCG(uint64(i), 0)),
			}
			group.Go(func() error { return page.read(ctx) })
		}
		err := group.Wait()
		cancel()
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(startUp.Seconds(), "start-s")
	b.ReportMetric(float64(gamesOnSite(b, site, "")), "games")
	times.report(b)
}

func entrantName(i int) string { return fmt.Sprint("team-", i) }

// crowdedLeague has a fresh map for each pair of games. To be quick, all but its latest games
// are forfeits on the first turn or draws, and have no replay.
func crowdedLeague(b *testing.B, dir string) *league.League {
	b.Helper()
	anchor := tournament.Bot{Player: referee.Player{Name: "house"}, Digest: "50"}
	l, err := league.Create(b.Context(), dir, league.Settings{Rules: replay.Rules{Turns: 200}}, nil, []tournament.Bot{anchor})
	if err != nil {
		b.Fatal(err)
	}
	for version := range crowdVersions {
		var entrants []tournament.Bot
		for i := range crowdEntrants {
			entrants = append(entrants, tournament.Bot{Player: referee.Player{Name: entrantName(i)}, Digest: strconv.Itoa(35 + i - 5*version)})
		}
		if _, err := l.Add(b.Context(), entrants, nil); err != nil {
			b.Fatal(err)
		}
		if err := l.Run(b.Context(), league.Run{Games: crowdGames / crowdVersions, Find: findBlunderer, NoReplays: true}); err != nil {
			b.Fatal(err)
		}
	}
	if err := l.Run(b.Context(), league.Run{Games: 100, Find: findRealPlayer}); err != nil {
		b.Fatal(err)
	}
	return l
}

// findBlunderer returns a bot that forfeits with the digest's chance in a hundred each turn.
func findBlunderer(digest string) (referee.Player, bool) {
	chance, err := strconv.Atoi(digest)
	return referee.Player{New: func(setup engine.Setup) engine.Bot {
		rng := rand.New(rand.NewPCG(setup.Seed, 0))
		return engine.BotFunc(func(*engine.State) []engine.Order {
			if rng.IntN(100) < chance {
				return []engine.Order{{Source: -1}}
			}
			return nil
		})
	}}, err == nil
}

func findRealPlayer(string) (referee.Player, bool) {
	spec, err := bots.Parse("prospector")
	return referee.Player{New: spec.New}, err == nil
}

type pacedGames struct{}

func (pacedGames) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	time.Sleep(gameEvery)
	return tournament.Local{}.Execute(ctx, job)
}

// An openPage makes the requests that a browser's does, on connections of its own.
type openPage struct {
	site, token string
	client      *http.Client
	rng         *rand.Rand
	times       *requestTimes
}

// read polls until ctx is done. It asks again for all that is on show whenever the results
// change, and now and then goes to another view, or watches a game.
func (p *openPage) read(ctx context.Context) error {
	defer p.client.CloseIdleConnections()
	var onShow []string
	var revision string
	for wait := time.Duration(p.rng.Int64N(int64(pollEvery))); ; wait = pollEvery {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(wait):
		}
		var status struct{ Revision string }
		if err := p.get("api/status", &status); err != nil {
			return err
		}
		var wanted []string
		if onShow == nil || p.rng.IntN(pollsAStop) == 0 {
			watched, err := p.watch()
			if err != nil {
				return err
			}
			onShow = p.chooseView()
			wanted = slices.Concat(watched, onShow)
		} else if status.Revision != revision {
			wanted = onShow
		}
		revision = status.Revision
		var group errgroup.Group
		for _, path := range wanted {
			group.Go(func() error { return p.get(path, nil) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
	}
}

func (p *openPage) chooseView() []string {
	if p.rng.IntN(2) == 0 {
		return []string{"api/standings", "api/wins", "api/faults", "api/maps?limit=12", "api/games?limit=25"}
	}
	name := url.QueryEscape(entrantName(p.rng.IntN(crowdEntrants)))
	return []string{"api/standings", "api/entrant?name=" + name, "api/wins?bot=" + name, "api/maps?bot=" + name, "api/games?result=losses&bot=" + name}
}

// watch returns, one time in three, the requests of watching a recent game and coming back.
func (p *openPage) watch() ([]string, error) {
	if p.rng.IntN(3) > 0 {
		return nil, nil
	}
	var list struct{ Games []struct{ ID string } }
	if err := p.get("api/games?limit=25", &list); err != nil {
		return nil, err
	}
	return []string{"game", "game/" + list.Games[p.rng.IntN(len(list.Games))].ID, ""}, nil
}

// get times a request to the last byte of its answer, which it decodes unless value is nil.
func (p *openPage) get(path string, value any) error {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, p.site+path, nil)
	if err != nil {
		return err
	}
	if p.token != "" {
		request.Header.Set("Authorization", "Bearer "+p.token)
	}
	if value == nil { // so the client, which would be on another machine, does not unpack it
		request.Header.Set("Accept-Encoding", "gzip")
	}
	began := time.Now()
	answer, err := p.client.Do(request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	p.times.add(path == "api/status", time.Since(began))
	switch {
	case err != nil || answer.StatusCode != http.StatusOK:
		return fmt.Errorf("%s: %s, %w", path, answer.Status, err)
	case value == nil:
		return nil
	}
	return json.Unmarshal(body, value)
}

type requestTimes struct {
	mu          sync.Mutex
	polls, rest []time.Duration
}

func (t *requestTimes) add(isPoll bool, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if isPoll {
		t.polls = append(t.polls, took)
	} else {
		t.rest = append(t.rest, took)
	}
}

// report also gives a figure without the polls, which cost next to nothing.
func (t *requestTimes) report(b *testing.B) {
	percentile := func(times []time.Duration, percent int) float64 {
		slices.Sort(times)
		return 1000 * times[(len(times)-1)*percent/100].Seconds()
	}
	all := slices.Concat(t.polls, t.rest)
	b.ReportMetric(float64(len(all)), "requests")
	b.ReportMetric(percentile(all, 50), "p50-ms")
	b.ReportMetric(percentile(all, 95), "p95-ms")
	b.ReportMetric(percentile(all, 99), "p99-ms")
	b.ReportMetric(percentile(t.rest, 95), "p95-without-polls-ms")
}
