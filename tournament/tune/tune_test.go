package tune_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/tune"
)

type executorFunc func(context.Context, tournament.Job) (*replay.Replay, error)

func (f executorFunc) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	return f(ctx, job)
}

// dice decides each game by its seed and the bots' Elo. An opponent has no values.
func dice(elo func(referee.Params) float64) executorFunc {
	return func(_ context.Context, job tournament.Job) (*replay.Replay, error) {
		lead := elo(job.Bots[0].Params) - elo(job.Bots[1].Params)
		result := replay.Result{Winner: engine.Player2, Hash: fmt.Sprintf("%016x", job.Seed)}
		if rand.New(rand.NewPCG(job.Seed, 0)).Float64() < 1/(1+math.Pow(10, -lead/400)) {
			result.Winner = engine.Player1
		}
		return &replay.Replay{Start: job.Map.Start, Result: result}, nil
	}
}

func named(name string) tournament.Bot { return tournament.Bot{Player: referee.Player{Name: name}} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parseAll(specs ...string) (params []tune.Param) {
	for _, spec := range specs {
		params = append(params, must(tune.ParseParam(spec)))
	}
	return params
}

func newTuning(dir string) *tune.Tuning {
	slope := func(values referee.Params) float64 { return 10*values["a"] - 100*values["b"] }
	return &tune.Tuning{
		Bot: named("bot"), Params: parseAll("a=10:0:50", "b=1.0:0.0:3.0"), Games: 400,
		Rules: replay.Rules{Turns: 20}, Seed: 1, Dir: dir, NoReplays: true, Executor: dice(slope), Jobs: 1,
	}
}

func run(t *testing.T, tuning *tune.Tuning) *tune.Result {
	t.Helper()
	result, err := tuning.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// The values are pinned, so that another platform or a change of method shows.
func TestGoldenValues(t *testing.T) {
	got := run(t, newTuning(""))
	if got.Values.String() != "a=47 b=0.09" || got.Trials.Games != 320 || got.Check.Games() != 80 || got.Check.Verdict != rating.Better {
		t.Errorf("got %v after %d games, and %+v", got.Values, got.Trials.Games, got.Check)
	}
	if first, last := got.Path[0], got.Path[len(got.Path)-1]; first.Games != 0 || first.Values[0] != 10 || last.Games != 320 {
		t.Errorf("the path runs from %v to %v", first, last)
	}
}

func TestTheResultIsTheSameAtAnyParallelism(t *testing.T) {
	for _, opponents := range [][]tournament.Bot{nil, {named("x"), named("y")}} {
		var want *tune.Result
		for _, jobs := range []int{1, 3, 500} {
			tuning := newTuning("")
			tuning.Against, tuning.Jobs = opponents, jobs
			got := run(t, tuning)
			if diff := cmp.Diff(want, got); want != nil && diff != "" {
				t.Errorf("%d jobs changed it:\n%s", jobs, diff)
			}
			want = got
		}
	}
}

// failAfter has a tuning's games fail once so many have begun, and counts them.
func failAfter(tuning *tune.Tuning, games int64, cause error) *atomic.Int64 {
	begun, executor := new(atomic.Int64), tuning.Executor
	if executor == nil {
		executor = tournament.Local{}
	}
	tuning.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
		if begun.Add(1) > games {
			return nil, cause
		}
		return executor.Execute(ctx, job)
	})
	return begun
}

func TestAResumedTuningEndsTheSame(t *testing.T) {
	want, dir := run(t, newTuning("")), t.TempDir()
	for _, stop := range []struct {
		games    int64
		cause    error
		searched bool
	}{{101, os.ErrClosed, false}, {50, tournament.ErrUnplayable, false}, {200, os.ErrClosed, true}} {
		tuning := newTuning(dir)
		failAfter(tuning, stop.games, stop.cause)
		got, err := tuning.Run(t.Context())
		if !errors.Is(err, stop.cause) || got.Finished || got.Searched != stop.searched || got.Check.Verdict != rating.Undecided {
			t.Fatalf("after %d more games: %v, %+v", stop.games, err, got)
		}
	}
	for _, missing := range []int64{49, 0} {
		tuning := newTuning(dir)
		tuning.Jobs = 7
		begun := failAfter(tuning, math.MaxInt64, nil)
		if diff := cmp.Diff(want, run(t, tuning)); diff != "" || begun.Load() != missing {
			t.Errorf("it played %d games, want %d:\n%s", begun.Load(), missing, diff)
		}
	}
}

