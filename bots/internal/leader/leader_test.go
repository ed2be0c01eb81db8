package leader

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/bots/search"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
)

func parse(t *testing.T, text string) *engine.State {
	t.Helper()
	s, err := protocol.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestBestOrder(t *testing.T) {
	s := parse(t, "P 0 0 1 60 5\nP 1 0 0 30 2\nP 0 9 0 1 2\nP 0 -1 0 30 2\nP 4 0 2 40 2")
	for scorer, want := range map[Scorer]string{
		{DistFactor: 1}:                       "0 2 2",
		{DistFactor: 20}:                      "0 1 31",
		{DistFactor: 5, Aggressive: true}:     "0 4 49",
		{DistFactor: 1, IgnoreNeutrals: true}: "0 4 49",
	} {
		if got, ok := scorer.BestOrder(s, forecast.New(s), 0); !ok || got.String() != want {
			t.Errorf("%+v plays %v, want %s", scorer, got, want)
		}
	}
}

func TestLeadersSupplyAndEnemyAttacks(t *testing.T) {
	s := parse(t, `P 0 0 1 90 1
		P 10 0 1 5 1
		P 0 20 1 11 1
		P 1 1 1 40 1
		P 12 0 2 70 1
		P 8 3 2 7 1
		F 2 1 4 3 11 5`)
	var n node
	n.start(s)
	g := game{leaders: 2, attackLeaders: true}
	g.Moves(nil, &n, us)
	g.Moves(nil, &n, us+1)
	if got := fmt.Sprint(n.own.sides.leaders, n.own.supply, n.own.attacks); got != "[1 0] [2 0 5] [4 1 70 4 0 70]" {
		t.Errorf("leaders, supply and attacks are %s", got)
	}
}

func TestPruningChangesNoOrder(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		s := enginetest.RandomState(rng)
		o := Options{DistFactor: rng.IntN(9), Leaders: 1 + rng.IntN(3), Plies: 1 + rng.IntN(4), AttackLeaders: true}
		got, _ := New(o).Play(t.Context(), s)
		o.Algorithm = search.Minimax
		if want, err := New(o).Play(t.Context(), s); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%+v: got %v, want %v (%v) in\n%s", o, got, want, err, protocol.Format(s))
		}
	}
}

// selfPlay returns the states of LeaderAttack's games against itself.
func selfPlay(t testing.TB, names ...string) (states []*engine.State) {
	for _, name := range names {
		m, err := maps.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		o := Options{DistFactor: DefaultDistFactor, Leaders: DefaultLeaders, Plies: 3, AttackLeaders: true}
		first, second := New(o), New(o)
		for s := m.Start; s.Turn < 100; {
			states = append(states, s.Clone())
			swapped := s.Clone()
			swapped.SwapSides()
			orders1, _ := first.Play(t.Context(), s)
			orders2, _ := second.Play(t.Context(), swapped)
			if err := s.Step(orders1, orders2); err != nil {
				t.Fatal(err)
			}
		}
	}
	return states
}

func TestATurnDoesNotAllocate(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which runs the short tests, empties pools at random")
	}
	states, bot, ctx := selfPlay(t, "map7"), New(Options{DistFactor: 5, Leaders: 2, Plies: 3}), t.Context()
	if n := testing.AllocsPerRun(1, func() {
		for _, s := range states {
			_, _ = bot.Play(ctx, s)
		}
	}); n != 0 {
		t.Errorf("a game allocates %v times", n)
	}
}

// BenchmarkNodes reports LeaderAttack's nodes a turn, with and without pruning.
func BenchmarkNodes(b *testing.B) {
	states := selfPlay(b, maps.Names()[:10]...)
	for plies := 1; plies <= 5; plies++ {
		for algorithm, name := range []string{search.AlphaBeta: "alphabeta", search.Minimax: "minimax"} {
			b.Run(fmt.Sprintf("depth=%g/%s", float64(plies)/2, name), func(b *testing.B) {
				bot := New(Options{DefaultDistFactor, DefaultLeaders, plies, true, search.Algorithm(algorithm)})
				for b.Loop() {
					for _, s := range states {
						_, _ = bot.Play(b.Context(), s)
					}
				}
				b.ReportMetric(float64(bot.Nodes())/float64(b.N*len(states)), "nodes/turn")
			})
		}
	}
}
