package elo

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/tournament/internal/sequential"
	"github.com/planetwars/planetwars/tournament/rating"
)

var simulations = flag.Int("simulations", 0, "measure the error rates of the default test from this many runs of each case")

func TestLLRMatchesFastchess(t *testing.T) {
	for _, test := range []struct {
		test   rating.SPRT
		counts rating.Pentanomial
		want   float64
	}{
		{rating.SPRT{Elo0: 0.5, Elo1: 2.5}, rating.Pentanomial{223, 9863, 21279, 10037, 246}, -3.07},
		{rating.SPRT{Elo0: 0, Elo1: 2}, rating.Pentanomial{871, 26175, 55983, 26678, 821}, -4.98},
	} {
		if got := LLR(test.test, test.counts); math.Abs(got-test.want) > 0.005 || Decide(test.test, test.counts, sequential.OnPairs()) != rating.NotBetter {
			t.Errorf("LLR(%v) = %.3f, want %.2f", test.counts, got, test.want)
		}
	}
}

// simulateTest plays until the test decides.
func simulateTest(rng *rand.Rand, test rating.SPRT, elo, echo float64) (verdict rating.Verdict, games int) {
	var counts rating.Pentanomial
	for verdict = rating.Undecided; verdict == rating.Undecided; verdict = Decide(test, counts, sequential.OnPairs()) {
		counts[int(2*simulatePair(rng, elo, echo))]++
		games += 2
	}
	return verdict, games
}

func TestSPRTErrsAboutOneTimeInTwenty(t *testing.T) {
	runs, test, echoes := 300, rating.SPRT{Elo0: 0, Elo1: 80}, []float64{0.5}
	if *simulations > 0 {
		runs, test, echoes = *simulations, rating.SPRT{Elo0: 0, Elo1: 20}, []float64{0, 1}
	}
	for _, echo := range echoes {
		for i, wrong := range []rating.Verdict{rating.Better, rating.NotBetter} {
			t.Run(fmt.Sprint("echo ", echo, " ", wrong), func(t *testing.T) {
				t.Parallel()
				rng, errors, games := rand.New(rand.NewPCG(1, uint64(i))), 0, 0
				for range runs {
					verdict, played := simulateTest(rng, test, float64(i)*test.Elo1, echo)
					games += played
					if verdict == wrong {
						errors++
					}
				}
				rate, noise := float64(errors)/float64(runs), 1/math.Sqrt(float64(runs))/2
				t.Logf("wrong in %.2f%% of runs, of %d games on average", 100*rate, games/runs)
				if rate < 0.01 || rate > 0.05+noise {
					t.Fail()
				}
			})
		}
	}
}

func TestARoutIsDecidedWithin40Games(t *testing.T) {
	test := rating.SPRT{Elo0: 0, Elo1: 20}
	// A score of 108-2 may begin in any of these ways.
	for _, rout := range []rating.Pentanomial{{4: 12}, {2: 2, 4: 12}, {0: 1, 4: 15}} {
		if got := Decide(test, rout, sequential.OnPairs()); got != rating.Better {
			t.Errorf("the verdict on %v is %s", rout, got)
		}
		reversed := rating.Pentanomial{rout[4], rout[3], rout[2], rout[1], rout[0]}
		if got := Decide(test, reversed, sequential.OnPairs()); got != rating.NotBetter {
			t.Errorf("the verdict on %v is %s", reversed, got)
		}
	}
	if lucky := (rating.Pentanomial{4: 10}); Decide(test, lucky, sequential.OnPairs()) != rating.Undecided {
		t.Error("ten pairs decided it, which equals manage once in 1,024 tries")
	}
}

func TestTheGamesThatAWideGapTakes(t *testing.T) {
	const runs = 200
	rng := rand.New(rand.NewPCG(3, 3))
	for _, gap := range []struct{ score, mostGames float64 }{{0.98, 30}, {0.9, 45}, {0.8, 100}} {
		games := 0
		for range runs {
			_, played := simulateTest(rng, rating.SPRT{Elo0: 0, Elo1: 20}, 400*math.Log10(gap.score/(1-gap.score)), 0.5)
			games += played
		}
		mean := float64(games) / runs
		t.Logf("a score of %g takes %.0f games on average", gap.score, mean)
		if mean > gap.mostGames {
			t.Fail()
		}
	}
}
