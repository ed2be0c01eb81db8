package league_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bot returns one that throws a game away with the given chance in a hundred.
func bot(name string, blunders int) tournament.Bot {
	return tournament.Bot{Player: referee.Player{Name: name}, Digest: strconv.Itoa(blunders)}
}

func find(digest string) (referee.Player, bool) {
	blunders, err := strconv.Atoi(digest)
	return referee.Player{New: func(setup engine.Setup) engine.Bot {
		return engine.BotFunc(func(*engine.State) []engine.Order {
			if rand.New(rand.NewPCG(setup.Seed, 0)).IntN(100) < blunders {
				return []engine.Order{{Source: -1}}
			}
			return nil
		})
	}}, err == nil
}

type fixture struct {
	*league.League
	t   *testing.T
	dir string
}

// newLeague makes the first bot the anchor.
func newLeague(t *testing.T, arenas []engine.Map, bots ...tournament.Bot) fixture {
	dir := t.TempDir()
	settings := league.Settings{Rules: replay.Rules{Turns: 1}, Seed: 7}
	f := fixture{must(league.Create(t.Context(), dir, settings, arenas, bots[:1])), t, dir}
	f.add(bots[1:]...)
	return f
}

func (f fixture) add(bots ...tournament.Bot) []league.Change {
	return must(f.Add(f.t.Context(), bots, nil))
}

func (f fixture) play(games int) {
	f.t.Helper()
	if err := f.Run(f.t.Context(), league.Run{Games: games, Find: find, NoReplays: true}); err != nil {
		f.t.Fatal(err)
	}
}

// start runs the league in the background until the function that it returns is called.
func (f fixture) start(run league.Run) (stop func() error) {
	ctx, cancel := context.WithCancel(f.t.Context())
	ended := make(chan error)
	run.Find, run.NoReplays = find, true
	go func() { ended <- f.Run(ctx, run) }()
	return func() error {
		cancel()
		return <-ended
	}
}

func (f fixture) results() *tournament.Results { return must(tournament.Open(f.dir)).Results() }

func (f fixture) games() (games []*rundir.Game) {
	for g, err := range must(tournament.Open(f.dir)).Games() {
		games = append(games, must(g, err))
	}
	return games
}

func (f fixture) table() string {
	var rows []string
	for _, s := range f.results().Standings {
		rows = append(rows, fmt.Sprintf("%s@%d", s.Name, s.Version))
	}
	return strings.Join(rows, " ")
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func expectError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %q", err, want)
	}
}

type executorFunc func(context.Context, tournament.Job) (*replay.Replay, error)

func (f executorFunc) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	return f(ctx, job)
}

func TestANewVersionReplacesTheOldWhoseGamesStay(t *testing.T) {
	f := newLeague(t, nil, bot("mid", 50), bot("ann", 90), bot("bob", 20))
	f.play(200)
	expect(t, "table", f.table(), "bob@1 mid@1 ann@1")
	annsGames := f.results().Standings[2].Games()

	expect(t, "changes", f.add(bot("ann", 0), bot("bob", 20), bot("mid", 1), bot("cy@7", 1)), []league.Change{
		{Name: "ann", Outcome: league.NewVersion, Version: 2},
		{Name: "bob", Outcome: league.Unchanged, Version: 1},
		{Name: "mid", Outcome: league.Refused, Version: 1, Cause: "it is an anchor, which must not change; add it under another name"},
		{Name: "cy@7", Outcome: league.Refused, Cause: "a name cannot be empty or end in @ and a number, which marks a version"},
	})
	expect(t, "table", f.table(), "bob@1 mid@1")
	expect(t, "absence", f.results().Absent[0], rundir.Absence{Name: "ann", Cause: "version 2 has not played yet"})

	f.play(300)
	r := f.results()
	expect(t, "table", f.table(), "ann@2 bob@1 mid@1")
	expect(t, "games", []int{r.Games, r.Former[0].Games(), r.Maps}, []int{500, annsGames, 500})
	expect(t, "names", []string{r.Anchor, r.Former[0].Name}, []string{"mid", "ann@1"})
	expect(t, "the anchor's rating", [3]float64{r.Standings[2].Low, r.Standings[2].Elo, r.Standings[2].High}, [3]float64{})
	if first := f.games()[200]; !slices.Contains(first.Bots[:], "ann") || r.Former[0].Elo > -50 {
		t.Errorf("the next game was %v, and ann@1 has %v", first.Bots, r.Former[0].Rating)
	}
	expect(t, "going back", f.add(bot("ann@1", 90)), []league.Change{{Name: "ann", Outcome: league.NewVersion, Version: 3, Repeats: 1}})
	expect(t, "digest", must(f.Find("ann@2")).Digest, "0")
}

