package action

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
)

func numbers(values ...int) (a Action) {
	for _, n := range values {
		a = little.AppendUint16(a, uint16(n))
	}
	return a
}

// threatened returns a turn in which planet 0 has 100 ships, and can spare 75. Planet 1 needs 61
// from it, and planet 2 needs 11.
func threatened(t *testing.T) *Turn {
	s, err := protocol.Parse([]byte("P 0 0 1 100 5\nP 3 4 2 50 2\nP -3 0 0 10 1\nF 2 30 1 0 5 1\n"))
	if err != nil {
		t.Fatal(err)
	}
	return new(Turn).Begin(s)
}

func TestSlotsSendWhatTheirAmountsSay(t *testing.T) {
	for _, c := range []struct {
		first, second amount // They go to planets 2 and 1.
		want          [2]int
	}{
		{0, 0, [2]int{0, 0}},
		{7, 10, [2]int{7, 10}},
		{11, 18, [2]int{20, 80}},
		{19, 1, [2]int{100, 0}},
		{half, half, [2]int{50, 25}},
		{needed, needed, [2]int{11, 61}},
		{half, needed, [2]int{50, 0}},
		{needed, spare, [2]int{11, 64}},
		{17, spare, [2]int{80, 0}},
		{spare, all, [2]int{75, 25}},
	} {
		a := append(numbers(2, int(c.first), 1, int(c.second)), make(Action, 16)...)
		var got [2]int
		for _, o := range (Slots{3, 2}).AppendOrders(nil, a, threatened(t), engine.Player1) {
			got[2-o.Destination] = o.Ships
		}
		if got != c.want {
			t.Errorf("amounts %d and %d send %v, want %v", c.first, c.second, got, c.want)
		}
	}
}

func TestOrdersBecomeTheNearestAction(t *testing.T) {
	to := func(target, ships int) engine.Order { return engine.Order{Destination: target, Ships: ships} }
	for _, c := range []struct {
		name   string
		form   Form
		orders []engine.Order
		want   Action
	}{
		{"waiting aims at the planet itself", Slots{3, 1}, nil, numbers(0, 0, 1, 0, 2, 0)},
		{"a name beats a number", Slots{3, 1}, []engine.Order{to(1, 100)}, numbers(1, int(all), 1, 0, 2, 0)},
		{"one slot rounds", Slots{3, 1}, []engine.Order{to(1, 37)}, numbers(1, 13, 1, 0, 2, 0)},
		{"one slot keeps the largest", Slots{3, 1}, []engine.Order{to(1, 61), to(2, 11)}, numbers(1, int(needed), 1, 0, 2, 0)},
		{"two slots add up", Slots{3, 2}, []engine.Order{to(1, 37)}, numbers(1, 12, 1, 7, 1, 0, 1, 0, 2, 0, 2, 0)},
		{"the largest goes last", Slots{3, 2}, []engine.Order{to(1, 89), to(2, 11)}, numbers(2, int(needed), 1, int(all), 1, 0, 1, 0, 2, 0, 2, 0)},
		{"a share rounds up", Shares{3}, []engine.Order{to(1, 61), to(2, 11)}, numbers(1, 1, 2, 7, 0, 0)},
	} {
		if got := c.form.Nearest(c.orders, threatened(t)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestAnyNumbersGiveLegalNormalizedOrders(t *testing.T) {
	rng, turn, given := rand.New(rand.NewPCG(1, 0)), new(Turn), 0
	for range 1000 {
		s, player := enginetest.RandomState(rng), engine.Player(1+rng.IntN(2))
		for _, form := range []Form{Shares{12}, Slots{12, 3}} {
			var a Action
			for !form.Fits(a) {
				a = append(a, numbers(rng.IntN(2+rng.IntN(30)))...)
			}
			orders := form.AppendOrders(nil, a, turn.Begin(s), player)
			if err := s.CheckOrders(player, orders); err != nil || !slices.Equal(orders, engine.Normalize(slices.Clone(orders))) {
				t.Fatalf("%T gives %v: %v", form, orders, err)
			}
			given += len(orders)
		}
	}
	if given < 1000 {
		t.Errorf("only %d orders were given", given)
	}
}

func TestEnoughSlotsLoseNothing(t *testing.T) {
	rng, turn := rand.New(rand.NewPCG(2, 0)), new(Turn)
	for range 1000 {
		s, player := enginetest.RandomState(rng), engine.Player(1+rng.IntN(2))
		for i := range s.Planets {
			s.Planets[i].Ships += rng.IntN(100)
		}
		want := engine.Normalize(enginetest.RandomOrders(rng, s, player))
		for _, form := range []Form{Raw{}, Slots{12, 24}} {
			a := form.Nearest(want, turn.Begin(s))
			if got := form.AppendOrders(nil, a, turn, player); !form.Fits(a) || !slices.Equal(got, want) {
				t.Fatalf("%T (-want +got):\n%s", form, cmp.Diff(want, got))
			}
		}
	}
}
