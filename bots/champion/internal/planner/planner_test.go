package planner

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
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

// A trial judges only what it must; a commit judges every planet afresh.
func TestATrialPredictsItsCommit(t *testing.T) {
	rng, w, tried := rand.New(rand.NewPCG(3, 4)), DefaultWeights(), 0
	for range 300 {
		s, pl := enginetest.RandomState(rng), New(1+rng.IntN(60))
		pl.setUp(s, &w)
		pl.hasty = false
		pl.gatherIdeas(0)
		before := pl.plan().Value
		for _, id := range slices.Clone(pl.ideas) {
			pl.setUp(s, &w)
			pl.hasty = false
			pl.try(&id)
			pl.move.verdicts = nil
			pl.trial.commit(&pl.move)
			if gained := pl.plan().Value - before; gained != id.gain {
				t.Fatalf("%+v gains %d in\n%s", id, gained, protocol.Format(s))
			}
			tried++
		}
	}
	if tried < 1000 {
		t.Errorf("only %d ideas were tried", tried)
	}
}

// Threads share playouts out as they come, so a plan and its cost must not depend
// on what the planner did before.
func TestAPlannerRemembersNothing(t *testing.T) {
	rng, w, used := rand.New(rand.NewPCG(7, 8)), DefaultWeights(), New(60)
	for range 300 {
		s, fresh, workBefore := enginetest.RandomState(rng), New(60), used.Work()
		s.Turn = rng.IntN(70)
		got, want := used.Quick(s, &w), fresh.Quick(s, &w)
		if !reflect.DeepEqual(got, want) || used.Work()-workBefore != fresh.Work() {
			t.Fatalf("a used planner gives %+v, and a fresh one %+v, in\n%s", got, want, protocol.Format(s))
		}
		used.Appraise(s, &w, used.Alternatives(s, &w, 1)[0].Orders)
	}
}

func TestAlternativesAreLegalDifferentAndAppraisedAsGiven(t *testing.T) {
	rng, w, pl, losers := rand.New(rand.NewPCG(9, 10)), DefaultWeights(), New(engine.DefaultTurns), 0
	for range 200 {
		s := enginetest.RandomState(rng)
		plans := pl.Alternatives(s, &w, 5)
		waiting := pl.Appraise(s, &w, nil)
		for i, p := range plans {
			if err := s.CheckOrders(engine.Me, p.Orders); err != nil {
				t.Fatalf("%v in\n%s", err, protocol.Format(s))
			}
			if Contains(plans[:i], p) {
				t.Fatalf("%v comes twice in\n%s", p.Orders, protocol.Format(s))
			}
			if got := pl.Appraise(s, &w, p.Orders).Orders; !slices.Equal(got, p.Orders) {
				t.Fatalf("%v is appraised as %v in\n%s", p.Orders, got, protocol.Format(s))
			}
			if p.Value < waiting.Value {
				losers++
			}
		}
	}
	if losers == 0 {
		t.Error("no alternative was worse than waiting")
	}
}

func TestEveryWeightHasANameAndIsSafeAtItsLimits(t *testing.T) {
	var w Weights
	distinct := map[*int]bool{}
	for _, p := range w.Params() {
		distinct[p.Value] = true
	}
	if fields := reflect.TypeFor[Weights]().NumField(); len(distinct) != fields {
		t.Errorf("%d of the %d weights have names", len(distinct), fields)
	}
	rng, pl := rand.New(rand.NewPCG(11, 12)), New(engine.DefaultTurns)
	for range 500 {
		for _, p := range w.Params() {
			*p.Value = [...]int{p.Min, p.Default, p.Max}[rng.IntN(3)]
		}
		s := enginetest.RandomState(rng)
		s.Turn = rng.IntN(250)
		for _, p := range append(pl.Alternatives(s, &w, 1), pl.Quick(s, &w)) {
			if err := s.CheckOrders(engine.Me, p.Orders); err != nil {
				t.Fatalf("with %+v: %v in\n%s", w, err, protocol.Format(s))
			}
		}
	}
}

func TestOnlyASideThatIsBehindGivesUpItsMargin(t *testing.T) {
	w := DefaultWeights()
	for _, test := range []struct {
		state   string
		turn    int
		invests bool
	}{
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 141 5", 0, false},
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 141 5", w.DespairTurn, true},
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 139 5", w.DespairTurn, false},
	} {
		s := parse(t, test.state)
		s.Turn = test.turn
		if orders := New(engine.DefaultTurns).Quick(s, &w).Orders; len(orders) > 0 != test.invests {
			t.Errorf("on turn %d it plays %v in\n%s", test.turn, orders, test.state)
		}
	}
}

func TestTheHorizonSuitsTheMap(t *testing.T) {
	for name, test := range map[string]struct {
		board *engine.Board
		want  int
	}{
		"a contest map":      {maps.Generate(1).Start.Board, 28},
		"a wide, even map":   {parse(t, "P 0 0 1 1 1\nP 16 0 0 1 1\nP 32 0 0 1 1\nP 48 0 0 1 1\nP 64 0 2 1 1").Board, 56},
		"a wide gap":         {parse(t, "P 0 0 1 1 1\nP 2 0 0 1 1\nP 42 0 2 1 1").Board, 60},
		"an impossible trip": {parse(t, "P 0 0 1 1 1\nP 9000 0 2 1 1").Board, longestHorizon},
	} {
		g := newGeography(test.board)
		if got := g.horizonFor(28); got != test.want {
			t.Errorf("%s has the horizon %d, want %d", name, got, test.want)
		}
	}
}

// One game's work can overflow an int of 32 bits.
func TestACountOfWorkThatWrapsRoundChangesNoPlan(t *testing.T) {
	s, w := maps.Generate(1).Start, DefaultWeights()
	worn := New(engine.DefaultTurns)
	worn.work = math.MaxInt - workPerPlan*3/4
	if got, want := worn.Quick(s, &w).Orders, New(engine.DefaultTurns).Quick(s, &w).Orders; !slices.Equal(got, want) {
		t.Errorf("it plans %v, want %v", got, want)
	}
}
