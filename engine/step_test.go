package engine_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/engine/protocol"
	"github.com/planetwars/planetwars/maps"
)

// order keeps tables short.
func order(source, destination, ships int) engine.Order {
	return engine.Order{Source: source, Destination: destination, Ships: ships}
}

func parse(t testing.TB, text string) *engine.State {
	t.Helper()
	s, err := protocol.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestDistanceIsNotFused(t *testing.T) {
	for site, want := range map[engine.Site]int{{X: 16.2, Y: 21.6}: 27, {X: 4.2, Y: 14.4}: 15, {X: 2.52, Y: 8.64}: 9} {
		if got := site.Distance(engine.Site{}); got != want {
			t.Errorf("distance to %v is %d, want %d", site, got, want)
		}
	}
}

func TestBattleFollowsTheRule(t *testing.T) {
	for n := range 3 * 5 * 5 * 5 {
		p, ships1, ships2 := engine.Planet{Owner: engine.Player(n % 3), Ships: n / 3 % 5}, n/15%5, n/75
		forces := []int{0, ships1, ships2}
		forces[p.Owner] += p.Ships
		ranked := slices.Sorted(slices.Values(forces))
		want := engine.Planet{Owner: p.Owner, Ships: ranked[2] - ranked[1]}
		if want.Ships > 0 {
			want.Owner = engine.Player(slices.Index(forces, ranked[2]))
		}
		if got := p.Battle(ships1, ships2); got != want {
			t.Errorf("%v.Battle(%d, %d) = %v, want %v", p, ships1, ships2, got, want)
		}
	}
}

func TestIllegalOrdersNameTheirRuleAndChangeNothing(t *testing.T) {
	start := parse(t, "P 0 0 1 10 1\nP 5 0 2 10 1\nP 2 2 0 3 1")
	for rule, orders := range map[string][]engine.Order{
		"no planet 3":             {order(1, 3, 1)},
		"no planet -1":            {order(-1, 0, 1)},
		"belongs to the opponent": {order(0, 1, 0)},
		"is neutral":              {order(2, 0, 1)},
		"negative":                {order(1, 0, -1)},
		"has only 10 ships":       {order(1, 0, 11)},
		"only 4 ships left":       {order(1, 0, 6), order(1, 2, 5)},
	} {
		s := start.Clone()
		err := s.Step([]engine.Order{order(0, 2, 5)}, orders)
		broken, ok := errors.AsType[*engine.OrderError](err)
		if !ok || !strings.Contains(broken.Rule, rule) || broken.Player != engine.Player2 || broken.Index != len(orders)-1 {
			t.Errorf("orders %v gave error %v, want %q", orders, err, rule)
		}
		if !s.Equal(start) {
			t.Errorf("orders %v changed the state", orders)
		}
	}
}

func TestOutcome(t *testing.T) {
	for _, test := range []struct {
		state string
		limit int
		want  engine.Outcome
	}{
		{"P 0 0 1 5 0\nP 5 0 2 5 0", 2, engine.Outcome{}},
		{"P 0 0 1 5 0\nP 5 0 2 5 0", 1, engine.Outcome{Reason: engine.TurnLimit}},
		{"P 0 0 1 5 0\nP 5 0 2 1 0\nF 2 5 1 0 5 4", 1, engine.Outcome{Winner: 2, Reason: engine.TurnLimit}},
		{"P 0 0 1 0 0\nP 5 0 0 9 0\nF 2 5 0 1 5 1", 1, engine.Outcome{Winner: 1, Reason: engine.Elimination}},
		{"P 0 0 0 9 0\nP 5 0 0 9 0\nF 1 5 0 1 5 1\nF 2 5 0 1 5 1", 9, engine.Outcome{Reason: engine.Elimination}},
	} {
		s := parse(t, test.state)
		if err := s.Step(nil, nil); err != nil {
			t.Fatal(err)
		}
		if got, over := s.Outcome(test.limit); got != test.want || over != (test.want != engine.Outcome{}) {
			t.Errorf("a turn after %q, the outcome is %v, %v; want %v", test.state, got, over, test.want)
		}
	}
}

// forRandomTurns calls check with a state and legal orders for both players.
func forRandomTurns(t *testing.T, check func(s *engine.State, orders1, orders2 []engine.Order)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		s := enginetest.RandomState(rng)
		check(s, enginetest.RandomOrders(rng, s, engine.Player1), enginetest.RandomOrders(rng, s, engine.Player2))
	}
}

func stepped(t *testing.T, s *engine.State, orders1, orders2 []engine.Order) *engine.State {
	t.Helper()
	next := s.Clone()
	if err := next.Step(orders1, orders2); err != nil {
		t.Fatal(err)
	}
	return next
}

// Ships appear only by growth, and vanish only in battles, where all but the
// winner's margin die.
func TestShipsAreConserved(t *testing.T) {
	total := func(s *engine.State) int { return s.Ships(0) + s.Ships(1) + s.Ships(2) }
	forRandomTurns(t, func(s *engine.State, orders1, orders2 []engine.Order) {
		forces := make([][3]int, len(s.Planets))
		for i, p := range s.Planets {
			forces[i][p.Owner] = p.Ships + min(int(p.Owner), 1)*s.Board.Growth(i)
		}
		for _, o := range slices.Concat(orders1, orders2) {
			owner := s.Planets[o.Source].Owner
			forces[o.Source][owner] -= o.Ships
			if s.Board.Distance(o.Source, o.Destination) <= 1 {
				forces[o.Destination][owner] += o.Ships
			}
		}
		for _, f := range s.Fleets {
			if f.Remaining == 1 {
				forces[f.Destination][f.Owner] += f.Ships
			}
		}
		want := total(s) + s.Production(engine.Player1) + s.Production(engine.Player2)
		for _, f := range forces {
			slices.Sort(f[:])
			want -= f[0] + 2*f[1]
		}
		if got := total(stepped(t, s, orders1, orders2)); got != want {
			t.Fatalf("%d ships, want %d, after %v and %v in\n%s", got, want, orders1, orders2, protocol.Format(s))
		}
	})
}

func TestStepIgnoresSeatsAndHowOrdersAreWritten(t *testing.T) {
	forRandomTurns(t, func(s *engine.State, orders1, orders2 []engine.Order) {
		want := stepped(t, s, orders1, orders2)
		s.SwapSides()
		got := stepped(t, s, engine.Normalize(orders2), engine.Normalize(orders1))
		if got.SwapSides(); !got.Equal(want) {
			t.Fatalf("got\n%swant\n%s", protocol.Format(got), protocol.Format(want))
		}
	})
}

// busyTurn returns a function that plays one turn of map72 with 40 fleets in
// flight and two orders a side.
func busyTurn(t testing.TB) func() {
	m, err := maps.Load("map72")
	if err != nil {
		t.Fatal(err)
	}
	var opening [2][]engine.Order
	for target := 3; target < 23; target++ {
		opening[0] = append(opening[0], order(1, target, 2))
		opening[1] = append(opening[1], order(2, target, 2))
	}
	if err := m.Start.Step(opening[0], opening[1]); err != nil {
		t.Fatal(err)
	}
	s := new(engine.State)
	return func() {
		s.CopyFrom(m.Start)
		if err := s.Step(opening[0][:2], opening[1][:2]); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, busyTurn(t)); n != 0 {
		t.Errorf("a turn allocates %v times", n)
	}
}

func BenchmarkStep(b *testing.B) {
	for turn := busyTurn(b); b.Loop(); {
		turn()
	}
}
