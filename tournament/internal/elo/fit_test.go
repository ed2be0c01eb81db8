package elo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/planetwars/planetwars/tournament/rating"
)

// simulatePair returns the points of a player who is elo stronger. With
// probability echo the second game repeats the first one's result, as it does
// between deterministic bots on a symmetric map.
func simulatePair(rng *rand.Rand, elo, echo float64) float64 {
	game := func() float64 {
		p := logistic(elo / eloPerLogit)
		draw := 0.2 * min(p, 1-p)
		switch x := rng.Float64(); {
		case x < draw:
			return 0.5
		case x < p+draw/2:
			return 1
		}
		return 0
	}
	first := game()
	if rng.Float64() < echo {
		return 2 * first
	}
	return first + game()
}

func simulateRoundRobin(rng *rand.Rand, elos []float64, maps int, echo float64) (pairs []Pair) {
	for range maps {
		for a := range elos {
			for b := range a {
				pairs = append(pairs, Pair{A: a, B: b, Games: 2, Points: simulatePair(rng, elos[a]-elos[b], echo)})
			}
		}
	}
	return pairs
}

func TestIntervalsCoverAbout95Percent(t *testing.T) {
	for _, test := range []struct {
		bots, maps, trials int
		spread, echo       float64
	}{
		{2, 100, 1000, 100, 0},
		{2, 100, 1000, 100, 1},
		{4, 10, 1000, 300, 0.5},
		{4, 100, 400, 600, 0.9},
		{20, 3, 100, 600, 0.5},
		{60, 1, 20, 600, 0.5},
	} {
		rng, elos, covered := rand.New(rand.NewPCG(2, 2)), make([]float64, test.bots), 0
		for i := range elos {
			elos[i] = test.spread * (float64(i)/float64(test.bots-1) - 0.5)
		}
		for range test.trials {
			for i, r := range Fit(test.bots, simulateRoundRobin(rng, elos, test.maps, test.echo)) {
				if r.Low <= elos[i] && elos[i] <= r.High {
					covered++
				}
			}
		}
		coverage := 100 * float64(covered) / float64(test.trials*test.bots)
		t.Logf("%+v: %.1f%%", test, coverage)
		if coverage < 93 || coverage > 97.5 {
			t.Errorf("%+v: the intervals cover %.1f%%", test, coverage)
		}
	}
}

func TestFitIgnoresOrderAndRepeats(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	pairs := simulateRoundRobin(rng, []float64{0, 100, 300, 350}, 20, 0.5)
	want := Fit(4, pairs)
	rng.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	for i, p := range pairs {
		pairs[i] = Pair{A: p.B, B: p.A, Games: 2, Points: 2 - p.Points, Times: 7}
	}
	if got := Fit(4, pairs); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFitIsFiniteAtTheExtremes(t *testing.T) {
	var ladder []Pair
	for a := range 60 {
		for b := range a {
			ladder = append(ladder, slices.Repeat([]Pair{{A: a, B: b, Games: 2, Points: 2}}, 10)...)
		}
	}
	for name, pairs := range map[string][]Pair{
		"no games":  nil,
		"one game":  {{A: 1, B: 0, Games: 1, Points: 1}},
		"all wins":  slices.Repeat([]Pair{{A: 1, B: 0, Games: 2, Points: 2}}, 50_000),
		"all draws": slices.Repeat([]Pair{{A: 1, B: 0, Games: 2, Points: 1}}, 100),
		"a ladder":  ladder,
	} {
		players := 2
		if name == "a ladder" {
			players = 60
		}
		ratings := Fit(players, pairs)
		span := math.Abs(ratings[players-1].Elo - ratings[0].Elo)
		for _, r := range ratings {
			if ordered := r.Low < r.Elo && r.Elo < r.High; !ordered || pairs != nil && r.High-r.Low > 1000+span {
				t.Fatalf("%s: got %+v", name, r)
			}
		}
		if won := len(pairs) > 0 && pairs[0].Points == float64(pairs[0].Games); won != (ratings[1].Elo > ratings[0].Elo+1e-6) {
			t.Errorf("%s: player 1 has %v and player 0 %v", name, ratings[1], ratings[0])
		}
	}
}

func TestDifferenceOfAKnownScore(t *testing.T) {
	// A score of 75% is 400·log10(3) Elo, and its standard error over 10,000 pairs 0.25%.
	if got := Difference((rating.Pentanomial{0, 0, 5000, 0, 5000})); math.Abs(got.Elo-190.85) > 0.1 || math.Abs(got.High-got.Elo-4.54) > 0.05 {
		t.Errorf("got %+v", got)
	}
}

func TestFitFromMeasuresFromItsZero(t *testing.T) {
	// In a chain the links are independent, so their variances add up.
	link := rating.Pentanomial{0, 0, 500, 0, 500}
	var pairs []Pair
	for a := range 2 {
		pairs = append(pairs, slices.Repeat([]Pair{{A: a + 1, B: a, Games: 2, Points: 1}, {A: a + 1, B: a, Games: 2, Points: 2}}, 500)...)
	}
	step := Difference(link)
	for _, test := range []struct {
		zero           []int
		steps, margins [3]float64
	}{
		{[]int{0}, [3]float64{0, 1, 2}, [3]float64{0, 1, math.Sqrt2}},
		{[]int{2, 1}, [3]float64{-1.5, -0.5, 0.5}, [3]float64{math.Sqrt(1.25), 0.5, 0.5}},
	} {
		for i, got := range FitFrom(3, pairs, test.zero) {
			elo, margin := test.steps[i]*step.Elo, test.margins[i]*(step.High-step.Elo)
			if math.Abs(got.Elo-elo) > 0.01 || math.Abs(got.High-got.Elo-margin) > 0.01 {
				t.Errorf("from %v, player %d has %+v, want %.2f ± %.2f", test.zero, i, got, elo, margin)
			}
		}
	}
	if got := FitFrom(3, pairs, []int{1})[1]; got != (rating.Rating{}) {
		t.Errorf("the anchor has %+v", got)
	}
}

// BenchmarkLeague rates a league in which players meet those that entered at about the same time.
func BenchmarkLeague(b *testing.B) {
	for _, league := range []struct{ players, atOnce int }{{600, 600}, {2000, 60}, {2000, 600}} {
		rng := rand.New(rand.NewPCG(4, 4))
		elos := make([]float64, league.players)
		for i := range elos {
			elos[i] = 300*rng.NormFloat64() + float64(i)/2
		}
		var pairs []Pair
		for len(pairs) < 500_000 {
			first := rng.IntN(league.players)
			second := first + rng.IntN(league.atOnce)
			if first < second && second < league.players {
				pairs = append(pairs, Pair{A: first, B: second, Games: 2, Points: simulatePair(rng, elos[first]-elos[second], 0.5)})
			}
		}
		name := fmt.Sprintf("players=%d/atOnce=%d", league.players, league.atOnce)
		b.Run("Fit/"+name, func(b *testing.B) {
			for b.Loop() {
				Fit(league.players, pairs)
			}
		})
		b.Run("WeakestLink/"+name, func(b *testing.B) {
			for b.Loop() {
				WeakestLink(league.players, pairs, everyone(league.players))
			}
		})
	}
}
