package lookahead

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestThrustsSendMostShipsSoonestFirstAndKeepTheRestOfThePlan(t *testing.T) {
	s, err := protocol.Parse([]byte("P 0 0 1 90 1\nP -2 0 1 8 1\nP -9 0 1 5 1\nP 1 0 2 99 1\nP 0 1 0 90 5"))
	if err != nil {
		t.Fatal(err)
	}
	plan := []engine.Order{{Source: 0, Destination: 1, Ships: 3}, {Source: 2, Destination: 1, Ships: 5}}
	got := thrusts(s, plan, 8)
	// The second is the first with its neighbour. None goes to the neutral, which is too strong.
	const want = "[[0 3 90 2 1 5] [0 3 90 1 3 8 2 1 5] [0 1 90 2 1 5] [0 2 90 2 1 5]]"
	if len(got) != 9 || fmt.Sprint(got[:4]) != want {
		t.Errorf("got %v, want nine that begin %s", got, want)
	}
}

func TestThrustsAreLegal(t *testing.T) {
	rng, tried := rand.New(rand.NewPCG(1, 0)), 0
	for range 200 {
		s := enginetest.RandomState(rng)
		for _, orders := range thrusts(s, enginetest.RandomOrders(rng, s, engine.Me), 40) {
			tried++
			if err := s.CheckOrders(engine.Me, orders); err != nil {
				t.Fatalf("%v in %+v: %v", orders, s, err)
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d were tried", tried)
	}
}
