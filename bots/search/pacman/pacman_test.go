package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine/note"
)

func berkeleyMaze(t *testing.T, name string) string {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	return filepath.Join(data, "search", name+".lay")
}

func wins(t *testing.T, o options) (n int) {
	t.Helper()
	var output strings.Builder
	if err := run(&output, o); err != nil {
		t.Fatal(err)
	}
	if _, err := fmt.Sscanf(output.String(), "won %d of", &n); err != nil {
		t.Fatal(err)
	}
	return n
}

func TestPublishedMinimaxValues(t *testing.T) {
	m, err := loadMaze(berkeleyMaze(t, "minimaxClassic"))
	if err != nil {
		t.Fatal(err)
	}
	s := search.Searcher[state, move]{Game: m, Evaluate: plainEvaluation, Algorithm: search.Minimax}
	for i, want := range []float64{9, 8, 7, -492} {
		if got, err := s.Search(t.Context(), &m.start, (i+1)*m.Agents()); err != nil || got.Value != want {
			t.Errorf("depth %d: got %v, %v; want %v", i+1, got.Value, err, want)
		}
	}
}

func TestOnlyExpectimaxEscapesTheTrap(t *testing.T) {
	o := options{agent: "alphabeta", eval: "plain", maze: berkeleyMaze(t, "trappedClassic"), depth: 3, games: 200}
	if n := wins(t, o); n != 0 {
		t.Errorf("alpha-beta won %d of 200, want none", n)
	}
	o.agent = "expectimax"
	if n := wins(t, o); n < 80 || n > 120 {
		t.Errorf("expectimax won %d of 200, want about half", n)
	}
}

func TestTheTreeShowsTheTrap(t *testing.T) {
	for agent, want := range map[string]string{"alphabeta": "Pac-Man goes west", "expectimax": "Pac-Man goes east"} {
		var output strings.Builder
		if err := run(&output, options{agent: agent, eval: "plain", maze: "trap", depth: 3, games: 1, tree: true}); err != nil {
			t.Fatal(err)
		}
		n, err := note.Parse(strings.TrimPrefix(output.String(), note.Prefix), 0)
		if err != nil {
			t.Fatal(err)
		}
		best := n.Tree.Children[slices.IndexFunc(n.Tree.Children, func(c *note.Node) bool { return c.Value == n.Tree.Value })]
		if best.Label != want || !strings.HasSuffix(best.Picture, "score -1") {
			t.Errorf("%s: the best move is %q, to\n%s\nwant %q", agent, best.Label, best.Picture, want)
		}
	}
}

func TestOurMazesCanBeWon(t *testing.T) {
	for _, maze := range []string{"small", "ambush"} {
		if n := wins(t, options{agent: "expectimax", eval: "better", maze: maze, depth: 2, games: 10}); n < 5 {
			t.Errorf("%s: won %d of 10", maze, n)
		}
	}
}

func TestAScaredGhostIsSlowAndEdible(t *testing.T) {
	m, err := parseMaze("Po   G.")
	if err != nil {
		t.Fatal(err)
	}
	s, east, west := &m.start, move{1, 0}, move{-1, 0}
	var frames []string
	for ply, d := range []move{east, west, east, west, east, west, east} {
		next := new(state)
		if m.Apply(next, s, ply%2, d); ply%2 == 0 {
			frames = append(frames, fmt.Sprint(strings.TrimSuffix(m.draw(next), "\n"), next.score))
		}
		s = next
	}
	if got, want := strings.Join(frames, "|"), " P   g.-1|  P  g.-2|   Pg .-3|    PG.196"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBadMazesAreExplained(t *testing.T) {
	for text, want := range map[string]string{"P.\n%x": "line 2: 'x'", "PP.": "one P", "P G": "some food", "": "one P"} {
		if _, err := parseMaze(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("parseMaze(%q) gave error %v, want %s", text, err, want)
		}
	}
}
