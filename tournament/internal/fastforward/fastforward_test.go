package fastforward_test

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/tournament/internal/fastforward"
)

func TestAgreesWithTheEngine(t *testing.T) {
	const turns = 30
	rng := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		want := enginetest.RandomState(rng)
		game := fastforward.New(want)
		for range turns {
			orders1 := enginetest.RandomOrders(rng, want, engine.Player1)
			orders2 := enginetest.RandomOrders(rng, want, engine.Player2)
			if err := errors.Join(want.Step(orders1, orders2), game.Step(orders1, orders2)); err != nil {
				t.Fatal(err)
			}
			if got := game.State(); !got.Equal(want) {
				t.Fatalf("got\n%swant\n%s", protocol.Format(got), protocol.Format(want))
			}
			if game.InFlight() != len(want.Fleets) || game.Ships(engine.Player2) != want.Ships(engine.Player2) {
				t.Fatalf("got %d fleets, and %d ships of player 2, in\n%s", game.InFlight(), game.Ships(engine.Player2), protocol.Format(want))
			}
			gotOutcome, _ := game.Outcome(turns)
			wantOutcome, _ := want.Outcome(turns)
			if gotOutcome != wantOutcome {
				t.Fatalf("got outcome %v, want %v, in\n%s", gotOutcome, wantOutcome, protocol.Format(want))
			}
		}
	}
}
