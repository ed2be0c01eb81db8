package engine_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
)

// A recordedGame was refereed by the contest's PlayGame.jar 1.2.
type recordedGame struct {
	Name      string
	Map       string
	TurnLimit int `json:"turn_limit"`
	Winner    engine.Player
	Turns     []struct {
		Orders  [2][][3]int
		Planets [][2]int
		Fleets  [][6]int
	}
}

func TestBrawlsAgreeWithTheOfficialEngine(t *testing.T) {
	checkRecordedGames(t, "testdata/brawls.jsonl.gz", 60)
}

func TestStarterGamesAgreeWithTheOfficialEngine(t *testing.T) {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	checkRecordedGames(t, filepath.Join(data, "recorded-games", "starters.jsonl.gz"), 34)
}

func checkRecordedGames(t *testing.T, path string, want int) {
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for decoder := json.NewDecoder(lines); decoder.More(); games++ {
		var game recordedGame
		if err := decoder.Decode(&game); err != nil {
			t.Fatal(err)
		}
		t.Run(game.Name, game.check)
	}
	if games != want {
		t.Errorf("read %d games, want %d", games, want)
	}
}

func (g *recordedGame) check(t *testing.T) {
	s := parse(t, g.Map)
	for _, turn := range g.Turns {
		if _, over := s.Outcome(g.TurnLimit); over {
			t.Fatalf("the game ends early, after turn %d", s.Turn)
		}
		var orders [2][]engine.Order
		for seat, list := range turn.Orders {
			for _, o := range list {
				orders[seat] = append(orders[seat], engine.Order{Source: o[0], Destination: o[1], Ships: o[2]})
			}
		}
		if err := s.Step(orders[0], orders[1]); err != nil {
			t.Fatalf("turn %d: %v", s.Turn+1, err)
		}
		for i, p := range turn.Planets {
			if want := (engine.Planet{Owner: engine.Player(p[0]), Ships: p[1]}); s.Planets[i] != want {
				t.Fatalf("turn %d: planet %d is %v, want %v", s.Turn, i, s.Planets[i], want)
			}
		}
		// The official engine keeps empty fleets, and several on one route.
		got, want := map[[5]int]int{}, map[[5]int]int{}
		for _, f := range s.Fleets {
			got[[5]int{int(f.Owner), f.Source, f.Destination, f.Trip, f.Remaining}] = f.Ships
		}
		for _, f := range turn.Fleets {
			if f[1] > 0 {
				want[[5]int{f[0], f[2], f[3], f[4], f[5]}] += f[1]
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("turn %d: fleets (-official +ours):\n%s", s.Turn, diff)
		}
	}
	if outcome, over := s.Outcome(g.TurnLimit); !over || outcome.Winner != g.Winner {
		t.Errorf("outcome is %v (over: %v), want winner %d", outcome, over, g.Winner)
	}
}
