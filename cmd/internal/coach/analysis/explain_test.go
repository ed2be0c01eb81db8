package analysis

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/cmd/internal/say/text"
	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
)

// imagined returns a trial of four playouts. In each, the planets end as the fleets in flight
// leave them, but for those that the enemy is to take.
func imagined(s *engine.State, turnsLeft int, orders []engine.Order, chance Chance, falling ...int) *trial {
	t, after := newTrial(s, orders), s.Clone()
	_ = after.Step(orders, nil) // a test's orders are legal
	for _, planet := range falling {
		after.Planets[planet] = engine.Planet{Owner: engine.Enemy, Ships: 1000}
	}
	for range 4 {
		t.chances = append(t.chances, chance)
		t.countOwners(after, turnsLeft-1)
	}
	return t
}

func send(ships, source, destination int) []engine.Order {
	return []engine.Order{{Source: source, Destination: destination, Ships: ships}}
}

func TestReasons(t *testing.T) {
	const planets = `
		P  0 0 1 100 5
		P 20 0 2 100 5
		P  4 0 1  40 2
		P  0 5 0  60 1
		P  0 -3 0 10 5
	`
	for _, c := range []struct {
		name, fleets   string
		turnsLeft      int
		played, better []engine.Order
		falling        []int // in the playouts of the played move
		kind           Kind
		want           string
	}{
		{"abandoned", "F 2 30 1 2 16 3", 99, send(40, 2, 0), nil, nil, Abandoned,
			"Sent 40 ships from planet 2 to its own planet 0, 4 turns away. Taking 40 ships from planet 2 left it to fall in 3 turns, with 30 enemy ships already on the way."},
		{"undefended", "F 2 70 1 2 16 6", 99, nil, send(18, 0, 2), nil, Undefended,
			"Did not save planet 2, which was to fall in 6 turns, with 70 enemy ships already on the way."},
		{"an attack that lands after the end", "F 2 70 1 2 16 6", 5, nil, send(18, 0, 2), nil, Misplaced,
			"The better move came out ahead in 4 of 4 playouts, though no one planet shows why."},
		{"exposed", "", 99, send(35, 2, 0), nil, []int{2}, Exposed,
			"Sent 35 ships from planet 2 to its own planet 0, 4 turns away. Left planet 2 with 5 of its 40 ships: the enemy took it in 4 of 4 playouts, against 0 after the better move."},
		{"too few", "", 99, send(90, 0, 1), nil, nil, TooFew,
			"Sent 90 ships from planet 0 to the enemy's planet 1, where it needed 201 to take it."},
		{"too few, in two waves", "", 99, append(send(20, 0, 3), send(20, 2, 3)...), nil, nil, TooFew,
			"Sent 40 ships from planets 0 and 2 to neutral planet 3, too few to take it."},
		{"one short", "", 99, send(10, 0, 4), send(11, 0, 4), nil, TooFew,
			"Sent only 10 ships from planet 0 to neutral planet 4, which 11 would have taken."},
		{"sniped for certain", "F 2 9 1 4 21 4", 99, send(11, 0, 4), nil, nil, Overreach,
			"Sent 11 ships from planet 0 to neutral planet 4, which enemy ships already on the way would take 1 turn after its capture."},
		{"sniped in playouts", "", 99, send(11, 0, 4), nil, []int{4}, Overreach,
			"Sent 11 ships from planet 0 to neutral planet 4, but the enemy could answer in time: it had the planet in 4 of 4 playouts."},
		{"dear", "", 99, send(61, 0, 3), nil, nil, DearNeutral,
			"Sent 61 ships from planet 0 to neutral planet 3, which cost 60 ships and, with a growth of 1, would not repay that for 65 turns."},
		{"too dear for the time left", "", 64, send(61, 0, 3), nil, nil, DearNeutral,
			"Sent 61 ships from planet 0 to neutral planet 3, which cost 60 ships and, with a growth of 1, could not repay that before the end of the game."},
		{"missed", "", 99, nil, send(11, 0, 4), nil, MissedCapture,
			"Passed up neutral planet 4, of growth 5, which 11 ships would have taken."},
		{"a missed snipe", "F 2 11 1 4 21 2", 99, nil, send(7, 0, 4), nil, MissedCapture,
			"Passed up neutral planet 4, of growth 5, which 7 ships would have taken after the enemy had paid for it."},
		{"too many", "", 99, send(90, 0, 4), send(11, 0, 4), nil, Misplaced,
			"Sent 90 ships from planet 0 to neutral planet 4, 3 turns away, where it needed only 11. The better move came out ahead in 4 of 4 playouts, though no one planet shows why."},
	} {
		s := parseMap(t, planets+c.fleets).Start
		got := explain(s, c.turnsLeft, imagined(s, c.turnsLeft, c.played, 0, c.falling...), imagined(s, c.turnsLeft, c.better, even))
		if got.kind != c.kind || got.words != c.want {
			t.Errorf("%s:\n got %s: %s\nwant %s: %s", c.name, got.kind, got.words, c.kind, c.want)
		}
	}
}

// The engine, and not a forecast, is the witness here.
func TestWhatIsSaidOfFleetsInFlightComesTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	seen := map[Kind]int{}
	for range 2000 {
		s, turnsLeft := enginetest.RandomState(rng), 1+rng.IntN(20)
		played := engine.Normalize(enginetest.RandomOrders(rng, s, engine.Me))
		better := engine.Normalize(enginetest.RandomOrders(rng, s, engine.Me))
		r := explain(s, turnsLeft, imagined(s, turnsLeft, played, 0), imagined(s, turnsLeft, better, even))
		seen[r.kind]++

		// follow returns whether the planet ends as ours, and when it is first the enemy's.
		follow := func(orders []engine.Order) (isOurs bool, falls int) {
			for game := s.Clone(); game.Turn < turnsLeft; orders = nil {
				_ = game.Step(orders, nil) // they are legal
				isOurs = game.Planets[r.planet].Owner == engine.Me
				if falls == 0 && game.Planets[r.planet].Owner == engine.Enemy {
					falls = game.Turn
				}
			}
			return isOurs, falls
		}
		if r.kind == Misplaced || r.kind == Exposed {
			continue
		}
		afterPlayed, falls := follow(played)
		afterBetter, _ := follow(better)
		afterNone, _ := follow(nil)
		isTrue := !afterPlayed
		switch r.kind {
		case Abandoned, Undefended:
			isTrue = isTrue && afterBetter && afterNone == (r.kind == Abandoned) && strings.Contains(r.words, "fall in "+text.Count(falls, "turn"))
		case MissedCapture:
			isTrue = isTrue && afterBetter
		case DearNeutral:
			isTrue = afterPlayed && !afterNone
		default:
		}
		if !isTrue {
			t.Fatalf("%+v of %v against %v, with %d turns left in %+v", r, played, better, turnsLeft, s)
		}
	}
	for _, kind := range []Kind{Abandoned, Undefended, TooFew, Overreach, DearNeutral, MissedCapture} {
		if seen[kind] == 0 {
			t.Errorf("no position had a mistake of the kind %s", kind)
		}
	}
}
