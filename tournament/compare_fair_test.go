package tournament_test

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/bots"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament"
	"github.com/planetwars/planetwars/tournament/rating"
	"github.com/planetwars/planetwars/tournament/referee"
	"github.com/planetwars/planetwars/tournament/replay"
)

var usualTest = rating.SPRT{Elo1: 20}

// duelOf returns a comparison of bundled bots, of which any after the second are opponents.
func duelOf(t *testing.T, dir string, names ...string) *tournament.Tournament {
	t.Helper()
	tour := &tournament.Tournament{Maps: maps.Random(0, maps.MaxRandom), Rules: replay.Rules{Turns: 60}, Dir: dir, NoReplays: true, Jobs: 1}
	for i, name := range names {
		spec, err := bots.Parse(name)
		if err != nil {
			t.Fatal(err)
		}
		tour.Bots = append(tour.Bots, tournament.Bot{Player: referee.Player{Name: name + string(rune('1'+i)), New: spec.New}})
	}
	if len(names) > 2 {
		tour.Gauntlet = 2
	}
	return tour
}

func compareFresh(t *testing.T, tour *tournament.Tournament, maxGames int) *tournament.Comparison {
	t.Helper()
	got, err := tour.CompareOnFairMaps(t.Context(), usualTest, maxGames)
	if err != nil {
		t.Fatal(err)
	}
	return got
}

// stored returns the results of a folder, and how many maps it holds.
func stored(t *testing.T, dir string) (results *tournament.Results, mapCount int) {
	t.Helper()
	folder, err := tournament.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	for range folder.Maps() {
		mapCount++
	}
	return folder.Results(), mapCount
}

func TestFreshMapsAreSharedOnlyWhereThatHelps(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		bots        []string
		verdict     rating.Verdict
		identical   bool
		games, maps int
	}{
		{[]string{"max2", "bully"}, rating.Better, false, 12, 10},
		{[]string{"bully", "max2"}, rating.NotBetter, false, 12, 10},
		{[]string{"dual", "dual"}, rating.NotBetter, true, 102, 51}, // The seat decides most of these games.
		{[]string{"dual", "dual", "prospector"}, rating.NotBetter, true, 204, 102},
	} {
		dir := t.TempDir()
		got := compareFresh(t, duelOf(t, dir, test.bots...), 10_000)
		results, mapCount := stored(t, dir)
		if got.Verdict != test.verdict || got.Identical != test.identical || results.Games != test.games || mapCount != test.maps {
			t.Errorf("%q stored %d games on %d maps, and gave %+v", test.bots, results.Games, mapCount, got)
		}
	}
}

func TestAFreshComparisonIsTheSameAtAnyJobsAndAfterInterruptions(t *testing.T) {
	t.Parallel()
	for _, names := range [][]string{{"dual", "prospector"}, {"random", "random"}, {"dual", "bully", "prospector", "rage"}} {
		for seed := range uint64(3) {
			plain := duelOf(t, "", names...)
			plain.Maps = maps.Random(seed, 100)
			want := compareFresh(t, plain, 80)

			tour := duelOf(t, t.TempDir(), names...)
			tour.Maps, tour.Jobs = plain.Maps, 16
			var begun atomic.Int64
			tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
				if begun.Add(1) == 11 {
					return nil, os.ErrClosed
				}
				return tournament.Local{}.Execute(ctx, job)
			})
			if _, err := tour.CompareOnFairMaps(t.Context(), usualTest, 80); !errors.Is(err, os.ErrClosed) {
				t.Fatalf("%q was not interrupted: %v", names, err)
			}
			if diff := cmp.Diff(want, compareFresh(t, tour, 80)); diff != "" {
				t.Errorf("%q with seed %d (-plain +resumed):\n%s", names, seed, diff)
			}
			if results, mapCount := stored(t, tour.Dir); results.Maps > mapCount {
				t.Errorf("%q played %d maps and stored %d", names, results.Maps, mapCount)
			}
		}
	}
}

func TestAFreshComparisonGoesOnPastAnUnplayableGame(t *testing.T) {
	for _, unplayable := range []int{1, 8} {
		tour, offered := duelOf(t, "", "max2", "bully"), 0
		tour.Executor = executorFunc(func(ctx context.Context, job tournament.Job) (*replay.Replay, error) {
			if offered++; offered == unplayable {
				return nil, tournament.ErrUnplayable
			}
			return tournament.Local{}.Execute(ctx, job)
		})
		got, err := tour.CompareOnFairMaps(t.Context(), usualTest, 1000)
		if !errors.Is(err, tournament.ErrUnplayable) || got.Verdict != rating.Better || offered != got.Games()+2 {
			t.Errorf("it offered %d games and counted %d, with verdict %s and error %v", offered, got.Games(), got.Verdict, err)
		}
	}
}

func TestAFairMapCountsOnce(t *testing.T) {
	tour, few := duelOf(t, "", "max2", "bully"), slices.Collect(maps.Random(0, 5))
	tour.Maps = slices.Values(slices.Repeat(few, 10))
	if got := compareFresh(t, tour, 100); got.Verdict != rating.Undecided || got.Games() != 6 {
		t.Errorf("five maps gave %+v", got)
	}
}

func TestAFolderThatBeganWithSharedMapsKeepsThem(t *testing.T) {
	whole, begun := duelOf(t, "", "max2", "bully"), duelOf(t, t.TempDir(), "max2", "bully")
	whole.Maps, begun.Maps = maps.Random(0, 100), maps.Random(0, 3)
	want, err := whole.Compare(t.Context(), usualTest)
	if _, beginErr := begun.Compare(t.Context(), usualTest); err != nil || beginErr != nil {
		t.Fatal(err, beginErr)
	}
	begun.Maps = whole.Maps
	if diff := cmp.Diff(want, compareFresh(t, begun, 200)); diff != "" || want.Games() != 24 {
		t.Errorf("it took %d games (-whole +resumed):\n%s", want.Games(), diff)
	}
}

func TestAComparisonStoresOnlyTheGivenMapsThatItPlays(t *testing.T) {
	tour := duelOf(t, t.TempDir(), "max2", "bully")
	tour.Maps = maps.Random(0, 100)
	if _, err := tour.Compare(t.Context(), usualTest); err != nil {
		t.Fatal(err)
	}
	if results, mapCount := stored(t, tour.Dir); results.Games != 24 || mapCount != 12 {
		t.Errorf("it stored %d games on %d maps", results.Games, mapCount)
	}
}

// testdata/comparison-v4 is a finished comparison of format version 4. It must never change.
func TestAVersion4ComparisonGivesItsAnswer(t *testing.T) {
	tour := duelOf(t, t.TempDir(), "max2", "bully")
	if err := os.CopyFS(tour.Dir, os.DirFS("testdata/comparison-v4")); err != nil {
		t.Fatal(err)
	}
	tour.Executor = executorFunc(func(context.Context, tournament.Job) (*replay.Replay, error) { return nil, os.ErrInvalid })
	if got := compareFresh(t, tour, 1000); got.Verdict != rating.Better || got.Pairs != (rating.Pentanomial{4: 6}) {
		t.Errorf("got %+v", got)
	}
}
