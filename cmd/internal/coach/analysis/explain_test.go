package analysis

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/planetwars/planetwars/engine"
	"github.com/planetwars/planetwars/engine/enginetest"
	"github.com/planetwars/planetwars/maps"
	"github.com/planetwars/planetwars/tournament/replay"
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
			"Sent 40 ships from planet 2 to its own planet 0, instead of keeping them at home. With no more orders, the played move loses planet 2 in 3 turns, while the better move keeps it."},
		{"undefended", "F 2 70 1 2 16 6", 99, nil, send(18, 0, 2), nil, Undefended,
			"Left 18 ships idle on planet 0, instead of sending them to its own planet 2. With no more orders, the played move loses planet 2 in 6 turns, while the better move keeps it."},
		{"beyond saving", "F 2 70 1 2 16 1", 99, nil, send(50, 0, 2), nil, MissedCapture,
			"Left 50 ships idle on planet 0, instead of sending them to its own planet 2. With no more orders, the played move loses planet 2 in 1 turn, while the better move loses it in 1 turn and retakes it in 4 turns."},
		{"an attack that lands after the end", "F 2 70 1 2 16 6", 5, nil, send(1, 0, 2), nil, Misplaced,
			"Left 1 ship idle on planet 0, instead of sending it to its own planet 2. The better move came out ahead in 4 of 4 playouts."},
		{"exposed", "", 99, send(35, 2, 0), nil, []int{2}, Exposed,
			"Sent 35 ships from planet 2 to its own planet 0, instead of keeping them at home. The enemy had planet 2 in 4 of 4 playouts, against 0 after the better move."},
		{"too few", "", 99, send(90, 0, 1), nil, nil, TooFew,
			"Sent 90 ships from planet 0 to the enemy's planet 1, instead of keeping them at home. It needed 201 to secure planet 1, and sent 90."},
		{"too few, in two waves", "", 99, append(send(20, 0, 3), send(25, 2, 3)...), nil, nil, TooFew,
			"Sent 25 ships from planet 2 to neutral planet 3, instead of keeping them at home. It needed 61 to secure planet 3, and sent 45."},
		{"one short", "", 99, send(10, 0, 4), send(11, 0, 4), nil, TooFew,
			"Sent 10 ships from planet 0 to neutral planet 4, instead of 11. With no more orders, the played move does not take planet 4, while the better move takes it in 3 turns."},
		{"sniped for certain", "F 2 9 1 4 21 4", 99, send(11, 0, 4), nil, nil, Overreach,
			"Sent 11 ships from planet 0 to neutral planet 4, instead of keeping them at home. With no more orders, the played move takes planet 4 in 3 turns and loses it in 4 turns, while the better move does not take it."},
		{"sniped in playouts", "", 99, send(11, 0, 4), nil, []int{4}, Overreach,
			"Sent 11 ships from planet 0 to neutral planet 4, instead of keeping them at home. The enemy could answer in time, and had planet 4 in 4 of 4 playouts."},
		{"dear", "", 99, send(61, 0, 3), nil, nil, DearNeutral,
			"Sent 61 ships from planet 0 to neutral planet 3, instead of keeping them at home. Planet 3 cost 60 ships and, with a growth of 1, would not repay that for 65 turns."},
		{"too dear for the time left", "", 64, send(61, 0, 3), nil, nil, DearNeutral,
			"Sent 61 ships from planet 0 to neutral planet 3, instead of keeping them at home. Planet 3 cost 60 ships and, with a growth of 1, could not repay that before the end of the game."},
		{"the wrong target", "", 99, send(61, 0, 3), send(11, 0, 4), nil, MissedCapture,
			"Sent 61 ships from planet 0 to neutral planet 3, instead of 11 to neutral planet 4. With no more orders, the played move does not take planet 4, while the better move takes it in 3 turns."},
		{"too many", "", 99, send(90, 0, 4), send(11, 0, 4), nil, Misplaced,
			"Sent 90 ships from planet 0 to neutral planet 4, instead of keeping 79 of them at home. The better move came out ahead in 4 of 4 playouts."},
	} {
		s := parseMap(t, planets+c.fleets).Start
		got := explain(s, c.turnsLeft, imagined(s, c.turnsLeft, c.played, 0, c.falling...), imagined(s, c.turnsLeft, c.better, even))
		if got.Kind != c.kind || got.Why != c.want {
			t.Errorf("%s:\n got %s: %s\nwant %s: %s", c.name, got.Kind, got.Why, c.kind, c.want)
		}
	}
}

