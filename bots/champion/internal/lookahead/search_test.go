package lookahead

import (
	"slices"
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/maps"
)

// playAgainst plays a search against the planner with some weights, and returns
// the search's orders.
func playAgainst(t *testing.T, se *Search, enemy planner.Weights, seed uint64, turns int) (played [][]engine.Order) {
	t.Helper()
	pl := planner.New(engine.DefaultTurns)
	for s := maps.Generate(seed).Start.Clone(); s.Turn < turns; {
		theirView := s.Clone()
		theirView.SwapSides()
		orders := se.Choose(t.Context(), s.Clone())
		if err := s.Step(orders, pl.Quick(theirView, &enemy).Orders); err != nil {
			t.Fatal(err)
		}
		played = append(played, orders)
	}
	return played
}

func TestThreadsChangeNoMove(t *testing.T) {
	w := planner.DefaultWeights()
	alone := New(engine.DefaultTurns, w, 20, 1)
	want := playAgainst(t, alone, bold(w), 1, 4)
	for _, threads := range []int{2, 7} {
		se := New(engine.DefaultTurns, w, 20, threads)
		if got := playAgainst(t, se, bold(w), 1, 4); !slices.EqualFunc(got, want, slices.Equal) || se.Work() != alone.Work() {
			t.Errorf("%d threads play %v with work %d, and one plays %v with %d", threads, got, se.Work(), want, alone.Work())
		}
	}
}

// On these maps the planner's guess at the enemy's first move invites us to spend all our ships.
func TestTheFirstMoveCannotBePunishedByWaiting(t *testing.T) {
	w := planner.DefaultWeights()
	for _, seed := range []uint64{9004000018, 9004000027, 9004000055} {
		se, s := New(engine.DefaultTurns, w, 100, 1), maps.Generate(seed).Start.Clone()
		orders := se.Choose(t.Context(), s.Clone())
		if p := se.playOut(t.Context(), se.judges[0], s, orders, &scenario{ours: w, theirs: w, turns: 6}); p.payoff < 0 {
			t.Errorf("on seed %d, %v comes to %.0f points", seed, orders, points(p.payoff))
		}
	}
}

func TestEachTenfoldOfEffortIsSpent(t *testing.T) {
	if testing.Short() {
		t.Skip("it thinks for long, on one goroutine")
	}
	w, before := planner.DefaultWeights(), 0
	for _, effort := range []int{1, 10, 100, 1000} {
		se := New(engine.DefaultTurns, w, effort, 1)
		playAgainst(t, se, w, 1, 4)
		if se.Work() < 3*before {
			t.Errorf("effort %d does %d work, and a tenth of it did %d", effort, se.Work(), before)
		}
		before = se.Work()
	}
}

func TestTheLastTurnsDoNotTakeThousandsOfScenarios(t *testing.T) {
	for _, left := range []int{1, 3, 8} {
		se, s := New(engine.DefaultTurns, planner.DefaultWeights(), 10, 1), maps.Generate(1).Start.Clone()
		s.Turn, se.history = engine.DefaultTurns-left, new(history)
		se.Choose(t.Context(), s)
		if n := se.history.race.scenarios; n > 200 {
			t.Errorf("with %d turns left it plays out %d scenarios", left, n)
		}
	}
}

func TestTheOpponentsStyleIsLearnt(t *testing.T) {
	if testing.Short() {
		t.Skip("it thinks for long, on one goroutine")
	}
	w := planner.DefaultWeights()
	for name, enemy := range map[string]planner.Weights{"ours": w, "bold": bold(w), "wary": wary(w)} {
		se := New(engine.DefaultTurns, w, 10, 1)
		playAgainst(t, se, enemy, 2, 30)
		o := &se.opponent
		if o.bestStyle().weights != enemy {
			t.Errorf("the %s style is not recognised", name)
		}
		o.restartScenarios()
		for range 12 {
			o.nextStyle().scenarios++
		}
		if got := o.bestStyle().scenarios; got < 6 || got == 12 {
			t.Errorf("the %s style gets %d of 12 scenarios, want most but not all", name, got)
		}
	}
}
