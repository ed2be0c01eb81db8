package tune_test

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
	"github.com/planetwars/planetwars/tournament/tune"
)

// testdata/v3 is a finished tuning of format version 3. It must never change.
func TestVersion3OpensWholeAndGivesItsAnswer(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v3")); err != nil {
		t.Fatal(err)
	}
	if results := must(tournament.Open(dir)).Results(); results.Games != 20 || len(results.Standings) != 5 {
		t.Errorf("it has %d games of %d bots", results.Games, len(results.Standings))
	}

	tuning := &tune.Tuning{
		Bot: named("mine"), Against: []tournament.Bot{named("rival")},
		Params: parseAll("d=50:0:100"), Games: 20, Rules: replay.DefaultRules(), Dir: dir,
	}
	tuning.Bot.Digest = "bundled:1:basicbot --dist-factor {d}"
	tuning.Against[0].Digest = "bundled:1:basicbot"
	failAfter(tuning, 0, os.ErrInvalid)
	if got := run(t, tuning); got.Values["d"] != 54 || !got.Finished || got.Check.Losses != 2 {
		t.Errorf("got %v and %+v", got.Values, got.Check)
	}
}

// testdata/v4 is a finished tuning of format version 4. It must never change.
func TestVersion4GivesItsAnswer(t *testing.T) {
	tuning := smallTuning(t.TempDir())
	if err := os.CopyFS(tuning.Dir, os.DirFS("testdata/v4")); err != nil {
		t.Fatal(err)
	}
	tuning.Games = 0
	failAfter(tuning, 0, os.ErrInvalid)
	if got := run(t, tuning); got.Values["d"] != 319 || !got.Finished || got.Trials.Games != 16 {
		t.Errorf("got %v and %+v", got.Values, got.Trials)
	}
}

func smallTuning(dir string) *tune.Tuning {
	return &tune.Tuning{Bot: bundled("max2"), Params: parseAll("d=50:0:1000"), Games: 20, Rules: replay.Rules{Turns: 200}, Dir: dir, NoReplays: true}
}

// beginAsVersion3 gives a tuning a folder of that version. It needs a game, which the tuning will not use.
func beginAsVersion3(t *testing.T, tuning *tune.Tuning) *tune.Tuning {
	t.Helper()
	tuning.Dir, tuning.NoReplays = t.TempDir(), true
	first := *tuning
	first.Jobs = 1
	failAfter(&first, 1, os.ErrClosed)
	if _, err := first.Run(t.Context()); !errors.Is(err, os.ErrClosed) {
		t.Fatal(err)
	}
	manifest := must(rundir.ReadManifest(tuning.Dir))
	manifest.MapPerGame = false
	if err := manifest.Write(tuning.Dir); err != nil {
		t.Fatal(err)
	}
	return tuning
}

func TestVersion3GoesOnAsItBegan(t *testing.T) {
	tuning := beginAsVersion3(t, newTuning(""))
	tuning.Games = 0
	got := run(t, tuning)
	if results := must(tournament.Open(tuning.Dir)).Results(); got.Values.String() != "a=48 b=0.11" || results.Games != 401 || results.Maps != 201 {
		t.Errorf("got %v from %d games on %d maps", got.Values, results.Games, results.Maps)
	}
}

func TestEachGameStoresItsValuesAsFields(t *testing.T) {
	tuning := &tune.Tuning{
		Bot: named("mine"), Against: []tournament.Bot{named("rival")},
		Params: parseAll("d=50:0:100"), Games: 20, Rules: replay.DefaultRules(), Dir: t.TempDir(), NoReplays: true,
		Executor: dice(func(p referee.Params) float64 { return p["d"] }),
	}
	played := map[string][2]referee.Params{}
	play := tuning.Executor
	tuning.Jobs, tuning.Executor = 1, executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
		played[job.ID] = [2]referee.Params{job.Bots[0].Params, job.Bots[1].Params}
		return play.Execute(ctx, job)
	})
	run(t, tuning)
	folder, rows := must(tournament.NewFolder(tuning.Dir)), 0
	for g := range folder.Rows() {
		rows++
		g.Bots = [2]string{"renamed", "too"}
		seats := must(folder.Seats(g))
		if diff := cmp.Diff(played[g.ID], [2]referee.Params{seats[0].Params, seats[1].Params}); diff != "" {
			t.Errorf("game %s (-played +stored):\n%s", g.ID, diff)
		}
	}
	if rows == 0 || rows != len(played) {
		t.Errorf("%d games were played, and %d stored", len(played), rows)
	}
}