// The playouts here are imagined, so only the claims that need none are checked.
func TestWhatIsSaidOfFleetsInFlightComesTrue(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	seen := map[Kind]bool{}
	for range 5000 {
		s, turnsLeft := enginetest.RandomState(rng), 1+rng.IntN(30)
		played := engine.Normalize(enginetest.RandomOrders(rng, s, engine.Me))
		better := engine.Normalize(enginetest.RandomOrders(rng, s, engine.Me))
		if slices.Equal(played, better) {
			continue
		}
		m := explain(s, turnsLeft, imagined(s, turnsLeft, played, 0), imagined(s, turnsLeft, better, even))
		if strings.Contains(m.Why, "playouts") {
			continue
		}
		seen[m.Kind] = true
		if _, err := (witness{m, s, s.Turn + turnsLeft}).check(); err != nil {
			t.Fatalf("%v: %v against %v, with %d turns left in %+v", err, played, better, turnsLeft, s)
		}
	}
	for _, kind := range []Kind{Abandoned, Undefended, TooFew, Overreach, DearNeutral, MissedCapture} {
		if !seen[kind] {
			t.Errorf("no position had a mistake of the kind %s", kind)
		}
	}
}

var (
	reasonGames = flag.Int("reason-games", 7, "the least `games` in which to check every reason")
	reasonSeed  = flag.Uint64("reason-seed", 20, "the first map of those games")
	reasonTurns = flag.Int("reason-turns", 60, "their turn limit")
)

// It checks every mistake that is found, and not only the few that are listed.
func TestEveryKindOfReasonComesTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays whole games")
	}
	pairs := [][2]string{
		{"rage", "dual"}, {"basicbot", "leaderattack"}, {"max2", "prospector"}, {"random", "maxungreedy"},
		{"dual", "basicbot"}, {"champion --level 2", "rage"}, {"bully", "expectimax"},
	}
	var unmet []string
	for kind := range meanings {
		unmet = append(unmet, string(kind))
	}
	for _, c := range slices.Concat(faultClaims, evidenceClaims) {
		unmet = append(unmet, c.form.String())
	}
	unmet = slices.DeleteFunc(unmet, func(name string) bool { return name == string(Forfeit) })

	const mostGames = 40 // It plays on until it has met every kind and every form of words.
	games, checked := 0, map[Kind]int{}
	for ; games < *reasonGames || len(unmet) > 0 && games < mostGames; games++ {
		seed := *reasonSeed + uint64(games)
		pair := pairs[games%len(pairs)]
		r := record(t, maps.Generate(seed), *reasonTurns, bundled(t, pair[0]), bundled(t, pair[1]))
		for _, m := range allMistakes(t, r) {
			s, _ := r.StateAfter(m.Turn - 1)
			forms, err := witness{m, viewOf(s, m.Player), r.Rules.Turns}.check()
			if err != nil {
				t.Errorf("map %d, turn %d, %v against %v: %v", seed, m.Turn, m.Played, m.Better, err)
			}
			checked[m.Kind]++
			unmet = slices.DeleteFunc(unmet, func(name string) bool { return name == string(m.Kind) || slices.Contains(forms[:], name) })
		}
	}
	t.Logf("in %d games it checked %v", games, checked)
	if len(unmet) > 0 {
		t.Errorf("no reason was of the kinds or forms %q", unmet)
	}
}

func allMistakes(t *testing.T, r *replay.Replay) (all []Mistake) {
	t.Helper()
	a := newAnalyst(r, Options{}, usualBudget)
	surveyed, err := a.survey(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, player := range a.players {
		found, err := a.findMistakes(t.Context(), player, suspectTurns(surveyed, player, nil))
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, found...)
	}
	return all
}
