package champion

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/forecast"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestLanesAgreeWithTheForecast(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var p position
	for range 500 {
		s := enginetest.RandomState(rng)
		p.reset(s, newOutlook(careful, 0, horizon, 0))
		f := forecast.New(s)
		for i := range p.lanes {
			for turn := range horizon + 1 {
				want, l := f.At(i, turn), &p.lanes[i]
				if l.ships[turn] != want.Ships || l.owner[turn] != [...]int{neutral, us, them}[want.Owner] {
					t.Fatalf("planet %d, turn %d: owner %d with %d ships, want %v in\n%s", i, turn, l.owner[turn], l.ships[turn], want, protocol.Format(s))
				}
			}
		}
	}
}

// A trial skips planets by their slack; a commit judges them all.
func TestATrialPredictsItsCommit(t *testing.T) {
	rng, tried := rand.New(rand.NewPCG(3, 4)), 0
	for range 300 {
		s := enginetest.RandomState(rng)
		pl := planner{turnLimit: 1 + rng.IntN(60), budget: budget{left: 1 << 30}}
		pl.plans(s, careful, 0)
		for _, id := range pl.ideas {
			pl.current.copyFrom(&pl.root)
			pl.try(&pl.current, &id)
			pl.trial.commit(&pl.current, &pl.move)
			if tried++; pl.current.plan.value-pl.root.plan.value != id.gain {
				t.Fatalf("%+v gains %d in\n%s", id, pl.current.plan.value-pl.root.plan.value, protocol.Format(s))
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d ideas were tried", tried)
	}
}

// Each position is played on against an enemy who only waits.
func TestTactics(t *testing.T) {
	const farEnemy = "P 99 0 2 1 0\n"
	for _, test := range []struct {
		name, state  string
		limit, turns int
		want         string // the orders of each turn
	}{
		{"sends several fleets from one planet", "P 0 0 1 30 1\nP 2 0 0 9 5\nP 0 2 0 9 5\nP -70 -70 2 1 0", 200, 1, "[[0 1 10 0 2 10]]"},
		{"buys nothing that the last turn will not repay", "P 0 0 1 30 1\nP 2 0 0 20 5\n" + farEnemy, 5, 1, "[[]]"},
		{"snipes", "P 0 0 1 10 0\nP 2 0 0 50 5\n" + farEnemy + "F 2 51 2 1 97 3", 200, 3, "[[] [] [0 1 7]]"},
		{"avoids being sniped", "P 0 0 1 42 1\nP 4 0 0 40 3\nP 8 0 2 42 1", 200, 1, "[[]]"},
		{"lands two fleets together", "P 0 0 1 30 0\nP 9 0 1 30 0\nP 6 0 2 29 5", 200, 4, "[[0 2 30] [] [] [1 2 30]]"},
		{"invests when it is safe", "P 0 0 1 200 1\nP -2 0 0 90 2\nP 99 0 2 10 1", 200, 1, "[[0 1 91]]"},
		{"does not invest its safety margin", "P 0 0 1 110 5\nP -2 0 0 90 2\nP 20 0 2 110 5", 200, 1, "[[]]"},
		{"brings ships up from the rear", "P 0 0 1 40 0\nP 5 0 1 0 0\nP 25 0 2 40 0", 200, 1, "[[0 1 40]]"},
	} {
		s, err := protocol.Parse([]byte(test.state))
		if err != nil {
			t.Fatal(err)
		}
		bot := New(engine.Setup{Turns: test.limit}, DefaultEffort)
		var played [][]engine.Order
		for range test.turns {
			orders, _ := bot.Play(t.Context(), s.Clone())
			if played = append(played, orders); s.Step(orders, nil) != nil {
				t.Fatalf("%s: illegal orders %v", test.name, orders)
			}
		}
		if got := fmt.Sprint(played); got != test.want {
			t.Errorf("%s: it plays %s, want %s", test.name, got, test.want)
		}
	}
}

func TestOnlyASideThatIsBehindGivesUpItsMargin(t *testing.T) {
	for _, test := range []struct {
		state   string
		turn    int
		invests bool
	}{
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 141 5", 0, false},
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 141 5", despairTurn, true},
		{"P 0 0 1 140 5\nP -2 0 0 90 2\nP 20 0 2 139 5", despairTurn, false},
	} {
		s, err := protocol.Parse([]byte(test.state))
		if err != nil {
			t.Fatal(err)
		}
		s.Turn = test.turn
		pl := planner{turnLimit: engine.DefaultTurns, budget: budget{left: 1 << 30}}
		if orders := pl.best(s, careful).orders(); len(orders) > 0 != test.invests {
			t.Errorf("on turn %d it plays %v in\n%s", test.turn, orders, test.state)
		}
	}
}

func TestItPlaysOnPastTheLimitAndStopsWhenTold(t *testing.T) {
	s, err := protocol.Parse([]byte("P 0 0 1 30 1\nP 2 0 0 9 5\nP 99 0 2 1 0"))
	if err != nil {
		t.Fatal(err)
	}
	bot := New(engine.Setup{Turns: engine.DefaultTurns}, DefaultEffort)
	s.Turn = 500
	if orders, err := bot.Play(t.Context(), s); err != nil || len(orders) == 0 {
		t.Errorf("on turn 500 it plays %v, %v", orders, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if orders, err := bot.Play(ctx, s); err == nil || len(orders) > 0 {
		t.Errorf("once cancelled it plays %v, %v", orders, err)
	}
}
