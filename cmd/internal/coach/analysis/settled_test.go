package analysis

import (
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
)

func TestNoMoveChangesASettledResult(t *testing.T) {
	rng, checked := rand.New(rand.NewPCG(1, 0)), 0
	for range 2000 {
		s, turnsLeft := enginetest.RandomState(rng), 1+rng.IntN(4)
		want, settled := settledResult(s, turnsLeft)
		if !settled {
			continue
		}
		checked++
		for range turnsLeft {
			if err := s.Step(enginetest.RandomOrders(rng, s, engine.Player1), enginetest.RandomOrders(rng, s, engine.Player2)); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := s.Outcome(s.Turn); got.Winner != want {
			t.Fatalf("player %d wins, and not %d, in %+v", got.Winner, want, s)
		}
	}
	if checked < 20 {
		t.Errorf("only %d positions were settled", checked)
	}
}
