package champion

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
)

// Each position is played on against an enemy who only waits.
func TestTactics(t *testing.T) {
	const farEnemy = "P 99 0 2 1 0\n"
	for _, test := range []struct {
		name, state  string
		limit, turns int
		want         string // It has the orders of each turn.
	}{
		{"sends several fleets from one planet", "P 0 0 1 30 1\nP 2 0 0 9 5\nP 0 2 0 9 5\nP -70 -70 2 1 0", 200, 1, "[[0 1 10 0 2 10]]"},
		{"buys nothing that the last turn will not repay", "P 0 0 1 30 1\nP 2 0 0 20 5\n" + farEnemy, 5, 1, "[[]]"},
		{"snipes", "P 0 0 1 10 0\nP 2 0 0 50 5\n" + farEnemy + "F 2 51 2 1 97 3", 200, 3, "[[] [] [0 1 7]]"},
		{"avoids being sniped", "P 0 0 1 42 1\nP 4 0 0 40 3\nP 8 0 2 42 1", 200, 1, "[[]]"},
		{"lands two fleets together", "P 0 0 1 30 0\nP 9 0 1 30 0\nP 6 0 2 29 5", 200, 4, "[[0 2 30] [] [] [1 2 30]]"},
		{"invests when it is safe", "P 0 0 1 200 1\nP -2 0 0 90 2\nP 99 0 2 10 1", 200, 1, "[[0 1 91]]"},
		{"expands across a wide gap", "P 0 0 1 30 1\nP 40 0 0 9 5\nP -90 0 2 1 0", 200, 1, "[[0 1 10]]"},
		{"attacks across a wide gap", "P 0 0 1 900 1\nP 60 0 2 9 5", 200, 1, "[[0 1 310]]"},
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

func TestTheClockGuardCutsThinkingShort(t *testing.T) {
	workWithin := func(turnTime time.Duration) int {
		s := maps.Generate(1).Start.Clone()
		b := New(engine.Setup{Turns: engine.DefaultTurns, TurnTime: turnTime}, DefaultEffort).(*bot)
		orders, err := b.Play(t.Context(), s)
		if err != nil || s.CheckOrders(engine.Me, orders) != nil {
			t.Errorf("within %v it plays %v, %v", turnTime, orders, err)
		}
		return b.search.Work()
	}
	if hurried, unhurried := workWithin(time.Nanosecond), workWithin(0); hurried > unhurried/10 {
		t.Errorf("with no time it does %d work, and with no limit %d", hurried, unhurried)
	}
}
