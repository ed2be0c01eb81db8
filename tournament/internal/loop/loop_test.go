package loop_test

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/internal/loop"
	"github.com/planetwars/planetwars/tournament/internal/monitor"
	"github.com/planetwars/planetwars/tournament/internal/store"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// A fixture is a loop whose games are the rounds between two bots. It is also their schedule.
// Each game takes a second, unless the test says otherwise.
type fixture struct {
	loop.Loop
	t *testing.T

	rounds    []int32 // The schedule has yet to give these.
	exhausted error   // It then answers this.
	decisive  int32   // This round decides the run.

	// before may hold up a game, or fail it.
	before func(ctx context.Context, round int32) error

	heard, observed []int32
}

var arena = maps.Generate(1)

func newManifest() rundir.Manifest {
	m := rundir.NewManifest(replay.Rules{Turns: 1}, 1)
	m.Bots = []rundir.Bot{{ID: "a", Name: "ann"}, {ID: "b", Name: "bob"}}
	return m
}

func newFixture(t *testing.T, jobs int, rounds ...int32) *fixture {
	f := &fixture{t: t, rounds: rounds, exhausted: loop.ErrFinished}
	f.before = func(ctx context.Context, _ int32) error { return sleep(ctx, time.Second) }
	f.Loop = loop.Loop{
		Schedule: f,
		Jobs:     func() int { return jobs },
		Play:     f.play,
		Ledger:   store.NewLedger(newManifest()),
		OnGame:   func(g *rundir.Game) { f.observed = append(f.observed, int32(g.Round)) },
		Monitor:  monitor.New(t.Context(), nil),
	}
	f.Ledger.SetMap(store.MapID(arena.Start), arena.Name)
	return f
}

func (f *fixture) Next() (loop.Match, error) {
	if len(f.rounds) == 0 {
		return loop.Match{}, f.exhausted
	}
	key := store.Key{Round: f.rounds[0], Bots: [2]int32{0, 1}}
	f.rounds = f.rounds[1:]
	return loop.Match{Key: key, Arena: arena, NewArena: key.Round == 1}, nil
}

func (f *fixture) Hear(key store.Key) bool {
	f.heard = append(f.heard, key.Round)
	return key.Round == f.decisive
}

func (f *fixture) play(ctx context.Context, m loop.Match, g rundir.Game) (*replay.Replay, error) {
	if err := f.before(ctx, m.Round); err != nil {
		return nil, err
	}
	return record(f.t, g, nil)
}

// record plays a game in which the first bot gives these orders.
func record(t *testing.T, g rundir.Game, orders []engine.Order) (*replay.Replay, error) {
	players := [2]referee.Player{local("ann", orders), local("bob", nil)}
	return referee.Record(t.Context(), referee.Game{Map: arena, Players: players, Rules: newManifest().Rules, Seed: g.Seed})
}

func local(name string, orders []engine.Order) referee.Player {
	bot := engine.BotFunc(func(*engine.State) []engine.Order { return orders })
	return referee.Player{Name: name, New: func(engine.Setup) engine.Bot { return bot }}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// staggered has round n take n seconds, and then fail with its error if it has one.
func staggered(failures map[int32]error) func(context.Context, int32) error {
	return func(ctx context.Context, round int32) error {
		return cmp.Or(sleep(ctx, time.Duration(round)*time.Second), failures[round])
	}
}

// An ending is how a run went. Its seconds are those of [synctest]'s clock.
type ending struct {
	Error           string
	Seconds         float64
	Heard, Observed []int32
}

func (f *fixture) run(ctx context.Context) ending {
	f.heard, f.observed = nil, nil
	began := time.Now()
	var e ending
	if err := f.Run(ctx); err != nil {
		e.Error = err.Error()
	}
	e.Seconds = time.Since(began).Seconds()
	e.Heard, e.Observed = slices.Sorted(slices.Values(f.heard)), slices.Sorted(slices.Values(f.observed))
	return e
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := gocmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestHowARunEnds(t *testing.T) {
	prefix := "ann against bob on " + arena.Name + ": "
	for name, test := range map[string]struct {
		failures  map[int32]error
		decisive  int32
		exhausted error
		want      ending
	}{
		"finished": {want: ending{Seconds: 3, Heard: []int32{1, 2, 3}, Observed: []int32{1, 2, 3}}},
		"decided":  {decisive: 2, want: ending{Seconds: 2, Heard: []int32{1, 2}, Observed: []int32{1, 2}}},
		"a game fails": {
			failures: map[int32]error{2: errors.New("no disk")},
			want:     ending{Error: prefix + "no disk", Seconds: 2, Heard: []int32{1}, Observed: []int32{1}},
		},
		"the schedule fails": {
			exhausted: errors.New("no map"),
			want:      ending{Error: "no map", Seconds: 1, Heard: []int32{1}, Observed: []int32{1}},
		},
		"a game is withdrawn": {
			failures: map[int32]error{2: loop.ErrWithdrawn},
			want:     ending{Seconds: 3, Heard: []int32{1, 2, 3}, Observed: []int32{1, 3}},
		},
		"two games are unplayable": {
			failures: map[int32]error{1: loop.ErrUnplayable, 2: loop.ErrUnplayable},
			want: ending{
				Error:   prefix + "could not be played (and 1 more games could not be played)",
				Seconds: 3, Heard: []int32{1, 2, 3}, Observed: []int32{3},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				f := newFixture(t, 3, 1, 2, 3)
				f.before, f.decisive, f.exhausted = staggered(test.failures), test.decisive, cmp.Or(test.exhausted, loop.ErrFinished)
				expect(t, f.run(t.Context()), test.want)
			})
		})
	}
}