func TestANewcomerMeetsItsNeighbours(t *testing.T) {
	f := newLeague(t, nil, bot("mid", 50), bot("strong1", 0), bot("strong2", 1), bot("weak1", 99), bot("weak2", 100))
	f.play(400)
	f.add(bot("new", 2))
	f.play(200)
	met := map[string]int{}
	for _, g := range f.games() {
		if g.Bots[0] == "new" {
			met[strings.TrimRight(g.Bots[1], "12")]++
		}
	}
	if met["strong"] < 3*max(met["weak"], 5) {
		t.Errorf("its pairs were against %v", met)
	}
}

func TestABrokenVersionLeavesTheLastPlaying(t *testing.T) {
	f := newLeague(t, nil, bot("mid", 50), bot("ann", 0))
	changes := must(f.Add(t.Context(), nil, []rundir.Absence{{Name: "ann", Cause: "no build"}, {Name: "new", Cause: "no start"}}))
	expect(t, "versions", []int{changes[0].Version, changes[1].Version}, []int{1, 0})
	f.play(40)
	r := f.results()
	expect(t, "problem", []string{r.Standings[0].Name, r.Standings[0].Problem}, []string{"ann", "no build"})
	expect(t, "absent", r.Absent, []rundir.Absence{{Name: "new", Cause: "no start"}})

	f.add(bot("ann", 0))
	if err := f.Retire(t.Context(), "new"); err != nil {
		t.Fatal(err)
	}
	if r := f.results(); r.Standings[0].Problem != "" || r.Absent != nil {
		t.Errorf("the problems stay: %+v", r)
	}
}

func TestRetiringAndReturning(t *testing.T) {
	f := newLeague(t, nil, bot("mid", 50), bot("Jose\u0301", 90), bot("bob", 0))
	f.add(bot("José", 85))
	f.play(100)
	before := f.results()
	expectError(t, f.Retire(t.Context(), "bob", "zed"), `no entrant or version named "zed"`)
	expectError(t, f.Retire(t.Context(), "José@1"), "has been replaced")
	expect(t, "table", f.table(), "bob@1 mid@1 José@2")

	if err := f.Retire(t.Context(), "bob"); err != nil {
		t.Fatal(err)
	}
	expect(t, "table", f.table(), "mid@1 José@2")
	expect(t, "rating", f.results().Standings[1].Rating, before.Standings[2].Rating)
	handIn := bot("bob", 0)
	handIn.Submitted = true
	expect(t, "an old hand-in", f.add(handIn), []league.Change{{Name: "bob", Outcome: league.Unchanged}})
	f.play(20)
	expect(t, "by name", f.add(bot("bob", 0)), []league.Change{{Name: "bob", Outcome: league.Returned, Version: 1}})
	expect(t, "bob's games", f.results().Standings[0].Record, before.Standings[0].Record)
}

func TestTheGamesDoNotDependOnTheJobs(t *testing.T) {
	var want []string
	for _, jobs := range []int{1, 3, 50} {
		synctest.Test(t, func(t *testing.T) {
			f := newLeague(t, nil, bot("a", 50), bot("b", 10), bot("c", 30), bot("d", 70), bot("e", 90))
			uneven := executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
				time.Sleep(time.Duration(job.Seed%100) * time.Millisecond)
				return tournament.Local{}.Execute(ctx, job)
			})
			for _, games := range []int{101, 99} {
				if err := f.Run(t.Context(), league.Run{Games: games, Jobs: jobs, Executor: uneven, Find: find, NoReplays: true}); err != nil {
					t.Fatal(err)
				}
			}
			var got []string
			for _, g := range f.games() {
				got = append(got, fmt.Sprint(g.ID, g.Seed, g.Winner))
			}
			slices.Sort(got)
			if want == nil {
				want = got
			}
			expect(t, "games", got, want)
			expect(t, "maps", f.results().Maps, 200)
		})
	}
}

func TestSeatsAlternateOnFreshMaps(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50), bot("b", 40), bot("c", 60), bot("d", 50))
	for _, games := range []int{1, 33, 7, 60} {
		if err := f.Run(t.Context(), league.Run{Games: games, Jobs: 1, Find: find, NoReplays: true}); err != nil {
			t.Fatal(err)
		}
	}
	lastFirst, openers := map[string]string{}, map[bool]int{}
	for _, g := range f.games() {
		matchUp := min(g.Bots[0], g.Bots[1]) + max(g.Bots[0], g.Bots[1])
		switch lastFirst[matchUp] {
		case g.Bots[0]:
			t.Fatalf("%s is player 1 twice in a row against %s", g.Bots[0], g.Bots[1])
		case "":
			openers[g.Bots[0] < g.Bots[1]]++
		}
		lastFirst[matchUp] = g.Bots[0]
	}
	if r := f.results(); r.Maps != 101 || r.WeakLink != nil || len(openers) != 2 {
		t.Errorf("%d maps, the weak link %v, and the earlier entrant is first by %v", r.Maps, r.WeakLink, openers)
	}
}

