package thought_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/bots/search/trace"
	"github.com/planetwars/planetwars/cmd/internal/coach/thought"
	"github.com/planetwars/planetwars/engine/note"
)

// A randomGame's state is the seed of its own subtree. Its few values make ties common.
type randomGame struct{ agents int }

func (g randomGame) Agents() int { return g.agents }

func (randomGame) Moves(buf []uint64, s *uint64, _ int) []uint64 {
	for move := range (*s>>40%13 + 2) / 3 {
		buf = append(buf, move)
	}
	return buf
}

func (randomGame) Apply(next, s *uint64, _ int, move uint64) { *next = rand.NewPCG(*s, move).Uint64() }

// searched returns what the library says of a search, and what follows from its tree alone.
func searched(t *testing.T, root uint64, agents, plies int, algorithm search.Algorithm) (want thought.Search, got thought.Thought) {
	t.Helper()
	s := &search.Searcher[uint64, uint64]{Game: randomGame{agents}, Algorithm: algorithm}
	s.Evaluate = func(s *uint64) float64 { want.Leaves++; return float64(*s % 7) }
	result, tree, _ := trace.Search(t.Context(), s, &root, plies, func(_ *uint64, _ int, move uint64, _ *uint64) note.Node {
		return note.Node{Label: fmt.Sprint(move)}
	})
	want.Nodes, want.Cuts = result.Nodes, result.Cuts
	for _, move := range s.Line() {
		want.Line = append(want.Line, fmt.Sprint(move))
	}
	line, err := json.Marshal(note.Note{Tree: tree})
	if err != nil {
		t.Fatal(err)
	}
	return want, thought.Read(string(line), 0, nil)
}

// checkBounds holds each value of a tree with cuts to that of the full tree, and counts the bounds.
func checkBounds(t *testing.T, pruned, full *thought.Node) (bounds int) {
	t.Helper()
	if pruned.Cut {
		if pruned.Alpha == nil || pruned.Beta == nil || *pruned.Alpha <= *pruned.Beta || !strings.Contains(pruned.Why, "come this way") {
			t.Fatalf("a cut is explained as %+v", pruned)
		}
		return 0
	}
	got, exact := *pruned.Value, *full.Value
	if full.Bound != "" || got != exact && (pruned.Bound == "" || pruned.Bound == thought.AtMost != (exact < got)) {
		t.Fatalf("a node is worth %q %v, but in full %q %v", pruned.Bound, got, full.Bound, exact)
	}
	if pruned.Bound != "" {
		bounds++
	}
	for i, child := range pruned.Children {
		bounds += checkBounds(t, child, full.Children[i])
	}
	return bounds
}

func TestATreeAloneGivesWhatItsSearchFound(t *testing.T) {
	rng, bounds := rand.New(rand.NewPCG(1, 2)), 0
	for range 500 {
		root, agents, plies := rng.Uint64(), 1+rng.IntN(3), 1+rng.IntN(5)
		trees := map[search.Algorithm]*thought.Node{}
		for _, algorithm := range []search.Algorithm{search.Minimax, search.AlphaBeta, search.Expectimax} {
			want, got := searched(t, root, agents, plies, algorithm)
			if fmt.Sprint(*got.Search) != fmt.Sprint(want) || got.Problems != nil {
				t.Fatalf("%v of %d, %d agents, %d plies: got %+v and %q, want %+v", algorithm, root, agents, plies, got.Search, got.Problems, want)
			}
			trees[algorithm] = got.Tree
		}
		bounds += checkBounds(t, trees[search.AlphaBeta], trees[search.Minimax])
	}
	if bounds == 0 {
		t.Error("no value was only a bound")
	}
}

func tree(kind string, value int, children ...string) string {
	return fmt.Sprintf(`{"tree": {"label": "now", "kind": %q, "value": %d, "children": [%s]}}`, kind, value, strings.Join(children, ","))
}

func TestAStudentsMistakesAreNamed(t *testing.T) {
	const a, b, c = `{"label": "a", "value": 3, "orders": [[0, 1, 5]]}`, `{"label": "b", "value": 3, "orders": [[0, 2, 5]]}`, `{"label": "c", "value": 1}`
	for _, tc := range []struct {
		note       string
		played     note.Orders
		line, want string
	}{
		{tree("max", 3, a, b, c), note.Orders{{0, 1, 2}, {0, 1, 3}}, "a", ""},
		{tree("max", 3, a, b, c), note.Orders{{0, 2, 5}}, "b", ""},
		{tree("max", 3, a, b, c), note.Orders{}, "a", "orders are not those of the best move"},
		{tree("max", 3, a, b, c), nil, "a", ""},
		{tree("max", 1, a, c), nil, "a", `the max node "now" has 1, but its children give 3`},
		{tree("mean", 3, a, c), nil, "", "its children give 2"},
		{tree("max", 3, a, `{"label": "d", "cut": true}`), nil, "a", "though alpha-beta would have searched it"},
	} {
		got := thought.Read(tc.note, 3, tc.played)
		if strings.Join(got.Search.Line, " ") != tc.line || !strings.Contains(got.String(), tc.want) || tc.want == "" && got.Problems != nil {
			t.Errorf("%s, playing %v, gave:%s\nwant the line %q and %q", tc.note, tc.played, got, tc.line, tc.want)
		}
	}
}

func TestALargeTreeIsListedInPartWithItsBestLine(t *testing.T) {
	leaves := slices.Repeat([]string{`{"label": "worse"}`}, 100_000)
	leaves[70_000] = `{"label": "\u001b[2J best", "value": 1}`
	words := thought.Read(tree("max", 1, leaves...), 0, nil).String()
	for _, want := range []string{`\x1b[2J best`, "It searched 100,001 nodes", "Not all of them are listed"} {
		if !strings.Contains(words, want) || strings.Count(words, "\n") > 150 {
			t.Fatalf("want %q in a few screens, and got:%s", want, words)
		}
	}
}
