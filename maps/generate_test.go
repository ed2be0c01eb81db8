package maps

import (
	"flag"
	"fmt"
	"math"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

var update = flag.Bool("update", false, "rewrite the numbered maps from their seeds")

// seedOf gives map N the seed N, except for three that are picked to resemble
// the contest maps of their numbers.
func seedOf(n int) uint64 {
	if seed, ok := map[int]uint64{7: 388, 50: 360, 72: 357}[n]; ok {
		return seed
	}
	return uint64(n)
}

func TestBundledMapsComeFromTheirSeeds(t *testing.T) {
	for n := 1; n <= numberedMaps; n++ {
		name, want := fmt.Sprintf("map%d.txt", n), protocol.Format(Generate(seedOf(n)).Start)
		if *update {
			if err := os.WriteFile(name, want, 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		got, err := bundled.ReadFile(name)
		if diff := cmp.Diff(string(want), string(got)); err != nil || diff != "" {
			t.Errorf("%s: %v (-generated +bundled):\n%s", name, err, diff)
		}
	}
}

func TestPickedMapsHaveTheirCharacter(t *testing.T) {
	board := func(n int) *engine.Board { return Generate(seedOf(n)).Start.Board }
	if d := board(72).Distance(1, 2); d < 24 {
		t.Errorf("map72's homes are only %d turns apart", d)
	}
	if d := board(50).Distance(1, 2); d > 8 {
		t.Errorf("map50's homes are %d turns apart", d)
	}
	if b := board(7); b.Len() < 30 || b.LongestTrip() > 22 {
		t.Errorf("map7 has %d planets across %d turns", b.Len(), b.LongestTrip())
	}
}

func TestGeneratedMapsAreInTheContestStyle(t *testing.T) {
	sizes := map[int]bool{}
	for seed := range uint64(2000) {
		s := Generate(seed).Start
		sizes[s.Board.Len()] = true
		for i, p := range s.Planets {
			site := s.Board.Site(i)
			if i == 1 || i == 2 {
				if p != (engine.Planet{Owner: engine.Player(i), Ships: 100}) || site.Growth != 5 {
					t.Fatalf("seed %d: home %d is %v, growth %d", seed, i, p, site.Growth)
				}
			} else if p.Owner != engine.Neutral || p.Ships < 1 || p.Ships > 100 || site.Growth > 5 || site.Growth < min(i, 1) {
				t.Fatalf("seed %d: neutral %d is %v, growth %d", seed, i, p, site.Growth)
			}
			for j := range i {
				d := math.Hypot(site.X-s.Board.Site(j).X, site.Y-s.Board.Site(j).Y)
				if d < 2 || math.Abs(d-math.Round(d)) < 0.002 {
					t.Fatalf("seed %d: planets %d and %d are %v apart", seed, j, i, d)
				}
			}
		}
		if err := CheckFair(s); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
	if len(sizes) != 16 || !sizes[15] || !sizes[30] {
		t.Errorf("planet counts are %v, want 15 to 30", sizes)
	}
}
