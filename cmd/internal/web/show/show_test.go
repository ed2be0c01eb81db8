package show

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/cmd/internal/course"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// chatter plays games as if their bots had written on every channel.
type chatter struct{}

func (chatter) Execute(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
	r, err := tournament.Local{}.Execute(ctx, job)
	if err == nil {
		r.Turns[0].Stderr[0], r.Turns[0].Stdout[0], r.Turns[0].Notes[0] = "chatter", "chatter", `{"planet":0,"label":"chatter"}`+"\n"
	}
	return r, err
}

func showOf(t *testing.T, dir string) (*Show, string) {
	t.Helper()
	folder, folderErr := tournament.Open(dir)
	ledger, ledgerErr := course.Read(dir)
	check(t, errors.Join(folderErr, ledgerErr))
	s, err := New(t.Context(), dir, folder, ledger)
	check(t, err)
	data, err := json.Marshal(s)
	check(t, err)
	return s, string(data)
}

func TestTheGamesAreWhatTheirReasonsSay(t *testing.T) {
	t.Parallel()
	run := tournament.Tournament{Dir: t.TempDir(), Maps: maps.Random(1, 4), Rules: replay.Rules{Turns: 40}, Executor: chatter{}}
	for _, name := range []string{"bully", "dual", "prospector", "rage", "basicbot"} {
		spec, err := bots.Parse(name)
		check(t, err)
		run.Bots = append(run.Bots, tournament.Bot{Player: referee.Player{Name: name, New: spec.New}, Digest: name})
	}
	results, err := run.Run(t.Context())
	check(t, err)
	rankOf := func(name string) int {
		return results.Standings[slices.IndexFunc(results.Standings, func(s tournament.Standing) bool { return s.Name == name })].Rank
	}

	s, data := showOf(t, run.Dir)
	if len(s.Games) != 3 || strings.Contains(data, "chatter") {
		t.Fatalf("want three games, without their output: %s", data)
	}
	for _, g := range s.Games {
		winner, loser, lowest := rankOf(g.Data.Bots[g.Winner-1]), rankOf(g.Data.Bots[2-g.Winner]), slices.Min(g.Chances).Float()
		if g.Winner == engine.Player2 {
			lowest = 1 - slices.Max(g.Chances).Float()
		}
		holds := map[string]bool{"The top of the table": max(winner, loser) <= 2, "An upset": winner > loser, "A comeback": lowest < 0.4}
		if !holds[g.Reason] || g.Chances[len(g.Chances)-1].Float() != float64(2-g.Winner) {
			t.Errorf("%s: rank %d beats rank %d, with the chances %v", g.Reason, winner, loser, g.Chances)
		}
	}
	if _, again := showOf(t, run.Dir); again != data {
		t.Error("the same folder gives another show")
	}

	ids, err := rundir.ReplayIDs(run.Dir)
	check(t, err)
	for _, id := range ids {
		check(t, os.Truncate(rundir.ReplayPath(run.Dir, id), 20))
	}
	if s, _ := showOf(t, run.Dir); len(s.Games) > 0 || len(s.Standings) != 5 || !strings.Contains(strings.Join(s.Notes, "\n"), "cut short") {
		t.Errorf("with damaged replays it has %d games, and notes %q", len(s.Games), s.Notes)
	}
}

func TestASwingBeatsAStalemateAndThatARout(t *testing.T) {
	t.Parallel()
	swing, stalemate, rout := suspense([]float64{.5, .8, .3, .9, 1}), suspense([]float64{.5, .5, .5, .5, 1}), suspense([]float64{.5, 1, 1, 1, 1})
	if swing <= stalemate || stalemate <= rout {
		t.Errorf("they have the suspense %v, %v and %v", swing, stalemate, rout)
	}
}

func TestEveryTieHasItsRange(t *testing.T) {
	t.Parallel()
	won, rated := rating.Record{Wins: 3, Losses: 1}, rating.Rating{Elo: -12.4}
	for name, test := range map[string]struct {
		standings []tournament.Standing
		want      []Standing
	}{
		"equal ratings": {
			[]tournament.Standing{{Rank: 1}, {Rank: 1}, {Rank: 3, Rating: rated}},
			[]Standing{{1, "", "+0 Elo", 1, 2}, {1, "", "+0 Elo", 1, 2}, {3, "", "-12 Elo", 3, 3}},
		},
		"finals": {
			[]tournament.Standing{{Rank: 1, BestRank: 1, WorstRank: 2, Record: won}, {Rank: 2, BestRank: 1, WorstRank: 2, Record: won}},
			[]Standing{{1, "", "75.0%", 1, 2}, {2, "", "75.0%", 1, 2}},
		},
	} {
		var s Show
		s.addStandings(test.standings)
		if diff := cmp.Diff(test.want, s.Standings); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestOnlyAKeptWinByPlayBetweenCurrentVersionsIsACandidate(t *testing.T) {
	t.Parallel()
	c := &chooser{dir: t.TempDir(), standings: []tournament.Standing{{Name: "ann"}, {Name: "bob"}}}
	check(t, os.Mkdir(rundir.ReplaysDir.In(c.dir), 0o777))
	current := [2]string{"bob", "ann"}
	rows := map[string]replay.Result{
		"won":      {Bots: current, Winner: engine.Player1, Reason: engine.Elimination},
		"not kept": {Bots: current, Winner: engine.Player1, Reason: engine.Elimination},
		"forfeit":  {Bots: current, Winner: engine.Player1, Reason: engine.Forfeit},
		"draw":     {Bots: current, Reason: engine.Elimination},
		"former 1": {Bots: [2]string{"bob@1", "ann"}, Winner: engine.Player1, Reason: engine.Elimination},
		"former 2": {Bots: [2]string{"bob", "ann@1"}, Winner: engine.Player1, Reason: engine.Elimination},
	}
	for id := range rows {
		if id != "not kept" {
			check(t, os.WriteFile(rundir.ReplayPath(c.dir, id), nil, 0o666))
		}
	}
	got, err := c.candidates(func(yield func(*rundir.Game, error) bool) {
		for id, row := range rows {
			yield(&rundir.Game{ID: id, Result: row}, nil)
		}
	})
	check(t, err)
	if diff := cmp.Diff([]*candidate{{id: "won", row: rows["won"], places: [2]int{1, 0}}}, got, cmp.AllowUnexported(candidate{})); diff != "" {
		t.Error(diff)
	}
}
