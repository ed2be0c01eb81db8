package tune_test

import (
	"os"
	"testing"

	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/replay"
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
