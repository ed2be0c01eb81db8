package lookahead

import (
	"testing"

	"github.com/planetwars/planetwars/bots/champion/internal/planner"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestASlowNeutralSeemsAGainOnlyIfItRepaysInTime(t *testing.T) {
	// Planet 1 repays in 80 turns.
	start, err := protocol.Parse([]byte("P 0 0 1 200 1\nP -2 0 0 80 1\nP 25 0 2 10 1"))
	if err != nil {
		t.Fatal(err)
	}
	w := planner.DefaultWeights()
	w.Patience = 0 // Otherwise the planner would buy it anyway.
	for turn, repays := range map[int]bool{0: true, 126: false} {
		start.Turn = turn
		se := New(engine.DefaultTurns, w, 100, 1)
		se.playoutTurns = 5
		se.setDistantWorth(start)
		payoffOf := func(orders ...engine.Order) int {
			return se.playOut(t.Context(), se.planners[0], start, orders, &scenario{weights: w}).payoff
		}
		buying, waiting := payoffOf(engine.Order{Source: 0, Destination: 1, Ships: 81}), payoffOf()
		if buying > waiting != repays {
			t.Errorf("on turn %d buying has the payoff %d, and waiting %d", turn, buying, waiting)
		}
	}
}
