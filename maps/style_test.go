package maps

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestAStyleBoundsItsMaps(t *testing.T) {
	for _, c := range []struct {
		suffix          string
		planets, growth span
		spread          float64
	}{
		{":planets=3-4:spread=4", span{3, 4}, span{1, 5}, 4},
		{":planets=20:growth=7-9", span{20, 20}, span{7, 9}, 15},
		{":planets=9:spread=6:growth=1", span{9, 9}, span{1, 1}, 6},
		{":planets=63-64:spread=16", span{63, 64}, span{1, 5}, 16},
	} {
		for seed := range 100 {
			name := "seed:" + strconv.Itoa(seed) + c.suffix
			m, err := Load(name)
			if err != nil || m.Name != name {
				t.Fatalf("%s is named %q: %v", name, m.Name, err)
			}
			b := m.Start.Board
			if err := CheckFair(m.Start); err != nil || b.Len() < c.planets.low || b.Len() > c.planets.high {
				t.Fatalf("%s has %d planets: %v", name, b.Len(), err)
			}
			for i := 1; i < b.Len(); i++ {
				site, centre := b.Site(i), b.Site(0)
				if site.Growth < c.growth.low || site.Growth > c.growth.high || math.Hypot(site.X-centre.X, site.Y-centre.Y) > c.spread+1e-9 {
					t.Fatalf("%s has the planet %+v, about %+v", name, site, centre)
				}
			}
		}
	}
}

func TestTheLargestAndDensestStyleIsGenerated(t *testing.T) {
	if m, err := Load("seed:1:planets=500:spread=45"); err != nil || m.Start.Board.Len() != 500 {
		t.Errorf("got %s: %v", m.Name, err)
	}
}

func TestABadStyleIsRefused(t *testing.T) {
	for suffix, want := range map[string]string{
		":planets=60":  "60 planets need a spread of 16 or more, not 11-15",
		":spread=10":   "30 planets need a spread of 11 or more, not 10",
		":planets=2":   `planets must be a whole number or a rising range within 3-500, not "2"`,
		":growth=5-1":  "growth must be",
		":growth=-1":   "growth must be",
		":spread=12.5": "spread must be",
		":size=3":      `"size=3" is not planets=N`,
		":":            `"" is not planets=N`,
	} {
		for _, prefix := range []string{"seed:1", "random:1"} {
			if _, err := Select([]string{prefix + suffix}, 0); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s%s gave %v, want %q", prefix, suffix, err, want)
			}
		}
	}
}

func TestEachStyleHasItsOwnRandomMaps(t *testing.T) {
	s, err := NewSelection([]string{"random:1:planets=40:spread=20, 5", "random:1", "random:2:growth=1-5"}, 0)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for i := range s.Len() {
		names = append(names, s.At(i).Name)
	}
	if want := []string{"map5", "seed:1000000:planets=40:spread=20", "seed:1000000", "seed:1000001"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
	if _, planets := s.Largest(); planets != 40 {
		t.Errorf("the largest has %d planets", planets)
	}
}