func TestAGameCountsOnlyForTheValuesThatPlayedIt(t *testing.T) {
	dir := t.TempDir()
	run(t, newTuning(dir))

	// The first ten trials are lost, and go otherwise when played again.
	games := filepath.Join(dir, "games.jsonl")
	kept := strings.SplitAfter(string(must(os.ReadFile(games))), "\n")[20:]
	if err := os.WriteFile(games, []byte(strings.Join(kept, "")), 0o666); err != nil {
		t.Fatal(err)
	}
	contrary := dice(func(values referee.Params) float64 { return -1000 * values["a"] })
	resumed, fresh := newTuning(dir), newTuning("")
	resumed.Executor, fresh.Executor = contrary, contrary
	if diff := cmp.Diff(run(t, fresh), run(t, resumed)); diff != "" {
		t.Error(diff)
	}
}

func TestAFolderRefusesAnyChange(t *testing.T) {
	dir := t.TempDir()
	original := func() *tune.Tuning {
		tuning := newTuning(dir)
		tuning.Against = []tournament.Bot{named("x")}
		return tuning
	}
	run(t, original())
	for want, change := range map[string]func(*tune.Tuning){
		"the seed was 1 and is now 2":                func(t *tune.Tuning) { t.Seed = 2 },
		"the number of games was 400 and is now 800": func(t *tune.Tuning) { t.Games = 800 },
		"b=1.0:0.0:3.0 and are now a=10:0:60 b=":     func(t *tune.Tuning) { t.Params[0].Max = 60 },
		`the bot "bot" has changed`:                  func(t *tune.Tuning) { t.Bot.Digest = "other" },
		`the opponent "x" is now "y"`:                func(t *tune.Tuning) { t.Against[0] = named("y") },
		"opponents was 1 and is now 0":               func(t *tune.Tuning) { t.Against = nil },
		`the turn time of "x" was 0s and is now 1µs`: func(t *tune.Tuning) { t.Against[0].TurnTime = 1000 },
	} {
		tuning := original()
		change(tuning)
		_, err := tuning.Run(t.Context())
		if changed, ok := errors.AsType[*tournament.ChangeError](err); !ok || !strings.Contains(changed.Change, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATuningWithoutGamesMayChange(t *testing.T) {
	dir := t.TempDir()
	failed := newTuning(dir)
	failed.Against = []tournament.Bot{named("x")}
	failAfter(failed, 0, os.ErrClosed)
	if _, err := failed.Run(t.Context()); !errors.Is(err, os.ErrClosed) {
		t.Fatal(err)
	}
	if diff := cmp.Diff(run(t, newTuning("")), run(t, newTuning(dir))); diff != "" {
		t.Error(diff)
	}
}

func TestMostGamesHaveAMapOfTheirOwn(t *testing.T) {
	tuning, gamesOn := newTuning(""), map[string]int{}
	tuning.OnGame = func(g *rundir.Game) { gamesOn[g.MapID]++ }
	run(t, tuning)
	if most := slices.Max(slices.Collect(maps.Values(gamesOn))); len(gamesOn) < tuning.Games*9/10 || most > 2 {
		t.Errorf("%d games used %d maps, and one had %d", tuning.Games, len(gamesOn), most)
	}
}

func TestItClimbsOnTheMarginButChecksOnWins(t *testing.T) {
	tuning := newTuning("")
	tuning.Against = []tournament.Bot{named("weak")}
	tuning.Executor = executorFunc(func(_ context.Context, job tournament.Job) (*replay.Replay, error) {
		seat := slices.IndexFunc(job.Bots[:], func(b tournament.Bot) bool { return b.Params != nil })
		result := replay.Result{Winner: engine.Player(seat + 1), Turns: 20, Ships: [2]int{100, 100}}
		result.Ships[seat] += 1 + 10*int(job.Bots[seat].Params["a"])
		result.Hash = fmt.Sprint(result.Ships[seat])
		return &replay.Replay{Start: job.Map.Start, Result: result}, nil
	})
	if got := run(t, tuning); got.Values["a"] < 20 || got.Check.Verdict != rating.Undecided || !got.Check.OneSided {
		t.Errorf("got %v and %+v", got.Values, got.Check)
	}
}

func TestEveryValueIsPossible(t *testing.T) {
	tuning := newTuning("")
	tuning.Params = parseAll("flag=0:0:1", "n=-1:-3:4", "x=0.00015:0.00015:0.00071")
	seen := map[string]bool{}
	tuning.Executor = dice(func(v referee.Params) float64 {
		if v["flag"] != 0 && v["flag"] != 1 || v["n"] != math.Trunc(v["n"]) || v["n"] < -3 || v["n"] > 4 || v["x"] < 0.00015 || v["x"] > 0.00071 {
			t.Errorf("it played %v", v)
		}
		seen[fmt.Sprint(v["flag"])] = true
		return 200*v["flag"] - 100*math.Abs(v["n"]-2)
	})
	if got := run(t, tuning).Values; got["flag"] != 1 || got["n"] != 2 || len(seen) != 2 {
		t.Errorf("got %v", got)
	}
}

func TestBadTunings(t *testing.T) {
	inProcess := func(engine.Setup) engine.Bot { return nil }
	noZero := func(values referee.Params) (referee.Player, error) {
		if values["a"] == 0 {
			return referee.Player{}, errors.New("no zero")
		}
		return referee.Player{}, nil
	}
	for want, spoil := range map[string]func(*tune.Tuning){
		"no parameter":             func(t *tune.Tuning) { t.Params = nil },
		"a is given twice":         func(t *tune.Tuning) { t.Params[1].Name = "a" },
		"differ only in case":      func(t *tune.Tuning) { t.Params[1].Name = "A" },
		"must be whole":            func(t *tune.Tuning) { t.Params[0].Start = 0.5 },
		"within ±10^15":            func(t *tune.Tuning) { t.Params[1].Max = math.NaN() },
		"takes 10 to":              func(t *tune.Tuning) { t.Games = 9 },
		`two bots are named "bot"`: func(t *tune.Tuning) { t.Against = []tournament.Bot{named("bot")} },
		"takes no parameters":      func(t *tune.Tuning) { t.Bot.New = inProcess },
		"with a=0 b=0: no zero":    func(t *tune.Tuning) { t.Bot.Vary = noZero },
	} {
		tuning := newTuning("")
		spoil(tuning)
		if result, err := tuning.Run(t.Context()); result != nil || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestParseParam(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"r=10:0:50", "r=10:0:50"},
		{" g = 1:0:3. \r", "g=1.0:0.0:3.0"},
		{"_x9=-.5:-1:+1", "_x9=-0.5:-1.0:1.0"},
		{"r=010:0:50", "r=10:0:50"},
		{"r", "NAME=START:MIN:MAX"},
		{"r=1:2", "NAME=START:MIN:MAX"},
		{"=1:0:2", "must be letters"},
		{"a-b=1:0:2", "must be letters"},
		{"r=1e1:0:50", "plain decimal"},
		{"r=NaN:0:1", "plain decimal"},
		{"r=1,5:0:2", "plain decimal"},
		{"r=0x1:0:2", "plain decimal"},
		{"r=0:10:50", "START must be"},
		{"r=0:50:10", "MIN must be less"},
		{"r=1:1:1", "MIN must be less"},
		{"r=0:0:10000000000000000", "within"},
	} {
		p, err := tune.ParseParam(test.text)
		if err == nil && p.String() != test.want || err != nil && !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q gave %v and %v, want %q", test.text, p, err, test.want)
		}
	}
}
