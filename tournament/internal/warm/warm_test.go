package warm_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/tune"
)

const games = 30

var (
	rules = replay.Rules{Turns: 5, TurnTime: 10 * time.Second}
	idle  = tournament.Bot{Digest: "idle", Player: referee.Player{Name: "idle", New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return nil })
	}}}
)

// An outcome is what a run stored and said.
type outcome struct {
	results map[string]replay.Result // Its keys are games' ids.
	notes   string
}

func (o *outcome) notify(note string) { o.notes += note + "\n" }

// read also checks that the folder's files agree with each other.
func (o *outcome) read(t *testing.T, dir string) {
	t.Helper()
	reader, err := store.NewReader(dir)
	if err != nil {
		t.Fatal(err)
	}
	o.results = map[string]replay.Result{}
	found, err := reader.Verify(monitor.New(t.Context(), nil), func(g *rundir.Game) error {
		o.results[g.ID] = g.Result
		return nil
	})
	if err != nil || found.Problems != nil || found.Games != len(o.results) {
		t.Fatalf("the folder is not sound: %+v, %v", found, err)
	}
}

func newTournament(t *testing.T, bot tournament.Bot, o *outcome) *tournament.Tournament {
	return &tournament.Tournament{Bots: []tournament.Bot{bot, idle}, Maps: maps.Random(0, games/2), Rules: rules, Dir: t.TempDir(), Jobs: 1, Notify: o.notify}
}

func play(t *testing.T, bot tournament.Bot, jobs int) (o outcome) {
	t.Helper()
	tour := newTournament(t, bot, &o)
	tour.Jobs = jobs
	if _, err := tour.Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	o.read(t, tour.Dir)
	return o
}

func TestNoResultDependsOnKeepingABotAlive(t *testing.T) {
	for _, c := range []struct {
		quirk, note string
		mostStarts  int
	}{
		{"none", "", 6},
		{"has the last word", "", 6},
		{"often crashes", "", 3 * games},
		{"declines", "", games},
		{"is deaf", `child does not answer "newgame"`, games},
		{"chokes", `child does not answer "newgame"`, games},
		{"counts its games", "child remembers earlier games: on turn 1 on", games + 2},
		{"keeps its first map", "child remembers", games + 3},
		{"crashes when warm", "child remembers", games + 4},
		{"tires", "Playing again", games + 6},
	} {
		t.Run(c.quirk, func(t *testing.T) {
			t.Parallel()
			cold, coldStarts := child(t, c.quirk, referee.NoReuse)
			kept, starts := child(t, c.quirk, referee.CheckedReuse)
			want, got := play(t, cold, 1), play(t, kept, 1)
			if diff := cmp.Diff(want.results, got.results); diff != "" || len(got.results) != games {
				t.Errorf("%d results (-fresh +kept alive):\n%s", len(got.results), diff)
			}
			if !strings.Contains(got.notes, c.note) || c.note == "" && got.notes != "" || strings.Count(got.notes, "keep_alive") > 1 {
				t.Errorf("the run said %q, want one note with %q", got.notes, c.note)
			}
			if starts() > c.mostStarts || coldStarts() != games {
				t.Errorf("it started %d times, and %d if not kept alive; want at most %d, and %d", starts(), coldStarts(), c.mostStarts, games)
			}
			if diff := cmp.Diff(want.results, play(t, kept, 4).results); diff != "" {
				t.Errorf("results (-fresh +kept alive, four at a time):\n%s", diff)
			}
		})
	}
}

func TestABotThatUsesChanceIsToldSo(t *testing.T) {
	t.Parallel()
	bot, starts := child(t, "uses chance", referee.CheckedReuse)
	if got := play(t, bot, 1); !strings.Contains(got.notes, "cannot be shown to forget") || starts() < games {
		t.Errorf("it started %d times, and the run said %q", starts(), got.notes)
	}
}

