package search_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/bots/search"
)

// A randomTree is a game whose state is the seed of its own subtree. Its few
// values make ties common.
type randomTree struct{ agents int }

func (g randomTree) Agents() int { return g.agents }

func (randomTree) Moves(buf []uint64, s *uint64, _ int) []uint64 {
	for move := range (*s>>40%13 + 2) / 3 {
		buf = append(buf, move)
	}
	return buf
}

func (randomTree) Apply(next, s *uint64, _ int, move uint64) {
	*next = rand.NewPCG(*s, move).Uint64()
}

func treeSearcher(agents int, algorithm search.Algorithm) *search.Searcher[uint64, uint64] {
	return &search.Searcher[uint64, uint64]{
		Game: randomTree{agents}, Algorithm: algorithm, Evaluate: func(s *uint64) float64 { return float64(*s % 7) },
	}
}

func TestAlphaBetaEqualsMinimax(t *testing.T) {
	rng, pruned, full := rand.New(rand.NewPCG(9, 10)), 0, 0
	for range 2000 {
		root, agents, plies := rng.Uint64(), 1+rng.IntN(4), 1+rng.IntN(6)
		want, wantErr := treeSearcher(agents, search.Minimax).Search(t.Context(), &root, plies)
		got, err := treeSearcher(agents, search.AlphaBeta).Search(t.Context(), &root, plies)
		if got.Move != want.Move || got.Value != want.Value || !errors.Is(err, wantErr) {
			t.Fatalf("tree %d, %d agents, %d plies: got %+v, %v; want %+v, %v", root, agents, plies, got, err, want, wantErr)
		}
		pruned, full = pruned+got.Nodes, full+want.Nodes
	}
	if pruned >= full {
		t.Errorf("alpha-beta visited %d nodes and minimax %d", pruned, full)
	}
}

func TestTheBestLineLeadsToTheValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for range 2000 {
		root, agents, plies := rng.Uint64(), 1+rng.IntN(4), 1+rng.IntN(6)
		exact, pruned := treeSearcher(agents, search.Minimax), treeSearcher(agents, search.AlphaBeta)
		want, _ := exact.Search(t.Context(), &root, plies)
		_, _ = pruned.Search(t.Context(), &root, plies)
		end := root
		for _, move := range exact.Line() {
			exact.Game.Apply(&end, &end, 0, move)
		}
		isLeaf := len(exact.Line()) == plies || exact.Game.Moves(nil, &end, 0) == nil
		if !isLeaf || exact.Evaluate(&end) != want.Value || want.Cuts != 0 || !slices.Equal(pruned.Line(), exact.Line()) {
			t.Fatalf("tree %d, %d agents, %d plies: %+v by line %v, and by %v with alpha-beta", root, agents, plies, want, exact.Line(), pruned.Line())
		}
		isBound := func(got, exact search.Choice[uint64]) bool {
			return got == exact || got.Move == exact.Move && exact.Value < got.Value && got.Value < want.Value
		}
		if len(exact.Choices()) != len(exact.Game.Moves(nil, &root, 0)) || !slices.EqualFunc(pruned.Choices(), exact.Choices(), isBound) {
			t.Fatalf("tree %d, %d agents, %d plies: the choices are %v, and %v with alpha-beta", root, agents, plies, exact.Choices(), pruned.Choices())
		}
	}
}

const bigTree uint64 = 12 << 40

func TestBudgetKeepsTheBestFinishedMove(t *testing.T) {
	root, s := bigTree, treeSearcher(2, search.Minimax)
	whole, _ := s.Search(t.Context(), &root, 5)
	previous := search.Result[uint64]{Value: -1e300}
	for s.MaxNodes = 1; s.MaxNodes <= whole.Nodes; s.MaxNodes++ {
		got, err := s.Search(t.Context(), &root, 5)
		if errors.Is(err, search.ErrBudget) != (s.MaxNodes < whole.Nodes) || got.Nodes != s.MaxNodes ||
			got.Value > whole.Value || s.MaxNodes > 1 && got.Value < previous.Value {
			t.Fatalf("a budget of %d gave %+v, %v; no budget gives %+v", s.MaxNodes, got, err, whole)
		}
		previous = got
	}
	if previous != whole {
		t.Errorf("an exact budget gave %+v, want %+v", previous, whole)
	}
}

func TestCancellationStopsASearch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	root, s := bigTree, treeSearcher(2, search.Expectimax)
	s.Evaluate = func(*uint64) float64 { cancel(); return 0 }
	if got, err := s.Search(ctx, &root, 60); !errors.Is(err, context.Canceled) || got.Nodes > 200 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSearchDoesNotAllocate(t *testing.T) {
	root, s, ctx := bigTree, treeSearcher(3, search.AlphaBeta), t.Context()
	if n := testing.AllocsPerRun(5, func() { _, _ = s.Search(ctx, &root, 6) }); n != 0 {
		t.Errorf("a search allocates %v times", n)
	}
}

// A namedTree is a test case from UC Berkeley's CS188.
type namedTree struct {
	Name, Algorithm, Start, Action string
	AgentCount                     int `json:"agents"`
	Depth                          int
	Edges                          [][3]string
	Values                         map[string]float64
	Terminal, Visited              []string

	seen map[string]bool
}

func (g *namedTree) Agents() int { return g.AgentCount }

func (g *namedTree) Moves(buf [][3]string, s *string, _ int) [][3]string {
	for _, edge := range g.Edges {
		if edge[0] == *s && !slices.Contains(g.Terminal, *s) {
			buf = append(buf, edge)
		}
	}
	return buf
}

func (g *namedTree) Apply(next, _ *string, _ int, edge [3]string) {
	*next, g.seen[edge[2]] = edge[2], true
}

func TestBerkeleyTrees(t *testing.T) {
	data := os.Getenv("PLANETWARS_TESTDATA")
	if data == "" {
		t.Skip("PLANETWARS_TESTDATA is not set")
	}
	file, err := os.Open(filepath.Join(data, "search", "trees.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	trees := 0
	for decoder := json.NewDecoder(file); decoder.More(); trees++ {
		var g namedTree
		if err := decoder.Decode(&g); err != nil {
			t.Fatal(err)
		}
		var algorithm search.Algorithm
		known := algorithm.Set(g.Algorithm) == nil
		g.seen = map[string]bool{g.Start: true}
		s := search.Searcher[string, [3]string]{Game: &g, Algorithm: algorithm, Evaluate: func(s *string) float64 { return g.Values[*s] }}
		got, err := s.Search(t.Context(), &g.Start, g.Depth*g.AgentCount)
		visited := slices.Sorted(maps.Keys(g.seen))
		if slices.Sort(g.Visited); !known || err != nil || got.Move[1] != g.Action || !slices.Equal(visited, g.Visited) {
			t.Errorf("%s (%s): played %q after visiting %v (%v); want %q and %v", g.Name, g.Algorithm, got.Move[1], visited, err, g.Action, g.Visited)
		}
	}
	if trees != 82 {
		t.Errorf("read %d trees, want 82", trees)
	}
}
