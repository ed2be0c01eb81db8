package league_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/league"
	"github.com/planetwars/planetwars/tournament/program"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
)

// testdata/v2 is a league of format version 2. It must never change.
func TestVersion2OpensWholeAndRuns(t *testing.T) {
	f := fixture{t: t, dir: t.TempDir()}
	if err := os.CopyFS(f.dir, os.DirFS("testdata/v2")); err != nil {
		t.Fatal(err)
	}
	f.League = must(league.Open(f.dir))
	r := f.results()
	expect(t, "table", f.table(), "basicbot@1 mine@2")
	expect(t, "names", []string{r.Anchor, r.Former[0].Name, r.Former[1].Name}, []string{"basicbot", "mine@1", "max2"})
	expect(t, "the anchor's record", r.Standings[0].Record, rating.Record{Wins: 2, Draws: 3, Losses: 2})
	expect(t, "problem", r.Standings[1].Problem, "it does not start: crash: it ended with exit status 1 (bot.sh, run by bash)")
	expect(t, "repair", must(tournament.Mend(t.Context(), f.dir, nil)), &tournament.Repair{Games: 7})
	expect(t, "the first version", must(program.KeptIn(f.dir, must(f.Find("mine@1"))).Find()).Name(), "mine@1")

	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("its bots need bash")
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	idle := func(string) (referee.Player, bool) { return find("0") }
	expect(t, "error", f.Run(t.Context(), league.Run{Games: 2, Find: idle}), nil)
	expect(t, "mine's record", f.results().Standings[1].Record, rating.Record{Draws: 2, Losses: 2})
}

// The first release would take each version for an entrant, and the second would play
// fresh maps in both seats.
func TestALeagueIsWrittenAsTheLowestVersionThatIsSafe(t *testing.T) {
	for want, arenas := range map[int][]engine.Map{2: slices.Collect(maps.Random(1, 1)), 4: nil} {
		f := newLeague(t, arenas, bot("a", 0))
		var manifest struct{ Version int }
		expect(t, "error", json.Unmarshal(must(os.ReadFile(filepath.Join(f.dir, "manifest.json"))), &manifest), nil)
		expect(t, "version", manifest.Version, want)
	}
}

// Each of these leagues has five games on fresh maps, between max2 and rage. Neither may ever change.
func TestFreshMapsResumeAsTheyBegan(t *testing.T) {
	for sample, want := range map[string][]int{"testdata/v2-fresh": {3, 5}, "testdata/v4": {5, 10}} {
		f := fixture{t: t, dir: t.TempDir()}
		if err := os.CopyFS(f.dir, os.DirFS(sample)); err != nil {
			t.Fatal(err)
		}
		f.League = must(league.Open(f.dir))
		before := f.results().Maps
		idle := func(string) (referee.Player, bool) { return find("0") }
		expect(t, "error", f.Run(t.Context(), league.Run{Games: 5, Find: idle}), nil)
		expect(t, sample+": maps", []int{before, f.results().Maps}, want)
		asFirst := 0
		for _, g := range f.games() {
			if g.Bots[0] == "max2" {
				asFirst++
			}
		}
		expect(t, sample+": max2's games as player 1", asFirst, 5)
	}
}
