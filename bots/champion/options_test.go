package champion

import (
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/protocol"
)

func TestWeightsAndLevelsChangeThePlay(t *testing.T) {
	// The enemy would snipe the neutral.
	s, err := protocol.Parse([]byte("P 0 0 1 42 1\nP 4 0 0 40 3\nP 8 0 2 42 1"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		options Options
		expands bool
	}{
		{Options{Level: 5, Effort: 1, Threads: 1}, false},
		{Options{Level: 5, Effort: 1, Threads: 1, Weights: map[string]int{"enemy-share": 0}}, true},
		{Options{Level: 1, Effort: DefaultEffort, Threads: 1}, true},
		{Options{Level: 1, Effort: DefaultEffort, Threads: 1, Weights: map[string]int{"enemy-share": 1000}}, false},
		{Options{Level: 4, Effort: DefaultEffort, Threads: 1}, false},
	} {
		bot, err := test.options.New(engine.Setup{Turns: engine.DefaultTurns})
		if err != nil {
			t.Fatal(err)
		}
		if orders, _ := bot.Play(t.Context(), s.Clone()); len(orders) > 0 != test.expands {
			t.Errorf("with %+v it plays %v", test.options, orders)
		}
	}
}
