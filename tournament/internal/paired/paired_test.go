package paired

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/planetwars/planetwars/tournament/rating"
)

var simulations = flag.Int("simulations", 0, "measure the error rates of the default test from this many runs of each case")

// A world makes maps' results for a new version that is a true gain stronger.
type world struct {
	name  string
	leads []float64 // These are the old version's, in Elo, over each opponent.
	echo  float64   // This is the chance that all of a map's games share one stroke of luck.
}

var worlds = []world{
	{"an equal", []float64{0}, 0},
	{"an equal, with shared luck", []float64{0}, 0.7},
	{"a weak opponent", []float64{300}, 0.3},
	{"three opponents", []float64{-200, 50, 900}, 0.3},
}

func (w world) play(rng *rand.Rand, gain float64) []Meeting {
	shared, isShared := rng.Float64(), rng.Float64() < w.echo
	pair := func(lead float64) (halfPoints int) {
		for range 2 {
			luck := shared
			if !isShared {
				luck = rng.Float64()
			}
			if luck < 1/(1+math.Pow(10, -lead/400)) {
				halfPoints += 2
			}
		}
		return halfPoints
	}
	meetings := make([]Meeting, len(w.leads))
	for i, lead := range w.leads {
		meetings[i] = Meeting{New: pair(lead + gain), Old: pair(lead)}
	}
	return meetings
}

func TestIntervalsHoldTheTrueGain(t *testing.T) {
	const runs, maps = 500, 100
	rng := rand.New(rand.NewPCG(1, 1))
	for _, w := range worlds {
		for _, gain := range []float64{0, 150} {
			held := 0
			for range runs {
				tally := NewTally(len(w.leads))
				for range maps {
					tally.Add(w.play(rng, gain))
				}
				if r := tally.Gain(); r.Low <= gain && gain <= r.High {
					held++
				}
			}
			if held < runs*92/100 || held > runs*99/100 {
				t.Errorf("against %s, %d of %d intervals held a gain of %g", w.name, held, runs, gain)
			}
		}
	}
}

func TestTheTestErrsAtMostAboutOneTimeInTwenty(t *testing.T) {
	runs, test, mostErrors := 100, rating.SPRT{Elo1: 150}, 0.11
	if *simulations > 0 {
		runs, test, mostErrors = *simulations, rating.SPRT{Elo1: 20}, 0.05+1/math.Sqrt(float64(*simulations))/2
	}
	for _, w := range worlds {
		for i, wrong := range []rating.Verdict{rating.Better, rating.NotBetter} {
			t.Run(fmt.Sprint(w.name, " ", wrong), func(t *testing.T) {
				t.Parallel()
				rng, errors, maps := rand.New(rand.NewPCG(2, uint64(i))), 0, 0
				for range runs {
					tally, verdict := NewTally(len(w.leads)), rating.Undecided
					for verdict == rating.Undecided {
						tally.Add(w.play(rng, float64(i)*test.Elo1))
						verdict = tally.Verdict(test)
					}
					maps += tally.Maps()
					if verdict == wrong {
						errors++
					}
				}
				rate := float64(errors) / float64(runs)
				t.Logf("wrong in %.2f%% of runs, of %d maps on average", 100*rate, maps/runs)
				if rate > mostErrors {
					t.Fail()
				}
			})
		}
	}
}

func TestAnOpponentThatAlwaysLosesDoesNotDiluteTheGain(t *testing.T) {
	alone, diluted := NewTally(1), NewTally(2)
	for i := range 400 {
		meeting := Meeting{New: 2 + 2*(i%2), Old: 2} // That is 75% against 50%.
		alone.Add([]Meeting{meeting})
		diluted.Add([]Meeting{meeting, {4, 4}})
	}
	want := 400 * math.Log10(3)
	for _, tally := range []*Tally{alone, diluted} {
		if got := tally.Gain().Elo; math.Abs(got-want) > 1 || tally.IsOneSided() {
			t.Errorf("with %d opponents the gain is %.1f, want %.1f", len(tally.totals), got, want)
		}
	}
}

func TestOneSidedGamesDecideNothing(t *testing.T) {
	tally := NewTally(2)
	for range 2000 {
		tally.Add([]Meeting{{4, 4}, {0, 0}})
		if verdict := tally.Verdict(rating.SPRT{Elo1: 20}); verdict != rating.Undecided {
			t.Fatalf("after %d maps the verdict is %s", tally.Maps(), verdict)
		}
	}
	if gain := tally.Gain(); !tally.IsOneSided() || gain.Low > -100 || gain.High < 100 {
		t.Errorf("the gain is %+v", gain)
	}
}
