package challenge

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/cmd/internal/web/upload"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newLeague has the entrants ann and bo, whose bots cannot be found.
func newLeague(t *testing.T) (dir string, ledger *course.Ledger) {
	dir = filepath.Join(t.TempDir(), "season")
	l, err := league.Create(t.Context(), dir, league.Settings{Rules: replay.Rules{Turns: 2}}, nil, nil)
	check(t, err)
	_, err = l.Add(t.Context(), []tournament.Bot{{Player: referee.Player{Name: "ann"}}, {Player: referee.Player{Name: "bo"}}}, nil)
	check(t, err)
	ledger, err = course.Read(dir)
	check(t, err)
	return dir, ledger
}

func by(entrant string) Request {
	return Request{Entrant: entrant, Opponent: Opponent{Name: "rage", Bundled: true}}
}

func TestEachEntrantHasOneChallengeAtATimeAndARate(t *testing.T) {
	_, ledger := newLeague(t)
	q, start := NewQueue(), time.Now()
	now := start
	q.now = func() time.Time { return now }
	wantRejection := func(reason string) time.Duration {
		t.Helper()
		_, err := q.Add(ledger, by("ann"))
		rejection, _ := errors.AsType[upload.Rejection](err)
		if rejection.Kind != upload.TooOften || !strings.Contains(rejection.Reason, reason) {
			t.Fatalf("got %v, want %q", err, reason)
		}
		return rejection.RetryAfter
	}
	play := func(entrant string) string {
		t.Helper()
		added, err := q.Add(ledger, by(entrant))
		check(t, err)
		if entrant == "ann" {
			wantRejection("has not ended")
		}
		q.update(<-q.waiting, Played, "", nil)
		return added.ID
	}
	first := play("ann")
	now = start.Add(time.Minute)
	for range MaxPerPeriod - 1 {
		play("ann")
	}
	if wait := wantRejection("10 challenges in 10 minutes"); wait != 9*time.Minute {
		t.Errorf("retry after %v", wait)
	}
	play("bo")
	now = start.Add(upload.RatePeriod)
	last := play("ann")
	if _, isKept := q.Game(first); isKept || len(q.List("ann")) != mostKept || q.List("ann")[0].ID != last || len(q.List("bo")) != 1 {
		t.Errorf("ann has %v, and bo %v", q.List("ann"), q.List("bo"))
	}
}

func TestOnlyTheOrganiserIsToldWhyAChallengeCannotBePlayed(t *testing.T) {
	dir, ledger := newLeague(t)
	q, said := NewQueue(), ""
	_, err := q.Add(ledger, by("ann"))
	check(t, err)
	q.work(t.Context(), upload.Options{Dir: dir, Say: func(line string) { said = line }}, <-q.waiting)
	if got := q.List("ann")[0]; got.State != Failed || strings.Contains(got.Summary, "season") || !strings.Contains(said, "season") {
		t.Errorf("ann is told %+v, and the organiser %q", got, said)
	}
}
