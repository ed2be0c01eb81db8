package finals

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// tableOf takes each bot's half points on each map.
func tableOf(points ...[]int) Table {
	t := Table{points: points, maps: len(points[0])}
	for bot := range points {
		t.players = append(t.players, int32(bot))
	}
	return t
}

func TestRanks(t *testing.T) {
	always := func(points, maps int) []int { return slices.Repeat([]int{points}, maps) }
	for name, c := range map[string]struct {
		table   Table
		want    [][2]int
		settled bool
	}{
		"eight maps prove nothing":                {tableOf(always(4, 8), always(0, 8)), [][2]int{{1, 2}, {1, 2}}, false},
		"nine can":                                {tableOf(always(0, 9), always(4, 9)), [][2]int{{2, 2}, {1, 1}}, true},
		"twins tie for good":                      {tableOf(always(8, 9), always(2, 9), always(2, 9)), [][2]int{{1, 1}, {2, 3}, {2, 3}}, true},
		"a clear lead need not hold on every map": {tableOf(append(always(90, 9), 38), always(40, 10)), [][2]int{{1, 1}, {2, 2}}, true},
		"one map is no lead":                      {tableOf(append(always(2, 50), 4), append(always(2, 50), 0)), [][2]int{{1, 2}, {1, 2}}, false},
	} {
		var got [][2]int
		for _, bot := range c.table.players {
			best, worst := c.table.Ranks(bot)
			got = append(got, [2]int{best, worst})
		}
		if !slices.Equal(got, c.want) || c.table.isSettled() != c.settled {
			t.Errorf("%s: got %v and settled %v", name, got, c.table.isSettled())
		}
	}
}

// simulate plays finals in rounds of ten maps, between bots that are a gap apart, best first. On
// each map a bot is better or worse than usual, and two games in three repeat in the other seat.
func simulate(rng *rand.Rand, bots int, gap float64, mostMaps int) Table {
	t := tableOf(make([][]int, bots)...)
	for t.maps < mostMaps && (t.maps%10 != 0 || !t.isSettled()) {
		elo := make([]float64, bots)
		for bot := range elo {
			elo[bot], t.points[bot] = 100*rng.NormFloat64()-gap*float64(bot), append(t.points[bot], 0)
		}
		for a := range bots {
			for b := range a {
				winner := a
				for seat := range 2 {
					if seat == 0 || rng.IntN(3) == 0 {
						if winner = a; rng.Float64() > 1/(1+math.Pow(10, (elo[b]-elo[a])/400)) {
							winner = b
						}
					}
					t.points[winner][t.maps] += 2
				}
			}
		}
		t.maps++
	}
	return t
}

// With -v, this prints the figures of the manual.
func TestTheRangesHoldTheTrueRanks(t *testing.T) {
	if testing.Short() {
		t.Skip("it simulates for long, on one goroutine")
	}
	for _, c := range []struct{ bots, gap, maps, finals int }{{2, 1, 5000, 200}, {8, 100, 178, 100}, {8, 1, 178, 100}, {20, 40, 26, 100}, {60, 15, 20, 20}, {60, 1, 20, 20}} {
		rng := rand.New(rand.NewPCG(1, 0))
		var sure, wrong, width int
		for range c.finals {
			table := simulate(rng, c.bots, float64(c.gap), c.maps)
			for _, bot := range table.players {
				best, worst := table.Ranks(bot)
				if width += worst - best + 1; best == worst {
					sure++
				}
				if truth := int(bot) + 1; truth < best || truth > worst {
					wrong++
				}
			}
		}
		ranks := float64(c.bots * c.finals)
		t.Logf("%+v: %.0f%% sure, %.1f ranks wide, %d of %.0f wrong", c, 100*float64(sure)/ranks, float64(width)/ranks, wrong, ranks)
		if float64(wrong) > ranks/20 || c.gap == 100 && float64(sure) < 0.9*ranks {
			t.Errorf("%+v: of %.0f ranks, %d are sure and %d wrong", c, ranks, sure, wrong)
		}
	}
}
