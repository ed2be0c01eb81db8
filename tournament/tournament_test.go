package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

// gambler gives random orders, so its games depend on their seeds.
func gambler(name string) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name, New: func(setup engine.Setup) engine.Bot {
		rng := rand.New(rand.NewPCG(setup.Seed, 0))
		return engine.BotFunc(func(s *engine.State) []engine.Order { return enginetest.RandomOrders(rng, s, engine.Me) })
	}}}
}

// fixed gives the same orders every turn.
func fixed(name string, orders ...engine.Order) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name, New: func(engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order { return orders })
	}}}
}

// newTournament has 24 games.
func newTournament(dir string) *tournament.Tournament {
	return &tournament.Tournament{
		Bots: []tournament.Bot{gambler("a"), gambler("b"), gambler("c")}, Maps: maps.Random(0, 4),
		Rules: replay.Rules{Turns: 20}, Seed: 5, Dir: dir,
	}
}

type executorFunc func(context.Context, tournament.Job) (*replay.Replay, error)

func (f executorFunc) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	return f(ctx, job)
}

// run also returns the number of games that it had to play.
func run(t testing.TB, tour *tournament.Tournament) (*tournament.Results, int) {
	t.Helper()
	var played atomic.Int32
	tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
		played.Add(1)
		return tournament.Local{}.Execute(ctx, job)
	})
	results, err := tour.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results, int(played.Load())
}

func checkSame(t *testing.T, want, got *tournament.Results) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreUnexported(tournament.Results{})); diff != "" {
		t.Errorf("results (-want +got):\n%s", diff)
	}
}

func TestResultsDependOnTheSeedButNotOnJobsOrOrder(t *testing.T) {
	want, played := run(t, newTournament(""))
	if played != 24 || want.Games != 24 || want.Maps != 4 || want.WinTable[0][1].Games() != 8 || want.WinTable[0][1].Wins != want.WinTable[1][0].Losses {
		t.Fatalf("played %d games, for %+v", played, want)
	}
	for _, jobs := range []int{1, 7, 100} {
		tour := newTournament("")
		slices.Reverse(tour.Bots)
		tour.Jobs = jobs
		got, _ := run(t, tour)
		checkSame(t, want, got)
	}
	tour := newTournament("")
	tour.Seed++
	if got, _ := run(t, tour); cmp.Equal(want.WinTable, got.WinTable) {
		t.Error("another seed gave the same table")
	}
}

func TestDefaultJobsLeavesEachSubprocessACore(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(6))
	local, subprocess := fixed("local"), tournament.Bot{}
	if got := tournament.DefaultJobs([]tournament.Bot{local, local}); got != 6 {
		t.Errorf("%d jobs for bots in this process", got)
	}
	if got := tournament.DefaultJobs([]tournament.Bot{local, subprocess}); got != 3 {
		t.Errorf("%d jobs with a subprocess", got)
	}
}

func TestGauntletPlaysOnlyTheFirstBot(t *testing.T) {
	tour := newTournament("")
	tour.Gauntlet = 1
	results, _ := run(t, tour)
	for _, s := range results.Standings {
		if want := map[string]int{"a": 16, "b": 8, "c": 8}[s.Name]; s.Games() != want {
			t.Errorf("%s played %d games, want %d", s.Name, s.Games(), want)
		}
	}
}

func TestGauntletBotsDoNotMeet(t *testing.T) {
	tour := newTournament("")
	tour.Bots, tour.Gauntlet = append(tour.Bots, gambler("d"), gambler("e")), 2
	results, _ := run(t, tour)
	for _, s := range results.Standings {
		if want := map[string]int{"a": 24, "b": 24, "c": 16, "d": 16, "e": 16}[s.Name]; s.Games() != want {
			t.Errorf("%s played %d games, want %d", s.Name, s.Games(), want)
		}
	}
}

func TestMapsMustBeTheSameEachTime(t *testing.T) {
	for name, later := range map[string]iter.Seq[engine.Map]{
		"none": maps.Random(0, 0), "fewer": maps.Random(0, 3), "more": maps.Random(0, 5), "others": maps.Random(1, 4),
	} {
		for _, dir := range []string{"", t.TempDir()} {
			tour, next := newTournament(dir), maps.Random(0, 4)
			tour.Maps = func(yield func(engine.Map) bool) {
				next(yield)
				next = later
			}
			if _, err := tour.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "did not yield the same maps") {
				t.Errorf("%s the second time gave error %v", name, err)
			}
		}
	}
}

