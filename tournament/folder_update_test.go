package tournament_test

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/rundir"
)

func update(t *testing.T, f *tournament.Folder) (changed bool) {
	t.Helper()
	changed, err := f.Update(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return changed
}

func openResults(t *testing.T, dir string) *tournament.Results {
	t.Helper()
	folder, err := tournament.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return folder.Results()
}

// A journal is a folder's file of lines, which a test can set to any text.
type journal struct {
	t     *testing.T
	path  string
	whole []byte // as the run left it
}

func openGames(t *testing.T, dir string) journal {
	t.Helper()
	path := filepath.Join(dir, "games.jsonl")
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return journal{t, path, whole}
}

func (j journal) set(parts ...[]byte) {
	j.t.Helper()
	if err := os.WriteFile(j.path, slices.Concat(parts...), 0o666); err != nil {
		j.t.Fatal(err)
	}
}

func (j journal) lines() [][]byte { return slices.Collect(bytes.Lines(j.whole)) }

func TestAnUpdateAgreesWithOpenAsAFolderGrows(t *testing.T) {
	dir := t.TempDir()
	tour := newTournament(dir)
	tour.Bots = append(tour.Bots, fixed("cheat", engine.Order{Source: -1}))
	run(t, tour)
	games := openGames(t, dir)

	var ids []string
	knownMaps := map[string]bool{}
	f := must(tournament.NewFolder(dir))
	f.KeepHistory, f.OnMap = true, func(id string, _ *engine.State) { knownMaps[id] = true }
	f.OnGame = func(g *rundir.Game) {
		ids = append(ids, g.ID)
		if !knownMaps[g.MapID] {
			t.Errorf("the game %s came before its map", g.ID)
		}
	}
	var earlier, earlierWant *tournament.Results
	ratingsAfter := map[int]map[string]rating.Rating{}
	const step = 150 // under a line, so that most reads end in a torn one, and some find nothing new
	for length := 0; length < len(games.whole)+step; length += step {
		games.set(games.whole[:min(length, len(games.whole))])
		before := len(ids)
		if changed := update(t, f); length > 0 && changed != (len(ids) > before) {
			t.Fatalf("at %d bytes, changed is %v after %d new games", length, changed, len(ids)-before)
		}
		if earlier != nil {
			checkSame(t, earlierWant, earlier)
			if !cmp.Equal(maps.Collect(earlierWant.ByMap()), maps.Collect(earlier.ByMap())) {
				t.Fatal("an update changed the tables by map of earlier results")
			}
		}
		earlier, earlierWant = f.Results(), openResults(t, dir)
		ratingsAfter[earlier.Games] = map[string]rating.Rating{}
		for _, s := range earlierWant.Standings {
			ratingsAfter[earlier.Games][s.Name] = s.Rating
		}
	}
	checkSame(t, earlierWant, earlier)
	if slices.Sort(ids); len(ids) != 48 || len(slices.Compact(ids)) != 48 {
		t.Errorf("it was told of %d games", len(ids))
	}

	history := f.History()
	if len(history) < 16 || len(history) > 32 {
		t.Errorf("the history has %d moments", len(history))
	}
	for _, moment := range history {
		if diff := cmp.Diff(ratingsAfter[moment.Games], moment.Ratings); diff != "" {
			t.Errorf("after %d games (-then +history):\n%s", moment.Games, diff)
		}
	}
	atOnce := must(tournament.NewFolder(dir))
	atOnce.KeepHistory = true
	update(t, atOnce)
	if diff := cmp.Diff(atOnce.History(), history); diff != "" {
		t.Errorf("the history (-read at once +as it grew):\n%s", diff)
	}
}

func TestAnUpdateNoticesWhatIsNoLongerSo(t *testing.T) {
	for name, change := range map[string]func(*testing.T, string){
		"a bot is renamed": func(t *testing.T, dir string) {
			tour := newTournament(dir)
			tour.Bots[0].Name, tour.Bots[0].Digest = "renamed", "a"
			run(t, tour)
		},
		"a map is renamed": func(t *testing.T, dir string) {
			tour := newTournament(dir)
			arenas := slices.Collect(tour.Maps)
			arenas[2].Name = "renamed"
			tour.Maps = slices.Values(arenas)
			run(t, tour)
		},
		"the anchor changes": func(t *testing.T, dir string) {
			tour := newTournament(dir)
			tour.Anchor = "b"
			run(t, tour)
		},
		"the last game is dropped": func(t *testing.T, dir string) {
			games := openGames(t, dir)
			games.set(games.lines()[:23]...)
		},
		"the last games are played again in another order": func(t *testing.T, dir string) {
			games := openGames(t, dir)
			lines := games.lines()
			lines[22], lines[23] = lines[23], lines[22]
			games.set(lines...)
		},
		"the journal is replaced by one that ends alike": func(t *testing.T, dir string) {
			games := openGames(t, dir)
			if err := os.Rename(games.path, games.path+".old"); err != nil {
				t.Fatal(err)
			}
			lines := games.lines()
			lines[0], lines[1] = lines[1], lines[0]
			games.set(lines...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			run(t, newTournament(dir))
			f := must(tournament.Open(dir))
			change(t, dir)
			if _, err := f.Update(t.Context()); !errors.Is(err, tournament.ErrRewritten) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestAnUpdateStopsAtDamageAndGoesOnOnceItIsGone(t *testing.T) {
	told := 0
	dir := t.TempDir()
	want, _ := run(t, newTournament(dir))
	f := must(tournament.NewFolder(dir))
	f.OnGame = func(*rundir.Game) { told++ }
	games := openGames(t, dir)
	games.set(append(games.lines()[:10], []byte("{}\n"))...)
	for range 2 {
		if _, err := f.Update(t.Context()); !errors.Is(err, tournament.ErrDamaged) || !strings.Contains(err.Error(), "games.jsonl:11:") {
			t.Fatalf("got %v", err)
		}
	}
	games.set(games.whole, games.lines()[3]) // a repeated line counts once
	update(t, f)
	checkSame(t, want, f.Results())
	if told != 24 {
		t.Errorf("it was told of %d games", told)
	}
}

func TestNamesThatLoseBytesInTheFolderStayApart(t *testing.T) {
	tour := newTournament(t.TempDir())
	tour.Bots = []tournament.Bot{gambler("a\xfe"), gambler("a\xff")}
	arenas := slices.Collect(tour.Maps)[:2]
	arenas[0].Name, arenas[1].Name = "m\xfe", "m\xff"
	tour.Maps = slices.Values(arenas)
	run(t, tour)
	results := openResults(t, tour.Dir)
	names := slices.AppendSeq([]string{results.Standings[0].Name, results.Standings[1].Name}, maps.Keys(maps.Collect(results.ByMap())))
	if slices.Sort(names); !slices.Equal(names, []string{"a\ufffd", "a\ufffd#2", "m\ufffd", "m\ufffd#2"}) {
		t.Errorf("got %q", names)
	}
}