func TestHowManyGamesPlayAtOnce(t *testing.T) {
	subprocess := func(int32) referee.Player { return referee.Player{} }
	timed := func(slowest time.Duration) func(*fixture) {
		return func(f *fixture) {
			f.Player = subprocess
			f.Ledger.Tallies[0].Timing = rundir.Timing{Slowest: slowest, SlowestLater: slowest}
		}
	}
	for name, test := range map[string]struct {
		jobs    int
		arrange func(*fixture)
		want    float64
	}{
		"one for each job":           {4, func(*fixture) {}, 4},
		"bots in this process":       {4, func(f *fixture) { f.Player = func(int32) referee.Player { return local("", nil) } }, 4},
		"two untried subprocesses":   {4, func(f *fixture) { f.Player = subprocess }, 2},
		"the same, on three cores":   {3, func(f *fixture) { f.Player = subprocess }, 1},
		"the same, on one core":      {1, func(f *fixture) { f.Player = subprocess }, 1},
		"one of them has been quick": {4, timed(time.Millisecond), 4},
		"one of them has been slow":  {4, timed(100 * time.Millisecond), 2},
		"one bot learns":             {4, func(f *fixture) { f.Ledger.Manifest.Bots[1].Learns = true }, 1},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				all := []int32{1, 2, 3, 4}
				f := newFixture(t, test.jobs, all...)
				test.arrange(f)
				expect(t, f.run(t.Context()), ending{Seconds: 4 / test.want, Heard: all, Observed: all})
			})
		})
	}
}

func TestAGameInTheLedgerIsPassedOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 1, 2)
		f.run(t.Context())
		f.rounds = []int32{1, 2, 3}
		expect(t, f.run(t.Context()), ending{Seconds: 2, Heard: []int32{1, 3}, Observed: []int32{1, 3}})
	})
}

// The signal that stops a run may also kill a bot, which would look like a crash.
func TestAForfeitIsNotRecordedOnceTheRunIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 2, 1, 2)
		f.Play = func(ctx context.Context, m loop.Match, g rundir.Game) (*replay.Replay, error) {
			<-ctx.Done()
			if m.Round == 1 {
				return record(t, g, []engine.Order{{Source: -1}})
			}
			return record(t, g, nil)
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		expect(t, f.run(ctx), ending{Error: context.DeadlineExceeded.Error(), Seconds: 1, Heard: []int32{2}, Observed: []int32{2}})
	})
}

func TestAWaitingScheduleIsAskedAgainAfterAChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 1)
		changes := make(chan func() error)
		f.exhausted, f.Changes = loop.ErrWait, changes
		go func() {
			for _, err := range []error{nil, errors.New("replaced")} {
				time.Sleep(time.Minute)
				changes <- func() error {
					f.rounds = []int32{1}
					return err
				}
			}
		}()
		expect(t, f.run(t.Context()), ending{Error: "replaced", Seconds: 120, Heard: []int32{1}, Observed: []int32{1}})
	})
}

func TestOnReplayHoldsItsGamesJobAndCanFailADecidedRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t, 1, 1, 2, 3)
		f.decisive = 2
		f.OnReplay = func(g *rundir.Game, _ *replay.Replay) error {
			if time.Sleep(10 * time.Second); g.Round == 2 {
				return errors.New("no page")
			}
			return nil
		}
		expect(t, f.run(t.Context()), ending{Error: "no page", Seconds: 22, Heard: []int32{1, 2}, Observed: []int32{1, 2}})
	})
}

func TestAGameIsOnDiskBeforeItIsObserved(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, dir := newFixture(t, 2, 1, 2, 3), t.TempDir()
		folder, err := store.Open(dir, newManifest(), f.Monitor)
		if err != nil {
			t.Fatal(err)
		}
		defer folder.Close()
		if err := errors.Join(newManifest().Write(dir), folder.Begin(true)); err != nil {
			t.Fatal(err)
		}
		f.Store, f.Ledger = folder, folder.Ledger
		f.Ledger.SetMap(store.MapID(arena.Start), arena.Name)

		var sound []int
		f.OnGame = func(*rundir.Game) {
			reader, err := store.NewReader(dir)
			if err != nil {
				t.Fatal(err)
			}
			found, err := reader.Verify(f.Monitor, nil)
			if err != nil || found.Problems != nil {
				t.Fatalf("got %+v, %v", found, err)
			}
			sound = append(sound, found.Sound)
		}
		expect(t, f.run(t.Context()).Error, "")
		expect(t, sound, []int{1, 2, 3})
	})
}