// Each game of a slow bot outlasts the run.
func TestSlowBotsHoldUpNoOthers(t *testing.T) {
	given := slices.Collect(maps.Random(1, 100))
	for name, test := range map[string]struct {
		jobs, slow int
		arenas     []engine.Map
		learns     bool
	}{
		"many jobs":     {jobs: 32, slow: 1},
		"two jobs":      {jobs: 2, slow: 1},
		"two slow bots": {jobs: 32, slow: 2},
		"given maps":    {jobs: 32, slow: 1, arenas: given},
		"a learner":     {jobs: 32, slow: 1, arenas: given, learns: true},
	} {
		synctest.Test(t, func(t *testing.T) {
			f := newLeague(t, test.arenas, bot("a", 50), bot("b", 49), bot("c", 51), bot("d", 48), bot("e", 52))
			for i := range test.slow {
				f.add(bot("slow"+strconv.Itoa(i), i))
			}
			expect(t, "error", rundir.EditManifest(t.Context(), f.dir, func(m *rundir.Manifest) error {
				m.Bots[m.Find("slow0")].Learns = test.learns
				return nil
			}), nil)
			var busy atomic.Int32
			timed := executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
				busy.Add(1)
				defer busy.Add(-1)
				if strings.Contains(job.Bots[0].Name+job.Bots[1].Name, "slow") {
					<-ctx.Done()
				}
				time.Sleep(time.Second)
				return tournament.Local{}.Execute(ctx, job)
			})
			const span = 20 // It is in seconds, and so in quick games.
			stop := f.start(league.Run{Jobs: test.jobs, Executor: timed})
			time.Sleep(span*time.Second + time.Millisecond)
			games, idle := f.results().Games, test.jobs-int(busy.Load())
			expect(t, "error", stop(), nil)
			if least := span * test.jobs * 2 / 5; games < least || idle > 0 {
				t.Errorf("%s: %d games, want %d, and %d jobs are idle", name, games, least, idle)
			}
		})
	}
}

func TestOwnMapsArePlayedInTurnAndRepeatsEndInIdling(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		arenas := slices.Collect(maps.Random(1, 3))
		f := newLeague(t, append(arenas, arenas[0]), bot("a", 0), bot("b", 0))
		f.play(1)
		f.play(5)
		rounds := func() (rounds []int) {
			for _, g := range f.games() {
				rounds = append(rounds, g.Round)
			}
			return rounds
		}
		expect(t, "rounds", rounds(), []int{1, 1, 1, 1, 1, 1})
		expect(t, "maps", f.results().Maps, 3)

		var said []string
		stop := f.start(league.Run{Notify: func(s string) { said = append(said, s) }})
		time.Sleep(time.Minute)
		expect(t, "error", stop(), nil)
		expect(t, "said", said, []string{"More games would teach little. Waiting for a new bot or version."})
		if r := f.results(); r.Games > 30 || r.Standings[1].Rank != 1 {
			t.Errorf("twins on three maps: %+v", r)
		}
	})
}

func TestAddAndRetireTakeEffectDuringARun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newLeague(t, nil, bot("mid", 50))
		slow := executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			if job.Bots[0].Name == "stuck@1" || job.Bots[1].Name == "stuck@1" {
				<-ctx.Done()
			}
			time.Sleep(100 * time.Millisecond)
			return tournament.Local{}.Execute(ctx, job)
		})
		var said []string
		stop := f.start(league.Run{Jobs: 1, Executor: slow, Notify: func(s string) { said = append(said, s) }})
		time.Sleep(time.Second)
		f.add(bot("stuck", 0))
		time.Sleep(time.Second)
		f.add(bot("stuck", 40))
		time.Sleep(2 * time.Second)
		expectError(t, f.Run(t.Context(), league.Run{}), "in use by another run")
		if err := f.Retire(t.Context(), "stuck"); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Second)
		played := f.results().Games
		time.Sleep(time.Minute)
		expect(t, "error", stop(), nil)
		if r := f.results(); played < 10 || r.Games != played || r.Former[0].Games() != 0 {
			t.Errorf("%d games before retiring, and then %+v", played, r)
		}
		const waiting = "Waiting for two bots that can play."
		expect(t, "said", said, []string{waiting, "stuck@1 joins.", "stuck@1 has been replaced.", "stuck@2 joins.", "stuck@2 has been retired.", waiting})
	})
}

