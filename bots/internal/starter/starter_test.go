package starter

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestTheOriginalsMoves(t *testing.T) {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	file, err := os.Open(filepath.Join(data, "recorded-games", "starters.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	bots := map[string]engine.Bot{"bully": Bully(), "dual": Dual(), "prospector": Prospector(), "rage": Rage()}
	games := 0
	for decoder := json.NewDecoder(lines); decoder.More(); games++ {
		var game struct {
			Name, Map string
			Bots      [2]string
			Turns     []struct{ Orders [2][][3]int }
		}
		if err := decoder.Decode(&game); err != nil {
			t.Fatal(err)
		}
		s, err := protocol.Parse([]byte(game.Map))
		if err != nil {
			t.Fatal(err)
		}
		for _, turn := range game.Turns {
			var want [2][]engine.Order
			for seat, name := range game.Bots {
				for _, o := range turn.Orders[seat] {
					want[seat] = append(want[seat], engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
				}
				want[seat] = slices.DeleteFunc(want[seat], engine.Order.Idle)
				if got, _ := bots[name].Play(t.Context(), s); !slices.Equal(got, want[seat]) {
					t.Fatalf("%s, turn %d: %s plays %v, want %v", game.Name, s.Turn+1, name, got, want[seat])
				}
				s.SwapSides()
			}
			if err := s.Step(want[0], want[1]); err != nil {
				t.Fatal(err)
			}
		}
	}
	if games != 34 {
		t.Errorf("read %d games, want 34", games)
	}
}