func TestEveryTaskShowsItsProgressAndStopsAtOnce(t *testing.T) {
	const many = 600
	stopIn := func(tour *tournament.Tournament, task string) {
		t.Helper()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		reports := 0
		tour.OnStep = func(reported string, _ int) {
			if reported == task || reports > 0 {
				reports++
				cancel()
			}
		}
		if _, err := tour.Run(ctx); !errors.Is(err, context.Canceled) || reports != 1 {
			t.Errorf("stopping in %q gave error %v, after %d reports", task, err, reports)
		}
		tour.OnStep = nil
	}
	tour := newTournament(t.TempDir())
	tour.Bots, tour.Maps, tour.Rules.Turns, tour.NoReplays = tour.Bots[:2], maps.Random(0, many), 1, true
	stopIn(tour, "listing maps")
	stopIn(tour, "saving maps")
	run(t, tour)
	tour.Maps = maps.Random(0, many+1)
	for _, task := range []string{"reading maps", "reading games", "passing over played games"} {
		stopIn(tour, task)
	}
	if results, played := run(t, tour); played != 2 || results.Maps != many+1 {
		t.Errorf("the last run played %d games, for %d maps", played, results.Maps)
	}
}

func TestOnlyDifferentGamesNarrowAnInterval(t *testing.T) {
	width := func(rounds int, bots ...tournament.Bot) float64 {
		tour := newTournament("")
		tour.Bots, tour.Rounds = bots, rounds
		results, _ := run(t, tour)
		return results.Standings[0].High - results.Standings[0].Low
	}
	idle, cheat := fixed("idle"), fixed("cheat", engine.Order{Ships: 1})
	if once, often := width(1, idle, cheat), width(30, idle, cheat); once != often {
		t.Errorf("repeating the same games changed the interval from %v to %v", once, often)
	}
	if once, often := width(1, gambler("a"), gambler("b")), width(30, gambler("a"), gambler("b")); often > once/2 {
		t.Errorf("30 times as many games only narrowed the interval from %v to %v", once, often)
	}
}

func TestErrorsAreNeverScored(t *testing.T) {
	for _, cause := range []error{errors.New("on fire"), tournament.ErrUnplayable} {
		tour, calls := newTournament(""), 0
		tour.Jobs, tour.Executor = 1, executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			if calls++; calls == 5 {
				return nil, cause
			}
			return tournament.Local{}.Execute(ctx, job)
		})
		want := 4
		if errors.Is(cause, tournament.ErrUnplayable) {
			want = 23
		}
		if results, err := tour.Run(t.Context()); !errors.Is(err, cause) || !strings.Contains(err.Error(), "b against c on seed:") || results.Games != want {
			t.Errorf("got %d games and error %v, want %d and %v", results.Games, err, want, cause)
		}
	}
}

func TestALongRunKeepsLittle(t *testing.T) {
	games := 100_000
	if testing.Short() {
		games = 2000
	}
	descriptors := func() int {
		if runtime.GOOS == "windows" { // where Wine would show its own
			return 0
		}
		entries, _ := os.ReadDir("/dev/fd")
		return len(entries)
	}
	run(t, newTournament(t.TempDir())) // opens what the runtime keeps open
	goroutines, files := runtime.NumGoroutine(), descriptors()

	tour, peak := newTournament(t.TempDir()), uint64(0)
	tour.Bots, tour.Maps, tour.Rules.Turns, tour.NoReplays = []tournament.Bot{fixed("a"), fixed("b")}, maps.Random(0, games/20), 1, true
	tour.Rounds = 10
	tour.OnProgress = func(p tournament.Progress) {
		if p.Done%1000 == 0 {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			peak = max(peak, stats.HeapInuse)
		}
	}
	if results, _ := run(t, tour); results.Games != games || peak > 60<<20 || descriptors() != files {
		t.Errorf("%d games, %d MB of heap, %d descriptors (%d before)", results.Games, peak>>20, descriptors(), files)
	}
	for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > goroutines; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, %d before", runtime.NumGoroutine(), goroutines)
		}
	}
}

// BenchmarkRun shows whether a game costs the same in a long run as in a short
// one. The games are short, so that the runner's own work shows.
func BenchmarkRun(b *testing.B) {
	for _, games := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			for b.Loop() {
				tour := newTournament(b.TempDir())
				tour.Bots, tour.Maps, tour.NoReplays = tour.Bots[:2], maps.Random(0, games/2), true
				run(b, tour)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*games), "µs/game")
		})
	}
}
