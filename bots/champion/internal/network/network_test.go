package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// fill draws numbers within a limit, of which some are at it.
func fill(numbers []int16, limit int, rng *rand.Rand) {
	for i := range numbers {
		numbers[i] = int16(min(max(rng.IntN(3*limit)-3*limit/2, -limit), limit))
	}
}

func randomFeatures(planets int, rng *rand.Rand) *Features {
	f := &Features{Planets: make([][PlanetFeatures]int16, planets)}
	for i := range f.Planets {
		fill(f.Planets[i][:], Unit, rng)
	}
	fill(f.Board[:], Unit, rng)
	return f
}

func TestALayerIsARoundedAndLimitedProduct(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for _, shape := range Shapes {
		for _, limit := range []int{Unit / 8, Unit, Limit} {
			weights, in := make([]int16, shape.In*shape.Out), make([]int16, shape.In)
			fill(weights, limit, rng)
			fill(in, limit, rng)
			want := make([]int16, shape.Out)
			for out := range want {
				sum := 0.0
				for i, x := range in {
					sum += float64(x) * float64(weights[i*shape.Out+out])
				}
				want[out] = int16(min(max(math.Round(sum/Unit), 0), Limit))
			}

			l, got := newLayer(shape, weights), make([]int16, shape.Out)
			if l.apply(got, in); !slices.Equal(got, want) {
				t.Errorf("%v up to %d gives %v, want %v", shape, limit, got, want)
			}
			var portable [block]int16
			if activatePortably(&portable, in, l.weights[:shape.In/2]); !slices.Equal(portable[:], want[:block]) {
				t.Errorf("%v up to %d gives %v on other processors, want %v", shape, limit, portable, want[:block])
			}
		}
	}
}

func TestNoSumCanOverflow(t *testing.T) {
	for _, shape := range Shapes {
		if most := int64(shape.In)*Limit*Limit + Unit; most > math.MaxInt32 {
			t.Errorf("%v can sum to %d", shape, most)
		}
	}
}

func TestNeitherSeatNorThePlanetsOrderMatters(t *testing.T) {
	rng, e := rand.New(rand.NewPCG(2, 0)), NewEvaluator(Trained())
	for _, planets := range []int{1, 2, 23, 1000} {
		ours, theirs := randomFeatures(planets, rng), randomFeatures(planets, rng)
		want := e.LogOdds(ours, theirs)
		if got := e.LogOdds(theirs, ours); got != -want || want == 0 {
			t.Errorf("on %d planets one side has %d, and the other %d", planets, want, got)
		}
		slices.Reverse(ours.Planets)
		slices.Reverse(theirs.Planets)
		if got := e.LogOdds(ours, theirs); got != want {
			t.Errorf("%d planets give %d, and %d in reverse", planets, want, got)
		}
	}
}

func TestChanceIsTheLogisticFunction(t *testing.T) {
	for logOdds := -30 * Unit; logOdds <= 30*Unit; logOdds += 32 {
		got, want := Chance(logOdds), Certain/(1+math.Exp(-float64(logOdds)/Unit))
		if math.Abs(float64(got)-want) > Certain/5000 || got+Chance(-logOdds) != Certain {
			t.Fatalf("Chance(%d) is %d, want about %.0f", logOdds, got, want)
		}
	}
}

func TestWeightsOfAnotherSizeAreRefused(t *testing.T) {
	for _, size := range []int{0, len(trained) - 2, len(trained) + 2} {
		if _, err := Decode(make([]byte, size)); err == nil || !strings.Contains(err.Error(), "bytes") {
			t.Errorf("%d bytes give the error %v", size, err)
		}
	}
}

func BenchmarkLogOdds(b *testing.B) {
	rng, e := rand.New(rand.NewPCG(3, 0)), NewEvaluator(Trained())
	ours, theirs := randomFeatures(23, rng), randomFeatures(23, rng)
	for b.Loop() {
		e.LogOdds(ours, theirs)
	}
}
