package server_test

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/server"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A contest is a league of imitation bots, with its website.
type contest struct {
	t      *testing.T
	dir    string
	league *league.League
	server *server.Server
	site   http.Handler

	mu   sync.Mutex
	said []string // to the organiser
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The roster gives Cy no alias, and Cy has handed in nothing.
const roster = "name,id,alias\nAnn Lee,s1001,Comet\nBo Tran,s1002,Nova\nCy Okafor,s1003,\n"

// newContest has the anchor "house", the students "Ann Lee" and "s1002", and "guest", who is
// not on the roster. Ann's second version has replaced her first, and her third is refused.
func newContest(t *testing.T) *contest {
	c := &contest{t: t, dir: filepath.Join(t.TempDir(), "season")}
	var arenas []engine.Map
	for m := range maps.Random(0, 5) {
		arenas = append(arenas, m)
	}
	var err error
	c.league, err = league.Create(t.Context(), c.dir, league.Settings{Rules: replay.Rules{Turns: 4}}, arenas, []tournament.Bot{imitation("house", "1")})
	check(t, err)
	c.setRoster(roster)
	c.add(imitation("Ann Lee", "1"), imitation("s1002", "1"), imitation("guest", "1"))
	c.play(80)
	c.add(imitation("Ann Lee", "2"))
	c.play(80)
	_, err = c.league.Add(t.Context(), nil, []rundir.Absence{{Name: "Ann Lee", Cause: "build-log-of-Ann"}, {Name: "broken", Cause: "build-log-of-broken"}})
	check(t, err)
	c.open()
	return c
}

func (c *contest) open() {
	var err error
	c.server, err = server.Open(c.t.Context(), server.Options{Dir: c.dir, Say: func(line string) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.said = append(c.said, line)
	}})
	check(c.t, err)
	c.site = c.server.Handler()
}

func (c *contest) setRoster(text string) {
	path := filepath.Join(c.t.TempDir(), "roster.csv")
	check(c.t, os.WriteFile(path, []byte(text), 0o666))
	roster, err := course.ReadRoster(path)
	check(c.t, err)
	c.edit(func(l *course.Ledger) error { l.SetRoster(roster); return nil })
}

func (c *contest) edit(edit func(*course.Ledger) error) {
	_, err := course.Edit(c.t.Context(), c.dir, edit)
	check(c.t, err)
}

func imitation(name, digest string) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name}, Digest: digest}
}

func (c *contest) add(bots ...tournament.Bot) {
	_, err := c.league.Add(c.t.Context(), bots, nil)
	check(c.t, err)
}

func (c *contest) play(games int) {
	check(c.t, c.league.Run(c.t.Context(), league.Run{Games: games, Find: findImitation, Executor: chatter{}}))
}

// findImitation returns a bot that plays at random, waits, or forfeits.
func findImitation(string) (referee.Player, bool) {
	return referee.Player{New: func(setup engine.Setup) engine.Bot {
		rng := rand.New(rand.NewPCG(setup.Seed, 0))
		mood := rng.IntN(4)
		return engine.BotFunc(func(s *engine.State) []engine.Order {
			switch {
			case mood == 0 && s.Turn > 0:
				return []engine.Order{{Source: -1}}
			case mood == 1:
				return enginetest.RandomOrders(rng, s, engine.Me)
			}
			return nil
		})
	}}, true
}

// chatter plays games as if their bots had written text that names them, and had forfeited
// by a bad line or by one of two crashes.
type chatter struct{}

func (chatter) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	r, err := tournament.Local{}.Execute(ctx, job)
	if err != nil {
		return nil, err
	}
	by := func(seat int) string { return "-of-" + r.Result.Bots[seat][:3] }
	for seat := range 2 {
		r.Turns[0].Stderr[seat], r.Turns[0].Stdout[seat] = "stderr"+by(seat), "stray"+by(seat)
		r.Turns[0].Notes[seat] = fmt.Sprintf(`{"planet":0,"label":"label%s /home/lecturer/x","numbers":{"number%[1]s":1}}`+"\nbad-note%[1]s\n", by(seat))
	}
	for i := range r.Result.Faults {
		f := &r.Result.Faults[i]
		author := by(int(f.Player) - 1)
		f.Kind, f.Detail, f.Stdout = replay.Crash, "it ended with exit status 1", "stray"+author
		f.Stderr = []string{"KeyError", "IndexError", "nothing"}[job.Seed%3] + " in /home/lecturer/My Course/stderr" + author
		if job.Seed%3 == 2 {
			f.Kind, f.Detail = replay.BadOutput, "line"+author
		}
	}
	return r, nil
}

func (c *contest) issue(h course.Holder) (secret string) {
	c.edit(func(l *course.Ledger) error {
		grant, err := l.Issue(course.Key("key"), h.Entrant)
		secret = grant.Token
		return err
	})
	return secret
}

// get asks as a visitor if the secret is empty.
func (c *contest) get(path, secret string) *httptest.ResponseRecorder {
	request := httptest.NewRequestWithContext(c.t.Context(), http.MethodGet, "/"+strings.ReplaceAll(path, " ", "%20"), nil)
	if secret != "" {
		request.Header.Set("Authorization", "Bearer "+secret)
	}
	answer := httptest.NewRecorder()
	c.site.ServeHTTP(answer, request)
	return answer
}

func ask[T any](c *contest, path, secret string) (value T) {
	c.t.Helper()
	answer := c.get(path, secret)
	if answer.Code != http.StatusOK {
		c.t.Fatalf("%s: %d %s", path, answer.Code, answer.Body)
	}
	check(c.t, json.Unmarshal(answer.Body.Bytes(), &value))
	return value
}

func (c *contest) wantRefusal(path, secret string, status int, reason string) {
	c.t.Helper()
	answer := c.get(path, secret)
	var refusal struct{ Error string }
	if err := json.Unmarshal(answer.Body.Bytes(), &refusal); err != nil || answer.Code != status || !strings.Contains(refusal.Error, reason) {
		c.t.Errorf("%s: got %d %.200s, want %d and %q", path, answer.Code, answer.Body, status, reason)
	}
}

func (c *contest) publicName(name string) string {
	ledger, err := course.Read(c.dir)
	check(c.t, err)
	return ledger.Aliases().Name(name)
}
