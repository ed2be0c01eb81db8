package forecast_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/maps"
)

// busyState is map 72 with a fleet from each home to each of planets 3 to 22.
// It is the contest's map 72 if the outside test data is there.
func busyState(t testing.TB) *engine.State {
	name := "map72"
	if data := os.Getenv("PLANETWARS_TESTDATA"); data != "" {
		name = filepath.Join(data, "contest-maps", "map72.txt")
	}
	m, err := maps.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	const ships = 2
	s := m.Start
	for home := 1; home <= 2; home++ {
		for target := 3; target <= 22; target++ {
			trip := s.Board.Distance(home, target)
			s.Planets[home].Ships -= ships
			s.Fleets = append(s.Fleets, engine.Fleet{
				Owner: s.Planets[home].Owner, Ships: ships, Source: home, Destination: target, Trip: trip, Remaining: trip,
			})
		}
	}
	return s
}

func BenchmarkLookahead(b *testing.B) {
	s := busyState(b)
	b.Run("stepping", func(b *testing.B) {
		for future := new(engine.State); b.Loop(); {
			for future.CopyFrom(s); future.Turn < s.Board.LongestTrip(); {
				_ = future.Step(nil, nil)
			}
		}
	})
	b.Run("scratch", func(b *testing.B) {
		for f := forecast.New(s); b.Loop(); {
			f.Reset(s)
			f.Value(engine.Me)
		}
	})
	b.Run("one-order", func(b *testing.B) {
		f, target := forecast.New(s), 3
		for b.Loop() {
			f.ValueAfter(engine.Me, engine.Order{Source: 1, Destination: target, Ships: 30})
			if target++; target > 22 {
				target = 3
			}
		}
	})
}
