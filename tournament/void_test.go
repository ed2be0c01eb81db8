package tournament_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rundir"
)

// voidAWin has the first game that player 1 won replaced by one that it forfeits, whose row is
// far longer. It returns the game's id.
func voidAWin(t *testing.T, dir string) string {
	t.Helper()
	voider := must(tournament.NewVoider(dir))
	defer voider.Close()
	var row *rundir.Game
	for g, err := range voider.Rows() {
		if row = must(g, err); row.Winner == engine.Player1 {
			break
		}
	}
	job := must(voider.Job(row))
	job.Bots = [2]tournament.Bot{resigner(strings.Repeat("long", 200)), gambler(row.Bots[1])}
	if err := voider.Void(row, must(tournament.Local{}.Execute(t.Context(), job)), "a reason"); err != nil {
		t.Fatal(err)
	}
	return row.ID
}

func forfeits(r *tournament.Results) (count int) {
	for _, s := range r.Standings {
		count += len(s.Faults)
	}
	return count
}

// checkVoided wants a folder of 24 games, in which only the new game is a forfeit.
func checkVoided(t *testing.T, dir string) {
	t.Helper()
	if r := openResults(t, dir); r.Games != 24 || forfeits(r) != 1 || len(r.Voided()) != 1 {
		t.Errorf("the folder has %d games, %d forfeits and %d voided, want 24, 1 and 1", r.Games, forfeits(r), len(r.Voided()))
	}
}

func TestAVoidedGameIsReplacedAndStaysOnRecord(t *testing.T) {
	t.Parallel()
	tour := newTournament(t.TempDir())
	run(t, tour)
	before := t.TempDir()
	must(0, os.CopyFS(before, os.DirFS(tour.Dir)))
	follower := must(tournament.Open(tour.Dir))

	id := voidAWin(t, tour.Dir)
	checkVoided(t, tour.Dir)
	if _, err := follower.Update(t.Context()); !errors.Is(err, tournament.ErrRewritten) {
		t.Errorf("a reader of the old game was told %v", err)
	}
	if v := verify(t, tour.Dir); v.Sound != 24 || v.Problems != nil {
		t.Errorf("verifying found %+v", v)
	}
	v := openResults(t, tour.Dir).Voided()[0]
	if v.Reason != "a reason" || v.Time.IsZero() || v.Old.Winner != engine.Player1 || v.New.Winner != engine.Player2 || v.Old.Bots[0] == v.Old.Bots[1] {
		t.Errorf("the record is %+v", v)
	}
	if !bytes.Equal(must(os.ReadFile(rundir.ReplayPath(before, id))), must(os.ReadFile(rundir.VoidedReplayPath(tour.Dir, v.OldReplay)))) {
		t.Error("the old replay was not kept")
	}

	editLines(t, tour.Dir, "games.jsonl", func(lines [][]byte) { clear(lines) })
	must(tournament.Mend(t.Context(), tour.Dir, nil))
	checkVoided(t, tour.Dir)
}

func TestAVoidingThatIsCutOffCountsAndIsFinished(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ noReplays, oldReplay, oldRow bool }{
		"after the log":                  {oldReplay: true, oldRow: true},
		"after the replay":               {oldRow: true},
		"after the row":                  {},
		"after the log, without replays": {noReplays: true, oldRow: true},
	} {
		for next, finish := range map[string]func(*testing.T, *tournament.Tournament){
			"a run": func(t *testing.T, tour *tournament.Tournament) { run(t, tour) },
			"mend":  func(t *testing.T, tour *tournament.Tournament) { must(tournament.Mend(t.Context(), tour.Dir, nil)) },
		} {
			t.Run(name+", by "+next, func(t *testing.T) {
				tour := newTournament(t.TempDir())
				tour.NoReplays = test.noReplays
				run(t, tour)
				old := openGames(t, tour.Dir)
				id := voidAWin(t, tour.Dir)
				finished := openGames(t, tour.Dir).whole

				log := must(rundir.ReadVoidLog(tour.Dir))
				log.Pending = true
				must(0, log.Write(tour.Dir))
				if test.oldRow {
					old.set(old.whole)
				}
				if test.oldReplay {
					write(t, rundir.ReplayPath(tour.Dir, id), must(os.ReadFile(rundir.VoidedReplayPath(tour.Dir, log.Games[0].OldReplay))))
				}
				check := func() {
					t.Helper()
					checkVoided(t, tour.Dir)
					if v := verify(t, tour.Dir); v.Problems != nil || v.Missing != nil != test.noReplays {
						t.Errorf("verifying found %+v", v)
					}
					if _, err := rundir.ReadReplay(tour.Dir, id, log.Games[0].New.Result); err != nil && !test.noReplays {
						t.Error(err)
					}
				}
				check()
				finish(t, tour)
				check()
				if !bytes.Equal(openGames(t, tour.Dir).whole, finished) || must(rundir.ReadVoidLog(tour.Dir)).Pending {
					t.Error("the games file has not followed the log")
				}
			})
		}
	}
}

// A killed run leaves a mark at the end of its games. If that stayed where it was, it could come to
// lie before some games without replays, which the next run would take for damaged and drop.
func TestVoidingAfterAKilledRunLosesNoGame(t *testing.T) {
	t.Parallel()
	tour := newTournament(t.TempDir())
	tour.NoReplays = true
	run(t, tour)
	write(t, rundir.UnsyncedFile.In(tour.Dir), fmt.Appendf(nil, `{"from_byte": %d, "replays": true}`, len(openGames(t, tour.Dir).whole)))
	voidAWin(t, tour.Dir)
	if _, played := run(t, tour); played != 0 {
		t.Errorf("the next run played %d games again", played)
	}
}

func TestAVoiderKeepsOthersOut(t *testing.T) {
	t.Parallel()
	tour := newTournament(t.TempDir())
	run(t, tour)
	voider := must(tournament.NewVoider(tour.Dir))
	defer voider.Close()
	_, runErr := tour.Run(t.Context())
	if _, err := tournament.NewVoider(tour.Dir); !errors.Is(err, tournament.ErrInUse) || !errors.Is(runErr, tournament.ErrInUse) {
		t.Errorf("another voider was told %v, and a run %v", err, runErr)
	}
}

func TestTheStoredVoidLogIsReadOrRefused(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(0, os.CopyFS(dir, os.DirFS("testdata/voided-v1")))
	v := openResults(t, dir).Voided()[0]
	if times := v.Old.Faults[0].Times; v.Reason != "the machine was asleep" || v.New.Reason != engine.TurnLimit || times.At.IsZero() || times.Processor == nil {
		t.Errorf("the sample reads as %+v", v)
	}
	if v := verify(t, dir); v.Sound != 2 || v.Problems != nil {
		t.Errorf("verifying the sample found %+v", v)
	}
	path := rundir.VoidedFile.In(dir)
	sample := string(must(os.ReadFile(path)))
	for _, test := range []struct{ old, new, want string }{
		{`"version": 1`, `"version": 2`, "upgrade planetwars"},
		{`"player": 1`, `"player": 3`, "voided.json is damaged"},
		{v.Old.ID, "../../0123456789", "voided.json is damaged"},
		{`"games": [`, `"games": `, "voided.json is damaged"},
	} {
		write(t, path, []byte(strings.Replace(sample, test.old, test.new, 1)))
		if _, err := tournament.Open(dir); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s, the error is %v", test.new, err)
		}
	}
}