func TestAnInterruptedRunSaysSoUntilTheNext(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50), bot("b", 10))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := f.Run(ctx, league.Run{Games: 30, Jobs: 1, Find: find, OnProgress: func(p league.Progress) {
		if p.Played == 7 {
			cancel()
		}
	}})
	r := f.results()
	expect(t, "error", err, nil)
	expect(t, "games", []int{r.Games, r.Unplayed}, []int{7, 23})
	f.play(1)
	r = f.results()
	expect(t, "games and maps", []int{r.Games, r.Unplayed, r.Maps}, []int{8, 0, 8})
}

func TestBotsThatCannotPlayAreLeftOutAndReported(t *testing.T) {
	lost := bot("lost", 0)
	lost.Digest = "from another release"
	f := newLeague(t, nil, bot("a", 50), bot("b", 10), bot("c", 30), bot("poison", 0), lost)
	failing := executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
		if job.Bots[0].Name == "poison@1" || job.Bots[1].Name == "poison@1" {
			return nil, fmt.Errorf("it kills workers: %w", tournament.ErrUnplayable)
		}
		return tournament.Local{}.Execute(ctx, job)
	})
	err := f.Run(t.Context(), league.Run{Games: 100, Jobs: 1, Executor: failing, Find: find, NoReplays: true})
	expectError(t, err, "lost@1 is left out: this program has no bot")
	expectError(t, err, "poison@1 is left out")
	if r := f.results(); len(r.Standings) != 3 || r.Games != 93 || r.Unplayed != 7 {
		t.Errorf("got %+v", r)
	}
}

func TestAVersionThatWasLeftOutIsTriedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f := newLeague(t, nil, bot("a", 50), bot("b", 10))
		began := time.Now()
		findLate := func(digest string) (referee.Player, bool) {
			player, _ := find(digest)
			return player, digest == "50" || time.Since(began) > time.Minute
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		err := f.Run(ctx, league.Run{Find: findLate, OnProgress: func(p league.Progress) {
			if p.Played > 0 {
				cancel()
			}
		}})
		expect(t, "error", err, nil)
		expect(t, "wait", time.Since(began), 10*time.Minute)
	})
}

func TestFoldersOfTheWrongKindAreRefused(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50))
	expectError(t, f.Run(t.Context(), league.Run{Games: 2, Find: find}), "at least two bots")
	_, err := league.Create(t.Context(), f.dir, f.Settings(), nil, nil)
	expectError(t, err, "already holds")
	_, err = f.Add(t.Context(), []tournament.Bot{bot("x", 1), bot("x", 2)}, nil)
	expectError(t, err, `two bots are named "x"`)
	expect(t, "entrants", must(rundir.ReadManifestIfAny(f.dir)).Entrants(), []string{"a"})

	player, _ := find("0")
	bots := []tournament.Bot{{Player: player}, {Player: player}}
	bots[0].Name, bots[1].Name = "x", "y"
	tour := tournament.Tournament{Bots: bots, Maps: maps.Random(0, 1), Rules: f.Settings().Rules, Seed: 7, Dir: f.dir}
	_, err = tour.Run(t.Context())
	expectError(t, err, "holds a league")
	tour.Dir = t.TempDir()
	must(tour.Run(t.Context()))
	for _, dir := range []string{tour.Dir, t.TempDir(), filepath.Join(f.dir, "missing"), filepath.Join(f.dir, "manifest.json")} {
		if _, err := league.Open(dir); !errors.Is(err, league.ErrNoLeague) {
			t.Errorf("%s: got %v", dir, err)
		}
	}
}

func TestAddsAtOnceAreAllKept(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50))
	done := make(chan struct{})
	for i := range 8 {
		go func() {
			defer func() { done <- struct{}{} }()
			f.add(bot("same", i))
		}()
	}
	for range 8 {
		<-done
	}
	expect(t, "version", must(f.Find("same")).Name, "same@8")
}

func TestALeagueIsMendedLikeATournament(t *testing.T) {
	f := newLeague(t, nil, bot("a", 50), bot("b", 10))
	if err := f.Run(t.Context(), league.Run{Games: 10, Find: find}); err != nil {
		t.Fatal(err)
	}
	want := f.results().Standings
	for _, name := range []string{"games.jsonl", "maps.jsonl"} {
		if err := os.WriteFile(filepath.Join(f.dir, name), []byte("junk\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	must(tournament.Mend(t.Context(), f.dir, nil))
	expect(t, "standings", f.results().Standings, want)
	f.play(2)
	expect(t, "maps", f.results().Maps, 12)
}