func TestATrustedBotStartsOnceAndKeepsItsGreeting(t *testing.T) {
	t.Parallel()
	bot, starts := child(t, "none", referee.TrustedReuse)
	tour := newTournament(t, bot, new(outcome))
	tour.OnReplay = func(g *rundir.Game, r *replay.Replay) error {
		if said := r.Turns[0].Stderr[0] + r.Turns[0].Stderr[1]; strings.Count(said, "hello") != 1 {
			t.Errorf("the first turn of %s has %q on stderr", g.ID, said)
		}
		return nil
	}
	if _, err := tour.Run(t.Context()); err != nil || starts() != 1 {
		t.Errorf("it started %d times: %v", starts(), err)
	}
}

func TestABotNearItsTimeLimitGetsFreshProcesses(t *testing.T) {
	t.Parallel()
	bot, starts := child(t, "is slow", referee.TrustedReuse)
	tour := newTournament(t, bot, new(outcome))
	tour.Maps, tour.Rules.TurnTime = maps.Random(0, 1), time.Second
	if _, err := tour.Run(t.Context()); err != nil || starts() < 2 {
		t.Errorf("it started %d times for 2 games: %v", starts(), err)
	}
}

func TestAnInterruptedRunKeepsNoWrongGame(t *testing.T) {
	t.Parallel()
	cold, _ := child(t, "tires", referee.NoReuse)
	kept, _ := child(t, "tires", referee.CheckedReuse)
	var got outcome
	tour := newTournament(t, kept, &got)
	ctx, cancel := context.WithCancel(t.Context())
	tour.OnProgress = func(p tournament.Progress) {
		if p.Done == games-2 {
			cancel()
		}
	}
	if _, err := tour.Run(ctx); err == nil {
		t.Fatal("the run was not interrupted")
	}
	got.read(t, tour.Dir)
	want := play(t, cold, 1)
	for id, result := range got.results {
		if result.Hash != want.results[id].Hash {
			t.Errorf("it kept a game on %s that a fresh process would not have played", result.Map)
		}
	}
}

func TestATuningIsTheSameWithABotKeptAlive(t *testing.T) {
	for _, quirk := range []string{"none", "reads a parameter once", "tires"} {
		t.Run(quirk, func(t *testing.T) {
			t.Parallel()
			run := func(reuse referee.Reuse) (*tune.Result, int) {
				bot, starts := child(t, quirk, reuse)
				tuning := tune.Tuning{Bot: bot, Params: []tune.Param{{Name: "X", Start: 500, Max: 1000, Integer: true}}, Games: 40, Rules: rules, Jobs: 1, Dir: t.TempDir()}
				result, err := tuning.Run(t.Context())
				if err != nil {
					t.Fatal(err)
				}
				return result, starts()
			}
			want, _ := run(referee.NoReuse)
			got, starts := run(referee.CheckedReuse)
			if diff := cmp.Diff(want, got); diff != "" || quirk == "none" && starts > 10 {
				t.Errorf("after %d starts, the result (-fresh +kept alive):\n%s", starts, diff)
			}
		})
	}
}

func TestALeaguePlaysAsManyGamesAsAskedAfterWithdrawingSome(t *testing.T) {
	t.Parallel()
	bot, _ := child(t, "tires", referee.CheckedReuse)
	dir := t.TempDir()
	l, err := league.Create(t.Context(), dir, league.Settings{Rules: rules}, nil, []tournament.Bot{bot, idle})
	if err != nil {
		t.Fatal(err)
	}
	var got outcome
	var mu sync.Mutex
	err = l.Run(t.Context(), league.Run{
		Games: games, Jobs: 1,
		Notify: func(note string) { mu.Lock(); defer mu.Unlock(); got.notify(note) },
		Find: func(digest string) (referee.Player, bool) {
			return map[string]referee.Player{"child": bot.Player, "idle": idle.Player}[digest], true
		},
	})
	if got.read(t, dir); err != nil || len(got.results) != games || !strings.Contains(got.notes, "Playing again") {
		t.Errorf("it has %d games, and said %q: %v", len(got.results), got.notes, err)
	}
}
